"""Variable matching as an integer program and its linear relaxation, both solved by HiGHS."""

import numpy as np
import scipy  # Its parts load when they are first used.

from drts_allennlp.scoring.problem import Floats, Problem
from drts_allennlp.scoring.relaxation import Links
from drts_allennlp.scoring.solutions import Solution, assign, evaluate

TOLERANCE = 1e-4  # Scores are integers, but the solver's results have rounding errors.


class Program:
    """The search for the best variable mapping, as an integer linear program.

    There is a 0/1 column for each pair of a predicted and a gold variable, and for each candidate
    clause match. A row for each of the `Links` allows a clause match only if its variable pair is
    chosen. One more row for each variable keeps the mapping one-to-one.
    """

    def __init__(self, problem: Problem, links: Links) -> None:
        self._problem = problem
        pairs, count = np.arange(len(problem.left)), len(links.pairs)
        predicted_rows = count + problem.left
        gold_rows = predicted_rows.max() + 1 + problem.right
        rows = np.concatenate([links.links, predicted_rows, gold_rows, np.arange(count)])
        columns = np.concatenate([len(pairs) + links.options, pairs, pairs, links.pairs])
        signs = np.concatenate([np.ones(len(rows) - count), -np.ones(count)])
        self._matrix = scipy.sparse.csc_matrix((signs, (rows, columns)))
        self._limits = (np.arange(self._matrix.shape[0]) >= count).astype(float)
        self._costs = np.concatenate([np.zeros(len(pairs)), -problem.weights])

    def relax(self, iterations: int) -> tuple[float, Solution, Floats] | None:
        """Solve the linear relaxation, or return `None` if it takes more than ``iterations``.

        The result has three parts: an upper bound on the score; the solution obtained by rounding;
        and, for each candidate clause match, an upper bound on the score of any solution that
        includes that match.
        """
        options = {"maxiter": iterations}
        result = scipy.optimize.linprog(
            self._costs, self._matrix, self._limits, method="highs-ds", options=options
        )
        if not result.success:
            return None
        pairs, losses = len(self._problem.left), result.lower.marginals
        loss = losses[pairs:] + np.append(losses[:pairs], 0)[self._problem.needs].sum(1)
        return -result.fun, self._round(result.x), -result.fun - loss

    def solve(self, nodes: int) -> tuple[float, Solution]:
        """Solve the integer program, exploring at most ``nodes`` branch-and-bound nodes.

        Return an upper bound on the score and the best solution found.
        """
        result = scipy.optimize.milp(
            self._costs,
            constraints=scipy.optimize.LinearConstraint(self._matrix, ub=self._limits),
            integrality=np.ones_like(self._costs),
            bounds=scipy.optimize.Bounds(0, 1),
            options={"node_limit": nodes, "mip_rel_gap": 0},
        )
        if result.x is None:
            return np.inf, Solution()
        return -result.mip_dual_bound, self._round(result.x)

    def _round(self, columns: Floats) -> Solution:
        problem = self._problem
        return evaluate(problem, assign(problem.left, problem.right, columns[: len(problem.left)]))
