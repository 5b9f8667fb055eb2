"""Whether a claim or its negation follows from a document."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from drts_allennlp.english.verbs import BE
from drts_allennlp.reasoning.knowledge import axioms
from drts_allennlp.reasoning.logic.discourse import Discourse
from drts_allennlp.reasoning.logic.formulas import (
    ACTUAL,
    Box,
    assumed,
    atom,
    conjunction,
    goal,
    may_follow,
)
from drts_allennlp.reasoning.logic.operators import POSSIBILITIES
from drts_allennlp.reasoning.logic.statements import Statement
from drts_allennlp.reasoning.logic.times import tense_of
from drts_allennlp.reasoning.readings import Reading
from drts_allennlp.reasoning.relevance import Index
from drts_allennlp.reasoning.scene import presumptions
from drts_allennlp.reasoning.solving import Deadline, GaveUpError, Solver

SECONDS = 2.0  # for a pair
INCONSISTENT = "the premise contradicts itself, so it proves nothing"
GAVE_UP = "the prover gave up"
NO_CLAIM = "the hypothesis states nothing"
IN_DOUBT = "the logic of the hypothesis is in doubt"
_CLASH_SECONDS = 0.25
_DENIAL, _CLAIM = 0, 1  # the first two formulas


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a premise says about a hypothesis.

    Attributes:
        label: ``entailment`` or ``contradiction`` if that is proved; ``neutral`` if neither is
            so; ``unknown`` if the prover gave up, or the premise contradicts itself.
        axioms: The knowledge that the proof used.
        warnings: Why there is no proof, if that is no lack of words; and what the parser doubts.
        evidence: The sentences that the proof needs, each as its ``sentence`` and its ``text``.
        missing: Without a proof, the words of the hypothesis that the nearest sentence lacks.
    """

    label: str
    axioms: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    evidence: tuple[dict[str, Any], ...] = ()
    missing: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """Return the keys that it has in an output line."""
        warnings = [{"sentence": 0, "message": message} for message in self.warnings]
        line = {"label": self.label, "axioms": list(self.axioms), "evidence": list(self.evidence)}
        line |= {"missing": list(self.missing)} if self.label in ("neutral", "unknown") else {}
        return line | ({"warnings": warnings} if warnings else {})


class _Premise(NamedTuple):
    """A formula that a proof may use: a sentence's, or an axiom that has this text."""

    formula: str
    sentence: int | None = None
    text: str | None = None
    is_presumed: bool = False


class Prover:
    """Checks claims against one document."""

    def __init__(self, premise: Reading) -> None:
        self._reading, self._index = premise, Index(premise)

    def __call__(self, hypothesis: Reading, end: Deadline) -> tuple[Verdict, list[int]]:
        """Return the verdict, and the sentences that it rests on or has looked at."""
        words = {
            (number, token, token + 1): concept
            for number, tree in enumerate(hypothesis.trees)
            for token, concept in hypothesis.content(number, range(len(tree.words))).items()
        }
        chosen: list[int] = []
        try:
            chosen = self._index.bearing_on(words.values(), end)
            verdict = self._verdict(hypothesis, sorted(chosen), end)
        except (GaveUpError, RecursionError):
            verdict = Verdict("unknown", warnings=(GAVE_UP,))
        if verdict.evidence:
            return verdict, [evidence["sentence"] for evidence in verdict.evidence]
        has = cache(lambda concept: bool(chosen) and self._index.has(chosen[0], concept))
        missing = (
            hypothesis.phrases.plain(at) for at, concept in words.items() if not has(concept)
        )
        return replace(verdict, missing=tuple(dict.fromkeys(missing))), chosen

    def _verdict(self, hypothesis: Reading, chosen: Sequence[int], end: Deadline) -> Verdict:
        if hypothesis.judge.doubted:
            return Verdict("neutral", warnings=(IN_DOUBT,))
        clauses = ((tree, n) for tree in hypothesis.trees for n in tree.order if tree.is_clause(n))
        if not (main := next(clauses, None)):
            return Verdict("neutral", warnings=(NO_CLAIM,))
        tree, head = main
        tense = (tense_of(tree, head), tree.tags[head] != "VERB" or tree.words[head] in BE)
        claim, box = Discourse(hypothesis, "h", tense, self._index.lemmas(chosen)), Box()
        said = [
            Statement(claim, n, box, is_premise=False)
            for n in range(len(hypothesis.trees))
            if end.left()
        ]
        if not all(statement.is_claim for statement in said):
            return Verdict("neutral", warnings=(NO_CLAIM,))
        known = list(self._premises(Discourse(self._reading, "p", tense), claim, chosen, end))
        solver = Solver([f"(not {goal(box)})", assumed(box), *(given.formula for given in known)])
        questions = [_DENIAL] * may_follow(box, (given.formula for given in known))
        questions += [_CLAIM] * all(statement.is_sure for statement in said)
        return self._decide(solver, dict(enumerate(known, _CLAIM + 1)), questions, end)

    def _premises(
        self, premise: Discourse, claim: Discourse, chosen: Sequence[int], end: Deadline
    ) -> Iterator[_Premise]:
        for number in chosen:
            end.left()
            statement = Statement(premise, number, Box(), is_premise=True)
            if statement.is_sure:
                yield _Premise(assumed(statement.box), number)
                for text, box in statement.wholes:
                    yield _Premise(assumed(box), number, text, is_presumed=True)
        yield _Premise(conjunction(atom(name, ACTUAL, ACTUAL) for name in POSSIBILITIES))
        yield from (_Premise(formula, text=text) for text, formula in axioms(premise, claim, end))
        for text, formula in presumptions(premise, claim):
            end.left()
            yield _Premise(formula, text=text, is_presumed=True)

    def _decide(
        self, solver: Solver, given: dict[int, _Premise], questions: Sequence[int], end: Deadline
    ) -> Verdict:
        """Where the premises clash, what is only presumed gives way, and else their sentences."""
        verdict = Verdict("neutral")
        while proof := _proof(solver, given, questions, end):
            question, needed = proof
            if not (clash := needed if question not in needed else _clash(solver, given, end)):
                used = [given[number] for number in needed if number != question]
                sentences = sorted({known.sentence for known in used if known.sentence is not None})
                text = self._reading.phrases.sentence
                return (
                    Verdict(
                        "entailment" if question == _DENIAL else "contradiction",
                        tuple(dict.fromkeys(known.text for known in used if known.text)),
                        evidence=tuple({"sentence": n, "text": text(n)} for n in sentences),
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


def _proof(
    solver: Solver, given: Collection[int], questions: Sequence[int], end: Deadline
) -> tuple[int, list[int]] | None:
    """The first question that cannot hold with the premises, and what that needs."""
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
    """Premises that cannot hold together. Z3 finds those far sooner than a model of them all."""
    brief = Deadline(min(end.left(), _CLASH_SECONDS))
    with suppress(GaveUpError):
        return solver.least_conflict(given, brief)
    return None
