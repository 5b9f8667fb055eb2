"""Proves or refutes a claim from the sentences of a document, with lexical axioms and Z3."""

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

SECONDS = 2.0  # the default time limit for one premise and hypothesis
INCONSISTENT = "the premise contradicts itself, so it proves nothing"
GAVE_UP = "the prover gave up"
NO_CLAIM = "the hypothesis states nothing"
_CLASH_SECONDS = 0.25
_DENIAL, _CLAIM = 0, 1  # the solver's numbers for the negated claim and the claim


@dataclass(frozen=True, slots=True)
class Verdict:
    """The result of checking a hypothesis against a premise.

    Attributes:
        label: ``entailment`` or ``contradiction`` if that is proved; ``neutral`` if neither holds;
            ``unknown`` if the prover gave up, or the premise contradicts itself.
        axioms: Descriptions of the axioms that the proof used.
        warnings: The parser's warnings, and notes such as that the prover gave up or that the
            premise contradicts itself.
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
    """A formula that a proof may use, with the number of its sentence or the text of its axiom.

    If ``is_presumed``, it is a default assumption, which is dropped if it causes an inconsistency.
    """

    formula: Formula
    sentence: int | None = None
    text: str | None = None
    is_presumed: bool = False


class Prover:
    """Checks claims against one document."""

    def __init__(self, premise: NormalisedDrs) -> None:
        self._sentences, self._index = premise.sentences, Index(premise)

    def __call__(self, hypothesis: NormalisedDrs, end: Deadline) -> tuple[Verdict, list[int]]:
        """Return the verdict on a hypothesis, and the numbers of the relevant premise sentences.

        These are the sentences that the proof needs or, without a proof, the sentences tried. The
        verdict is ``unknown`` if the deadline ``end`` passes.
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
        """Return the numbers of up to three sentences that best cover a claim, the best first."""
        return self._index.covering(word.concept for word in words)

    def _verdict(self, hypothesis: NormalisedDrs, chosen: Sequence[int], end: Deadline) -> Verdict:
        statements = [sentence.statement for sentence in hypothesis.sentences if end.left()]
        main = next((statement for statement in statements if statement.is_claim), None)
        if not main:
            return Verdict("neutral", warnings=(NO_CLAIM,))
        viewpoint = Viewpoint(main.tense, main.is_state)
        premise = Side("X", viewpoint)
        claim = Side("Y", viewpoint._replace(familiar=self._index.lemmas(chosen)))
        translation = claim.add(statements)
        premises, goal = list(self._premises(premise, claim, chosen, end)), translation.goal()
        formulas = [entry.formula for entry in premises]
        solver = Solver([Not(goal), translation.assumed(), *formulas], (*premise.free, *claim.free))
        goals = [_DENIAL] * _may_follow(goal, formulas) + [_CLAIM]
        return self._decide(solver, dict(enumerate(premises, _CLAIM + 1)), goals, end)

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
        self, solver: Solver, premises: dict[int, _Premise], goals: Sequence[int], end: Deadline
    ) -> Verdict:
        """Search for a proof or a refutation from consistent premises, and return the verdict.

        ``premises`` is keyed by the solver's formula numbers, and ``goals`` numbers the negated
        claim and the claim. If some premises are inconsistent, the default assumptions among them
        are dropped and the search is repeated. If there are none, their sentences are dropped.
        """
        verdict = Verdict("neutral")
        while proof := _proof(solver, premises, goals, end):
            goal, core = proof
            if not (clash := core if goal not in core else _clash(solver, premises, end)):
                used = [premises[number] for number in core if number != goal]
                sentences = sorted(
                    {premise.sentence for premise in used if premise.sentence is not None}
                )
                return (
                    Verdict(
                        "entailment" if goal == _DENIAL else "contradiction",
                        tuple(dict.fromkeys(premise.text for premise in used if premise.text)),
                        evidence=tuple(
                            {"sentence": n, "text": self._sentences[n].text} for n in sentences
                        ),
                    )
                    if sentences
                    else verdict
                )
            dropped = [number for number in clash if premises[number].is_presumed]
            if not dropped:
                dropped = [n for n in clash if premises[n].sentence is not None] or clash
                verdict = Verdict("unknown", warnings=(INCONSISTENT,))
            premises = {
                number: premise for number, premise in premises.items() if number not in dropped
            }
        return verdict


def _may_follow(goal: Formula, formulas: Sequence[Formula]) -> bool:
    """Return whether each top-level predicate of ``goal`` occurs somewhere in ``formulas``.

    This is a quick test: if it fails, the prover does not try to prove the goal.
    """
    body = goal.formula if isinstance(goal, Exists) else goal
    needed = {
        p.name for p in (body.formulas if isinstance(body, And) else [body]) if isinstance(p, Holds)
    }
    return needed <= {
        p.name for formula in formulas for p in subformulas(formula) if isinstance(p, Holds)
    }


def _proof(
    solver: Solver, premises: Collection[int], goals: Sequence[int], end: Deadline
) -> tuple[int, list[int]] | None:
    """Return the first of the ``goals`` that contradicts the ``premises``, and its unsat core.

    All are given as the solver's formula numbers. The result is ``None`` if every goal is
    consistent with the premises. If none contradicts them but Z3 gave up on one, `GaveUpError` is
    raised.
    """
    gave_up = False
    for place, goal in enumerate(goals):
        try:
            if core := solver.least_conflict([goal, *premises], end.share(len(goals) - place)):
                return goal, core
        except GaveUpError:
            gave_up = True
    if gave_up:
        raise GaveUpError
    return None


def _clash(solver: Solver, premises: Collection[int], end: Deadline) -> list[int] | None:
    """Return an inconsistent subset of the premises, or ``None`` if a brief search finds none.

    Z3 finds an inconsistency far sooner than a model of all the premises.
    """
    brief = Deadline(min(end.left(), _CLASH_SECONDS))
    with suppress(GaveUpError):
        return solver.least_conflict(premises, brief)
    return None
