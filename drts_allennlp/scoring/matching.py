"""Scores one prediction against its gold."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Protocol

from drts_allennlp.meaning import Box, Clause, Variable, read_tree, to_clauses
from drts_allennlp.scoring.counts import Counts, Score
from drts_allennlp.scoring.long_documents import Clauses, Solved, Solver, by_sentences
from drts_allennlp.scoring.optimal import GreedySearch, OptimalSearch
from drts_allennlp.scoring.problem import (
    Comparison,
    Ints,
    Problem,
    clause_parts,
    count_pairings,
    label_bound,
)
from drts_allennlp.scoring.solutions import Solution

OPTIMAL = OptimalSearch()
_LONG = 600  # Documents with more clauses than this are first matched sentence by sentence.


class Search(Protocol):
    """An algorithm that finds a variable mapping: `OptimalSearch` or `HillClimbing`."""

    @property
    def pairings(self) -> int:
        """The most pairs of a predicted and a gold clause to consider as candidate matches."""

    def __call__(self, problem: Problem, start: Ints, upper: int) -> tuple[Solution, int]:
        """Return the best solution found, and the tightest upper bound found on the score.

        ``start`` is an initial mapping, given as indices of the problem's variable pairs. ``upper``
        is an upper bound on the score that is already known.
        """


@dataclass(frozen=True, slots=True)
class Match:
    """The result of matching two sets of clauses.

    Attributes:
        score: The exact and the partial counts.
        mapping: The gold variable for each predicted variable, in the exact score.
        matched: The gold clauses that this mapping matches.
        missing: The other gold clauses.
        extra: The predicted clauses that the mapping does not match.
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
    predicted_clauses, gold_clauses = map(to_clauses, trees)
    return match(predicted_clauses, gold_clauses, search).score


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
    known: list[Solved] = []
    if max(len(predicted), len(gold)) > _LONG:
        solvers = (_solver(search, symmetric), _solver(GreedySearch(search.pairings), ()))
        known = by_sentences(predicted, gold, *solvers, partial, symmetric)
    if known and count_pairings(predicted, gold) > search.pairings:
        results = [
            (solution, label_bound(predicted, gold, bool(n))) for n, solution in enumerate(known)
        ]
    else:
        results = _search(predicted, gold, search, partial, symmetric, known)
    counts = [
        Counts(solved.value, _size(predicted, bool(n)), _size(gold, bool(n)), upper - solved.value)
        for n, (solved, upper) in enumerate(results)
    ]
    best, _ = results[0]
    matched_predicted, matched_gold = ({pair[side] for pair in best.pairs} for side in (0, 1))
    return Match(
        Score(*counts),
        best.mapping,
        tuple(clause for number, clause in enumerate(gold) if number in matched_gold),
        tuple(clause for number, clause in enumerate(gold) if number not in matched_gold),
        tuple(clause for number, clause in enumerate(predicted) if number not in matched_predicted),
    )


def _solver(search: Search, symmetric: Container[str]) -> Solver:
    def solve(predicted: Clauses, gold: Clauses, partial: bool) -> list[Solved]:
        return [solved for solved, _ in _search(predicted, gold, search, partial, symmetric)]

    return solve


def _size(clauses: Clauses, partial: bool) -> int:
    return sum(clause_parts(clause, partial) for clause in clauses)


def _search(
    predicted: Clauses,
    gold: Clauses,
    search: Search,
    partial: bool,
    symmetric: Container[str],
    known: Sequence[Solved] = (),
) -> list[tuple[Solved, int]]:
    """Return the best mapping and an upper bound for the exact score, then for the partial score.

    The partial score is searched only with ``partial``. Each search starts from its ``known``
    mapping. If none is known, the exact search starts by pairing the variables in order of
    appearance, and the partial search starts from the best exact mapping.
    """
    comparison = Comparison(predicted, gold, search.pairings, symmetric)
    results, start = [], None
    for is_partial in (False, True)[: 1 + partial]:
        problem = comparison.problem(is_partial)
        if known:
            start = comparison.pairs_of(known[is_partial].mapping)
        elif start is None:
            start = (problem.left == problem.right).nonzero()[0]
        by_labels = label_bound(predicted, gold, is_partial)
        best, upper = search(problem, start, by_labels)
        clauses = (side[best.options].tolist() for side in (problem.predicted, problem.gold))
        pairs = list(zip(*clauses, strict=True))
        solved, start = Solved(comparison.mapping_of(best.pairs), pairs, best.value), best.pairs
        # If candidate pairings were pruned, the search's bound is not valid for the whole problem.
        results.append((solved, upper if comparison.complete else by_labels))
    return results
