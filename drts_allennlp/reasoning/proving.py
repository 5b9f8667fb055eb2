"""Whether a claim or its negation follows from a document."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from drts_allennlp.analysis.drs import ContentWord, NormalisedDrs
from drts_allennlp.logic.formulas import And, Exists, Formula, Holds, Not, all_of, subformulas
from drts_allennlp.logic.translation import Viewpoint
from drts_allennlp.reasoning.knowledge import axioms
from drts_allennlp.reasoning.relevance import Index
from drts_allennlp.reasoning.scene import presumptions
from drts_allennlp.reasoning.sides import Side
from drts_allennlp.reasoning.solving import Deadline, GaveUpError, Solver

SECONDS = 2.0  # for a pair
INCONSISTENT = "the premise contradicts itself, so it proves nothing"
GAVE_UP = "the prover gave up"
NO_CLAIM = "the hypothesis states nothing"
_CLASH_SECONDS = 0.25
_DENIAL, _CLAIM = 0, 1  # the first two formulas


@dataclass(frozen=True, slots=True)
class Verdict:
    """The result of checking a hypothesis against a premise.

    Attributes:
        label: ``entailment`` or ``contradiction`` if that is proved; ``neutral`` if neither holds;
            ``unknown`` if the prover gave up, or the premise contradicts itself.
        axioms: Descriptions of the axioms that the proof used.
        warnings: Any reason other than missing words why there is no proof, and the parser's
            warnings.
        evidence: The sentences that the proof needs, each with the keys ``sentence`` (its number)
            and ``text``.
        missing: Without a proof, the words of the hypothesis that the nearest sentence lacks.
        nearest: Without a proof, the sentences that match the hypothesis best, in the same form as
            ``evidence``.
        support: If it was requested, an entailment model's probability that the premise supports
            the hypothesis. The threshold is 0.5. The probability never changes ``label``.
    """

    label: str
    axioms: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    evidence: tuple[dict[str, Any], ...] = ()
    missing: tuple[str, ...] = ()
    nearest: tuple[dict[str, Any], ...] = ()
    support: float | None = None

    def to_json(self) -> dict[str, Any]:
        """Return the verdict as a dictionary for a line of JSON output."""
        warnings = [{"sentence": 0, "message": message} for message in self.warnings]
        line: dict[str, Any] = {
            "label": self.label,
            "axioms": list(self.axioms),
            "evidence": list(self.evidence),
        }
        if self.label in ("neutral", "unknown"):
            line |= {"missing": list(self.missing), "nearest": list(self.nearest)}
        line |= {} if self.support is None else {"support": self.support}
        return line | ({"warnings": warnings} if warnings else {})


class _Premise(NamedTuple):
    """A formula that a proof may use, with the number of its sentence or the text of its axiom."""

    formula: Formula
    sentence: int | None = None
    text: str | None = None
    is_presumed: bool = False


class Prover:
    """Checks claims against one document."""

    def __init__(self, premise: NormalisedDrs) -> None:
        self._sentences, self._index = premise.sentences, Index(premise)

    def __call__(self, hypothesis: NormalisedDrs, end: Deadline) -> tuple[Verdict, list[int]]:
        """Return the verdict on a hypothesis, and the numbers of the relevant sentences.

        These are the sentences that the proof needs or, without a proof, the sentences tried.
        """
        words = [word for sentence in hypothesis.sentences for word in sentence.words]
        chosen: list[int] = []
        try:
            chosen = self._index.bearing_on((word.concept for word in words), end)
            verdict = self._verdict(hypothesis, sorted(chosen), end)
        except (GaveUpError, RecursionError):
            verdict = Verdict("unknown", warnings=(GAVE_UP,))
        if verdict.evidence:
            return verdict, [evidence["sentence"] for evidence in verdict.evidence]
        best = self.nearest(words)
        has = cache(lambda concept: bool(best) and self._index.has(best[0], concept))
        missing = dict.fromkeys(word.text for word in words if not has(word.concept))
        nearest = ({"sentence": number, "text": self._sentences[number].text} for number in best)
        return replace(verdict, missing=tuple(missing), nearest=tuple(nearest)), chosen

    def nearest(self, words: Sequence[ContentWord]) -> list[int]:
        """Return the few sentences that together match most of a claim's words, the best first."""
        return self._index.covering(word.concept for word in words)

    def _verdict(self, hypothesis: NormalisedDrs, chosen: Sequence[int], end: Deadline) -> Verdict:
        statements = [sentence.statement for sentence in hypothesis.sentences if end.left()]
        main = next((statement for statement in statements if statement.is_claim), None)
        if not main:
            return Verdict("neutral", warnings=(NO_CLAIM,))
        viewpoint = Viewpoint(main.tense, main.is_state)
        premise = Side("X", viewpoint)
        claim = Side("Y", viewpoint._replace(familiar=self._index.lemmas(chosen)))
        said = claim.add(statements)
        known, goal = list(self._premises(premise, claim, chosen, end)), said.goal()
        formulas = [given.formula for given in known]
        solver = Solver([Not(goal), said.assumed(), *formulas], (*premise.free, *claim.free))
        questions = [_DENIAL] * _may_follow(goal, formulas) + [_CLAIM]
        return self._decide(solver, dict(enumerate(known, _CLAIM + 1)), questions, end)

    def _premises(
        self, premise: Side, claim: Side, chosen: Sequence[int], end: Deadline
    ) -> Iterator[_Premise]:
        for number in chosen:
            end.left()
            translation = premise.add([self._sentences[number].statement])
            yield _Premise(translation.assumed(), number)
            for amount, formula in translation.wholes():
                text = f"{float(amount.size):g} is the whole amount"
                yield _Premise(formula, number, text, is_presumed=True)
        yield _Premise(all_of(Holds(modal, None, (None,)) for modal in ("can", "may")))
        yield from (_Premise(formula, text=text) for text, formula in axioms(premise, claim, end))
        for text, formula in presumptions(premise, claim):
            end.left()
            yield _Premise(formula, text=text, is_presumed=True)

    def _decide(
        self, solver: Solver, given: dict[int, _Premise], questions: Sequence[int], end: Deadline
    ) -> Verdict:
        """Search for a proof from consistent premises, and return the verdict.

        If some premises are inconsistent, the presumptions among them are dropped and the search is
        repeated. If there are no presumptions among them, their sentences are dropped.
        """
        verdict = Verdict("neutral")
        while proof := _proof(solver, given, questions, end):
            question, needed = proof
            if not (clash := needed if question not in needed else _clash(solver, given, end)):
                used = [given[number] for number in needed if number != question]
                sentences = sorted({known.sentence for known in used if known.sentence is not None})
                return (
                    Verdict(
                        "entailment" if question == _DENIAL else "contradiction",
                        tuple(dict.fromkeys(known.text for known in used if known.text)),
                        evidence=tuple(
                            {"sentence": n, "text": self._sentences[n].text} for n in sentences
                        ),
                    )
                    if sentences
                    else verdict
                )
            dropped = [number for number in clash if given[number].is_presumed]
            if not dropped:
                dropped = [n for n in clash if given[n].sentence is not None] or clash
                verdict = Verdict("unknown", warnings=(INCONSISTENT,))
            given = {number: known for number, known in given.items() if number not in dropped}
        return verdict


def _may_follow(goal: Formula, formulas: Sequence[Formula]) -> bool:
    """Return false if a goal asserts a predicate that none of the formulas has."""
    body = goal.formula if isinstance(goal, Exists) else goal
    needed = {
        p.name for p in (body.formulas if isinstance(body, And) else [body]) if isinstance(p, Holds)
    }
    return needed <= {p.name for own in formulas for p in subformulas(own) if isinstance(p, Holds)}


def _proof(
    solver: Solver, given: Collection[int], questions: Sequence[int], end: Deadline
) -> tuple[int, list[int]] | None:
    """Try each question in turn, and return the first that is unsatisfiable with the premises.

    The question's number is returned with its unsat core. ``None`` means that all are satisfiable.
    """
    gave_up = False
    for place, question in enumerate(questions):
        try:
            if needed := solver.least_conflict(
                [question, *given], end.share(len(questions) - place)
            ):
                return question, needed
        except GaveUpError:
            gave_up = True
    if gave_up:
        raise GaveUpError
    return None


def _clash(solver: Solver, given: Collection[int], end: Deadline) -> list[int] | None:
    """Return an inconsistent subset of the premises, or ``None`` if a brief search finds none.

    Z3 finds an inconsistency far sooner than a model of all the premises.
    """
    brief = Deadline(min(end.left(), _CLASH_SECONDS))
    with suppress(GaveUpError):
        return solver.least_conflict(given, brief)
    return None
