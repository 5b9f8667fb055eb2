"""Hill climbing with restarts, the method of COUNTER and of the paper."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from drts_allennlp.scoring.optimal import OptimalSearch
from drts_allennlp.scoring.problem import Floats, Ints, Problem
from drts_allennlp.scoring.solutions import Solution, better, evaluate


@dataclass(frozen=True, slots=True)
class HillClimbing:
    """Searches for a variable mapping by hill climbing, which may miss the best mapping.

    There are ``restarts`` climbs. The first starts from a greedy mapping, which prefers the pairs
    of a predicted and a gold variable that occur in the most candidate clause matches. The others
    start from random mappings, seeded by ``seed``. The partial score gets one extra climb, which
    starts from the best exact mapping.
    """

    restarts: int = 20
    seed: int = 0

    @property
    def pairings(self) -> int:
        """The most pairs of a predicted and a gold clause to consider as candidate matches."""
        return OptimalSearch().pairings

    def __call__(self, problem: Problem, start: Ints, upper: int) -> tuple[Solution, int]:
        """Return the best solution of all climbs, and the upper bound ``upper`` unchanged.

        Climbing stops early if the score reaches ``upper``. The initial mapping ``start`` is used
        only for the partial score.
        """
        if not len(problem.weights):
            return Solution(), 0
        random = np.random.default_rng(self.seed)
        uses = np.bincount(problem.needs[problem.mentions], minlength=len(problem.left))
        (useful,) = uses.nonzero()
        best = Solution()
        if problem.rivalry:
            best = better(evaluate(problem, start), evaluate(problem, climb(problem, start)))
        for restart in range(self.restarts):
            if best.value == upper:
                break
            order = random.permutation(useful)
            if not restart:
                order = order[(-uses[order]).argsort(kind="stable")]
            best = better(best, evaluate(problem, climb(problem, _first_fit(problem, order))))
        return best, upper


def _first_fit(problem: Problem, order: Ints) -> Ints:
    used_predicted, used_gold, pairs = set(), set(), []
    ends = zip(problem.left[order].tolist(), problem.right[order].tolist(), strict=True)
    for pair, (left, right) in zip(order.tolist(), ends, strict=True):
        if left not in used_predicted and right not in used_gold:
            used_predicted.add(left)
            used_gold.add(right)
            pairs.append(pair)
    return np.array(pairs, np.int64)


def climb(problem: Problem, pairs: Ints) -> Ints:
    """Hill-climb from the mapping ``pairs`` to a local optimum, and return its variable pairs.

    Each step makes the move or swap that raises the score the most.
    """
    left, right = problem.left, problem.right
    while True:
        gains, partners = _moves(problem, pairs)
        pair = gains.argmax()
        if gains[pair] <= 0:
            return pairs
        compatible = pairs[(left[pairs] != left[pair]) & (right[pairs] != right[pair])]
        pairs = np.append(compatible, [p for p in (pair, partners[pair]) if p < len(left)])


def _moves(problem: Problem, pairs: Ints) -> tuple[Floats, Ints]:
    """Return two arrays over all variable pairs: each move's gain in score, and its second pair.

    A move adds one pair to the current mapping ``pairs``. If the mapping has x1-y1 and x2-y2,
    adding x1-y2 displaces both, so the move also adds x2-y1 and is a swap. The second array holds
    the index of that second pair, or the number of pairs if there is none.
    """
    left, right, needs, weights = problem.left, problem.right, problem.needs, problem.weights
    none, width = len(left), int(right.max()) + 2
    codes = np.append(left * width + right, np.iinfo(np.int64).max)

    def find(predicted: Ints, gold: Ints) -> Ints:
        places = codes.searchsorted(predicted * width + gold)
        return np.where(codes[places] == predicted * width + gold, places, none)

    def total(numbers: Ints, amounts: Ints) -> Floats:
        return np.where(np.arange(none + 1) < none, np.bincount(numbers, amounts, none + 1), 0.0)

    by_left, by_right = np.full(left.max() + 1, none), np.full(width, none)
    by_left[left[pairs]] = by_right[right[pairs]] = pairs
    left_displaced, right_displaced = by_left[left], by_right[right]  # pairs that a move removes
    lefts, rights = np.append(left, -1), np.append(right, -1)
    partners = np.append(find(lefts[right_displaced], rights[left_displaced]), none)

    holds = problem.holds(pairs)
    missing = (~holds).sum(1)
    lowest, highest = np.where(holds, none, needs).min(1), np.where(holds, -1, needs).max(1)
    matched, matched_weights = needs[missing == 0], weights[missing == 0]
    losses = total(matched.ravel(), matched_weights.repeat(matched.shape[1]))
    alone = total(lowest[missing == 1], weights[missing == 1])
    both = (missing == 2) & (partners[lowest] == highest)
    together = total(lowest[both], weights[both]) + total(highest[both], weights[both])
    for a, b in permutations(range(matched.shape[1]), 2):  # An option is lost once, not twice.
        together += total(find(lefts[matched[:, a]], rights[matched[:, b]]), matched_weights)
    gains = (
        (alone + alone[partners] + together)[:none]
        - losses[left_displaced]
        - losses[right_displaced]
    )
    gains[pairs] = 0
    return gains, partners
