"""Scores one prediction against its gold."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Protocol

from drts_allennlp.meaning import Box, Clause, Variable, read_tree, to_clauses
from drts_allennlp.scoring.counts import Counts, Score
from drts_allennlp.scoring.optimal import OptimalSearch
from drts_allennlp.scoring.problem import Comparison, Ints, Problem, clause_parts, label_bound
from drts_allennlp.scoring.solutions import Solution

OPTIMAL = OptimalSearch()


class Search(Protocol):
    """A way to find a good mapping: `OptimalSearch` or `HillClimbing`."""

    @property
    def pairings(self) -> int:
        """The most pairings of clauses that it considers."""

    def __call__(self, problem: Problem, start: Ints, upper: int) -> tuple[Solution, int]:
        """Return the best solution and the lowest upper bound that it finds.

        ``start`` are the pairs of a known mapping, and ``upper`` is a known bound.
        """


@dataclass(frozen=True, slots=True)
class Match:
    """The result of matching two sets of clauses.

    Attributes:
        score: The exact and the partial counts.
        mapping: The gold variable of each predicted one, for the exact counts.
        matched: The gold clauses that this mapping matches.
        missing: The other gold clauses.
        extra: The predicted clauses that it does not match.
    """

    score: Score
    mapping: dict[Variable, Variable]
    matched: tuple[Clause, ...]
    missing: tuple[Clause, ...]
    extra: tuple[Clause, ...]


def _distinct(clauses: Sequence[Clause], symmetric: Container[str]) -> list[Clause]:
    keys = ((*c[:2], frozenset(c.arguments)) if c.relation in symmetric else c for c in clauses)
    return list(dict(zip(keys, clauses, strict=True)).values())


def score(predicted: Box | str, gold: Box | str, search: Search = OPTIMAL) -> Score:
    """Return the exact and partial counts of two trees, given as values or in bracketed form.

    Examples:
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
    symmetric: Container[str] = (),
) -> Match:
    """Find the best mapping between two sets of clauses, and return it with its score.

    Without ``partial``, the partial counts are not computed and stay 0. The two arguments of a
    ``symmetric`` relation may be in either order.
    """
    predicted, gold = _distinct(predicted, symmetric), _distinct(gold, symmetric)
    comparison = Comparison(predicted, gold, search.pairings, symmetric)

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
