"""Scores one prediction against its gold."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from drts_allennlp.meaning import Box, Clause, Variable, read_tree, to_clauses
from drts_allennlp.scoring.counts import Counts, Score
from drts_allennlp.scoring.optimal import OptimalSearch
from drts_allennlp.scoring.problem import Comparison, Ints, Problem, clause_parts, label_bound
from drts_allennlp.scoring.solutions import Solution

OPTIMAL = OptimalSearch()


class Search(Protocol):
    @property
    def pairings(self) -> int:
        """The most pairings of clauses that it considers."""

    def __call__(self, problem: Problem, start: Ints, upper: int) -> tuple[Solution, int]:
        """From a mapping and an upper bound that are known, the best of each that it finds."""


@dataclass(frozen=True, slots=True)
class Match:
    """A score, with the mapping behind its exact part and the clauses that this leaves over."""

    score: Score
    mapping: dict[Variable, Variable]
    matched: tuple[Clause, ...]  # of the gold side
    missing: tuple[Clause, ...]
    extra: tuple[Clause, ...]


def score(predicted: Box | str, gold: Box | str, search: Search = OPTIMAL) -> Score:
    """Exact and partial clause F1 of two trees, given as values or in their bracketed form.

    >>> score("DRS( fall( E1 ) push( E2 ) )", "DRS( fall( E3 ) )").exact.precision
    0.5
    """
    trees = (read_tree(t, strict=False) if isinstance(t, str) else t for t in (predicted, gold))
    ours, theirs = map(to_clauses, trees)
    return match(ours, theirs, search).score


def match(
    predicted: Sequence[Clause],
    gold: Sequence[Clause],
    search: Search = OPTIMAL,
    partial: bool = True,
) -> Match:
    """Without ``partial``, the partial counts stay 0."""
    predicted, gold = list(dict.fromkeys(predicted)), list(dict.fromkeys(gold))
    comparison = Comparison(predicted, gold, search.pairings)

    def solve(problem: Problem, start: Ints, partial: bool) -> tuple[Solution, Counts]:
        by_labels = label_bound(predicted, gold, partial)
        solution, upper = search(problem, start, by_labels)
        # A bound on some of the pairings says nothing of all.
        gap = (upper if comparison.complete else by_labels) - solution.value
        ours, theirs = (sum(clause_parts(c, partial) for c in side) for side in (predicted, gold))
        return solution, Counts(solution.value, ours, theirs, gap)

    problem = comparison.problem(partial=False)
    in_order = (problem.left == problem.right).nonzero()[0]
    best, exact = solve(problem, in_order, False)
    lenient = solve(comparison.problem(partial=True), best.pairs, True)[1] if partial else Counts()

    ends = zip(problem.left[best.pairs], problem.right[best.pairs], strict=True)
    ours, theirs = (set(side[best.options].tolist()) for side in (problem.predicted, problem.gold))
    return Match(
        Score(exact, lenient),
        {comparison.predicted_variables[a]: comparison.gold_variables[b] for a, b in ends},
        tuple(clause for number, clause in enumerate(gold) if number in theirs),
        tuple(clause for number, clause in enumerate(gold) if number not in theirs),
        tuple(clause for number, clause in enumerate(predicted) if number not in ours),
    )
