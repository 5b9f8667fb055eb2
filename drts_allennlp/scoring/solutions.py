"""Mappings and what they earn. Every mapping is a lower bound on the best one."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from drts_allennlp.scoring.problem import Floats, Ints, Problem

_DENSE_CELLS = 16_000_000
NOTHING: Ints = np.zeros(0, np.int64)


class Solution(NamedTuple):
    """A mapping's ``pairs``, the ``options`` that hold under it, and their total weight."""

    value: int = 0
    pairs: Ints = NOTHING
    options: Ints = NOTHING


def assign(left: Ints, right: Ints, weights: Floats | Ints) -> Ints:
    """Return the numbers of the heaviest set of edges that share no end.

    Edge ``n`` joins ``left[n]`` to ``right[n]``. Edges are distinct, and sorted by their ends.
    """
    if not len(left):
        return NOTHING
    height, width = int(left[-1]) + 1, int(right.max()) + 1
    if height * width <= _DENSE_CELLS:
        table = np.zeros((height, width))
        table[left, right] = weights
        rows, columns = linear_sum_assignment(table, maximize=True)
    else:  # Each row gets a spare column, so that it may stay unassigned.
        spare, top = np.arange(height), weights.max() + 1
        costs = np.concatenate([top - weights, np.full(height, top)])
        ends = (np.concatenate([left, spare]), np.concatenate([right, width + spare]))
        rows, columns = min_weight_full_bipartite_matching(csr_matrix((costs, ends)))
    partner = np.full(height, -1)
    partner[rows] = columns
    return ((partner[left] == right) & (weights > 0)).nonzero()[0]


def evaluate(problem: Problem, pairs: Ints) -> Solution:
    """Return the best pairing of clauses under the mapping of ``pairs``."""
    options = np.flatnonzero(problem.holds(pairs).all(1))
    if len(options) > 1 and problem.rivalry:
        ours, theirs = problem.predicted[options], problem.gold[options]
        order = np.lexsort((-problem.weights[options], theirs, ours))
        ours, theirs, options = ours[order], theirs[order], options[order]
        first = np.concatenate([[True], (ours[1:] != ours[:-1]) | (theirs[1:] != theirs[:-1])])
        options = options[first]
        options = options[assign(ours[first], theirs[first], problem.weights[options])]
    return Solution(int(problem.weights[options].sum()), pairs, options)


def better(one: Solution, other: Solution) -> Solution:
    """Return the solution with the higher value; in a tie, the first."""
    return other if other.value > one.value else one


def grow(problem: Problem, promise: Floats) -> Solution:
    """Build a mapping greedily, and return its solution.

    Each step adds the pair that completes the most options, or else has the most ``promise``. So a
    choice favours its neighbours, which breaks the ties in repetitive trees consistently.
    """
    options, _ = problem.mentions
    mentioned = problem.needs[problem.mentions]
    order = mentioned.argsort(kind="stable")
    starts = np.searchsorted(mentioned[order], np.arange(len(problem.left) + 1))
    missing = problem.needed.sum(1)
    # An option that lacks one pair knows which: the sum of those that it lacks.
    lacking = np.where(problem.needed, problem.needs, 0).sum(1)
    gains = promise / (promise.max() + 1)
    touched = np.arange(len(missing))
    pairs: list[int] = []
    while True:
        ready = touched[missing[touched] == 1]
        np.add.at(gains, lacking[ready], problem.weights[ready])
        pair = int(gains.argmax())
        if gains[pair] < 0:
            return evaluate(problem, np.array(pairs, np.int64))
        pairs.append(pair)
        gains[
            (problem.left == problem.left[pair]) | (problem.right == problem.right[pair])
        ] = -np.inf
        touched = options[order[starts[pair] : starts[pair + 1]]]
        missing[touched] -= 1
        lacking[touched] -= pair
