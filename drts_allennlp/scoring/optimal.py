"""Finds the best variable mapping and proves it optimal.

Cheap bounds are tried first. Costlier methods run only while the lower and upper bounds differ.
"""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from drts_allennlp.scoring.problem import Floats, Ints, Problem
from drts_allennlp.scoring.program import TOLERANCE, Program
from drts_allennlp.scoring.relaxation import Links, Relaxation
from drts_allennlp.scoring.solutions import Solution, better, evaluate, grow, is_large

# The work limits at effort 1. None depends on the clock, so no result depends on the load.
_PAIRINGS = 400_000  # of clauses
_DUAL_STEPS = 60
_DUAL_MEMBERS = 100_000_000  # summed over the steps
_LINEAR_OPTIONS = 60_000
_SIMPLEX_ITERATIONS = 30_000
_INTEGER_OPTIONS = 6_000
_NODES = 200


@dataclass(slots=True)
class _Bounds:
    best: Solution
    upper: int

    def meet(self, solution: Solution, bound: float = np.inf) -> bool:
        """Update the bounds with a new solution and upper bound. Return whether they now meet."""
        self.best = better(self.best, solution)
        self.upper = max(self.best.value, int(min(self.upper, bound + TOLERANCE)))
        return self.best.value == self.upper


def _rarity(problem: Problem) -> Floats:
    """Return a heuristic value for each pair of a predicted and a gold variable.

    The value is the total weight of the candidate clause matches that need the pair. Each match's
    weight is divided by the number of candidates for its predicted clause, so that clauses with
    rare relations count for more.
    """
    shares = problem.weights / np.bincount(problem.predicted)[problem.predicted]
    options, _ = problem.mentions
    pairs = problem.needs[problem.mentions]
    return np.asarray(np.bincount(pairs, shares[options], len(problem.left)), float)


@dataclass(frozen=True, slots=True)
class GreedySearch:
    """A linear-time `Search` that builds one mapping greedily, with no proof of optimality."""

    pairings: int = _PAIRINGS

    def __call__(self, problem: Problem, start: Ints, upper: int) -> tuple[Solution, int]:
        """Return the greedy solution, and the upper bound ``upper`` unchanged. Ignore ``start``."""
        return (grow(problem, _rarity(problem)), upper) if len(problem.weights) else (Solution(), 0)


@dataclass(frozen=True, slots=True)
class OptimalSearch:
    """A `Search` that finds the best mapping and proves it optimal, within limits on work.

    ``effort`` multiplies these limits.
    """

    effort: int = 1

    @property
    def pairings(self) -> int:
        """The most pairs of a predicted and a gold clause to consider as candidate matches."""
        return self.effort * _PAIRINGS

    def __call__(self, problem: Problem, start: Ints, upper: int) -> tuple[Solution, int]:
        """Return the best solution and an upper bound on the score.

        The search begins with the mapping ``start`` and the known upper bound ``upper``. The
        returned bound equals the solution's score unless a limit on work was reached.
        """
        bounds = _Bounds(Solution(), upper if len(problem.weights) else 0)
        if bounds.meet(evaluate(problem, start)):
            return bounds.best, bounds.upper
        if is_large(problem, self.effort):  # Only the greedy mapping then takes linear time.
            bounds.meet(grow(problem, _rarity(problem)))
        elif not self._descend(problem, links := Links(problem), bounds):
            self._solve(problem, links, bounds)
        return bounds.best, bounds.upper

    def _descend(self, problem: Problem, links: Links, bounds: _Bounds) -> bool:
        relaxation = Relaxation(problem, links)
        steps = self.effort * min(_DUAL_STEPS, 1 + _DUAL_MEMBERS // len(links.options))
        tried = set()
        for bound, pairs in islice(relaxation.steps(), steps):
            known = pairs.tobytes() in tried
            tried.add(pairs.tobytes())
            if bounds.meet(bounds.best if known else evaluate(problem, pairs), bound):
                return True
            relaxation.target = bounds.best.value
        return bounds.meet(grow(problem, relaxation.worth))

    def _solve(self, problem: Problem, links: Links, bounds: _Bounds) -> None:
        if len(problem.weights) > self.effort * _LINEAR_OPTIONS:
            return
        relaxed = Program(problem, links).relax(self.effort * _SIMPLEX_ITERATIONS)
        if relaxed is None:
            return
        bound, solution, bound_with = relaxed
        if bounds.meet(solution, bound):
            return
        # Only options that a better solution could hold go into the integer program.
        shrunk = problem.only(bound_with > bounds.best.value + 1 - TOLERANCE)
        if len(shrunk.weights) <= self.effort * _INTEGER_OPTIONS:
            bound, solution = Program(shrunk, Links(shrunk)).solve(self.effort * _NODES)
            bounds.meet(evaluate(problem, solution.pairs), bound)
