"""Builds and evaluates variable mappings. Any mapping's score is a lower bound on the optimum."""

from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np
import scipy  # Its parts load when they are first used.

from drts_allennlp.scoring.problem import Floats, Ints, Problem

_DENSE_CELLS = 16_000_000
NOTHING: Ints = np.zeros(0, np.int64)


class Solution(NamedTuple):
    """A variable mapping for a `Problem`, with its score.

    Attributes:
        value: The score: the total weight of the matched clauses.
        pairs: The indices of the chosen pairs of a predicted and a gold variable.
        options: The indices of the candidate clause matches that count towards the score.
    """

    value: int = 0
    pairs: Ints = NOTHING
    options: Ints = NOTHING


def assign(left: Ints, right: Ints, weights: Floats | Ints) -> Ints:
    """Return the indices of the edges in a maximum-weight bipartite matching.

    Edge ``n`` joins ``left[n]`` to ``right[n]``. Edges must be distinct and sorted by their ends.
    """
    if not len(left):
        return NOTHING
    height, width = int(left[-1]) + 1, int(right.max()) + 1
    if height * width > _DENSE_CELLS:
        return _assign_by_parts(left, right, weights)
    table = np.zeros((height, width))
    table[left, right] = weights
    return _chosen(
        left, right, weights, *scipy.optimize.linear_sum_assignment(table, maximize=True)
    )


def is_large(problem: Problem, effort: int) -> bool:
    """Return whether the problem has too many variables for a dense assignment matrix.

    The matrix has a cell for each predicted and gold variable. ``effort`` multiplies the limit on
    its size.
    """
    return (int(problem.left[-1]) + 1) * (int(problem.right.max()) + 1) > effort * _DENSE_CELLS


def _chosen(left: Ints, right: Ints, weights: Floats | Ints, rows: Ints, columns: Ints) -> Ints:
    partner = np.full(int(left[-1]) + 1, -1)
    partner[rows] = columns
    return ((partner[left] == right) & (weights > 0)).nonzero()[0]


def _assign_by_parts(left: Ints, right: Ints, weights: Floats | Ints) -> Ints:
    """Match each connected component separately, so that many small components take linear time."""
    height, size = int(left[-1]) + 1, int(left[-1] + right.max()) + 2
    graph = scipy.sparse.csr_matrix((np.ones(len(left)), (left, height + right)), (size, size))
    parts = scipy.sparse.csgraph.connected_components(graph, directed=False)[1][left]
    order = parts.argsort(kind="stable")
    chosen = []
    for edges in np.split(order, np.flatnonzero(np.diff(parts[order])) + 1):
        if len(edges) == 1:
            chosen.append(edges[weights[edges] > 0])
            continue
        rows, columns = (np.unique(end[edges], return_inverse=True)[1] for end in (left, right))
        fits = (rows[-1] + 1) * (columns.max() + 1) <= _DENSE_CELLS
        chosen.append(edges[(assign if fits else _assign_sparse)(rows, columns, weights[edges])])
    return np.sort(np.concatenate(chosen))


def _assign_sparse(left: Ints, right: Ints, weights: Floats | Ints) -> Ints:
    """Find a maximum-weight bipartite matching using a sparse matrix.

    Each row gets a dummy column, so that the row may stay unassigned.
    """
    spare, top = np.arange(left[-1] + 1), weights.max() + 1
    costs = np.concatenate([top - weights, np.full(len(spare), top)])
    ends = (np.concatenate([left, spare]), np.concatenate([right, right.max() + 1 + spare]))
    return _chosen(
        left,
        right,
        weights,
        *scipy.sparse.csgraph.min_weight_full_bipartite_matching(
            scipy.sparse.csr_matrix((costs, ends))
        ),
    )


def evaluate(problem: Problem, pairs: Ints) -> Solution:
    """Return the solution with the best clause matches under the variable mapping ``pairs``."""
    options = np.flatnonzero(problem.holds(pairs).all(1))
    if len(options) > 1 and problem.rivalry:
        predicted, gold = problem.predicted[options], problem.gold[options]
        order = np.lexsort((-problem.weights[options], gold, predicted))
        predicted, gold, options = predicted[order], gold[order], options[order]
        first = np.concatenate(
            [[True], (predicted[1:] != predicted[:-1]) | (gold[1:] != gold[:-1])]
        )
        options = options[first]
        options = options[assign(predicted[first], gold[first], problem.weights[options])]
    return Solution(int(problem.weights[options].sum()), pairs, options)


def better(one: Solution, other: Solution) -> Solution:
    """Return the solution with the higher value; in a tie, the first."""
    return other if other.value > one.value else one


def grow(problem: Problem, promise: Floats) -> Solution:
    """Build a variable mapping greedily, and return its solution.

    Each step adds the pair of a predicted and a gold variable that gains the most score, given the
    pairs chosen so far. ``promise`` has a heuristic value for each pair, and breaks ties. A choice
    raises the gain of the pairs that share a clause with it, so the mapping spreads outwards and
    stays consistent even in a tree with repeated parts.
    """
    options, _ = problem.mentions
    mentioned = problem.needs[problem.mentions]
    order = mentioned.argsort(kind="stable")
    starts = np.searchsorted(mentioned[order], np.arange(len(problem.left) + 1))
    missing = problem.needed.sum(1)
    # The sum of the indices of an option's missing pairs. With one pair missing, it is its index.
    lacking = np.where(problem.needed, problem.needs, 0).sum(1)
    gains = promise / (promise.max() + 1)
    touched = np.arange(len(missing))
    lefts, rights = problem.left.tolist(), problem.right.tolist()
    # Gains only rise, so a pair's newest heap entry is popped first. Its stale entries are skipped,
    # because one of the pair's variables is mapped by then.
    waiting = sorted(zip((-gains).tolist(), range(len(gains)), strict=True))
    pairs: list[int] = []
    taken: tuple[set[int], set[int]] = (set(), set())
    while True:
        ready = touched[missing[touched] == 1]
        np.add.at(gains, lacking[ready], problem.weights[ready])
        raised = np.unique(lacking[ready])
        for gain, pair in zip(gains[raised].tolist(), raised.tolist(), strict=True):
            if lefts[pair] not in taken[0] and rights[pair] not in taken[1]:
                heappush(waiting, (-gain, pair))
        while waiting and (lefts[waiting[0][1]] in taken[0] or rights[waiting[0][1]] in taken[1]):
            heappop(waiting)
        if not waiting:
            return evaluate(problem, np.array(pairs, np.int64))
        pairs.append(pair := waiting[0][1])
        taken[0].add(lefts[pair])
        taken[1].add(rights[pair])
        touched = options[order[starts[pair] : starts[pair + 1]]]
        missing[touched] -= 1
        lacking[touched] -= pair
