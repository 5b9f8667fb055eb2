"""Hill climbing with restarts, the method of COUNTER and of the paper."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from drts_allennlp.scoring.optimal import OptimalSearch
from drts_allennlp.scoring.problem import Floats, Ints, Problem
from drts_allennlp.scoring.solutions import Solution, better, evaluate


@dataclass(frozen=True, slots=True)
class HillClimbing:
    """A `Search` by hill climbing with ``restarts`` starting points. It may miss the best mapping.

    The first climb starts from the variable pairs that the most clause matches need. The other
    climbs start from random mappings, seeded by ``seed``. The partial score gets one extra climb,
    which starts from the best exact mapping.
    """

    restarts: int = 20
    seed: int = 0

    @property
    def pairings(self) -> int:
        """The maximum number of candidate clause pairings that the search considers."""
        return OptimalSearch().pairings

    def __call__(self, problem: Problem, start: Ints, upper: int) -> tuple[Solution, int]:
        """Return the best solution of all climbs, and the bound ``upper`` unchanged."""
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
    ours, theirs, pairs = set(), set(), []
    ends = zip(problem.left[order].tolist(), problem.right[order].tolist(), strict=True)
    for pair, (left, right) in zip(order.tolist(), ends, strict=True):
        if left not in ours and right not in theirs:
            ours.add(left)
            theirs.add(right)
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
        kept = pairs[(left[pairs] != left[pair]) & (right[pairs] != right[pair])]
        pairs = np.append(kept, [p for p in (pair, partners[pair]) if p < len(left)])


def _moves(problem: Problem, pairs: Ints) -> tuple[Floats, Ints]:
    """Return the gain in score from adding each variable pair to the mapping, and its *partner*.

    Adding a pair displaces up to two others. The partner is the pair of the two variables that are
    left unmapped, and adding it too makes the move a swap.
    """
    left, right, needs, weights = problem.left, problem.right, problem.needs, problem.weights
    none, width = len(left), int(right.max()) + 2
    codes = np.append(left * width + right, np.iinfo(np.int64).max)

    def find(ours: Ints, theirs: Ints) -> Ints:
        places = codes.searchsorted(ours * width + theirs)
        return np.where(codes[places] == ours * width + theirs, places, none)

    def total(numbers: Ints, amounts: Ints) -> Floats:
        return np.where(np.arange(none + 1) < none, np.bincount(numbers, amounts, none + 1), 0.0)

    by_left, by_right = np.full(left.max() + 1, none), np.full(width, none)
    by_left[left[pairs]] = by_right[right[pairs]] = pairs
    one, other = by_left[left], by_right[right]  # the pairs that a move gives up
    lefts, rights = np.append(left, -1), np.append(right, -1)
    partners = np.append(find(lefts[other], rights[one]), none)

    holds = problem.holds(pairs)
    missing = (~holds).sum(1)
    lowest, highest = np.where(holds, none, needs).min(1), np.where(holds, -1, needs).max(1)
    held, held_weights = needs[missing == 0], weights[missing == 0]
    losses = total(held.ravel(), held_weights.repeat(held.shape[1]))
    alone = total(lowest[missing == 1], weights[missing == 1])
    both = (missing == 2) & (partners[lowest] == highest)
    together = total(lowest[both], weights[both]) + total(highest[both], weights[both])
    for a, b in permutations(range(held.shape[1]), 2):  # An option is lost once, not twice.
        together += total(find(lefts[held[:, a]], rights[held[:, b]]), held_weights)
    gains = (alone + alone[partners] + together)[:none] - losses[one] - losses[other]
    gains[pairs] = 0
    return gains, partners
