"""The integer program, and its linear relaxation. HiGHS solves both."""

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, linprog, milp
from scipy.sparse import csc_matrix

from drts_allennlp.scoring.problem import Floats, Problem
from drts_allennlp.scoring.relaxation import Links
from drts_allennlp.scoring.solutions import Solution, assign, evaluate

TOLERANCE = 1e-4  # Values are whole numbers, and the solver's are not quite.


class Program:
    """A column for each pair and each option; a row for each link and each variable."""

    def __init__(self, problem: Problem, links: Links) -> None:
        self._problem = problem
        pairs, count = np.arange(len(problem.left)), len(links.pairs)
        ours = count + problem.left
        theirs = ours.max() + 1 + problem.right
        rows = np.concatenate([links.links, ours, theirs, np.arange(count)])
        columns = np.concatenate([len(pairs) + links.options, pairs, pairs, links.pairs])
        signs = np.concatenate([np.ones(len(rows) - count), -np.ones(count)])
        self._matrix = csc_matrix((signs, (rows, columns)))
        self._limits = (np.arange(self._matrix.shape[0]) >= count).astype(float)
        self._costs = np.concatenate([np.zeros(len(pairs)), -problem.weights])

    def relax(self, iterations: int) -> tuple[float, Solution, Floats] | None:
        """A bound, the mapping nearest to it, and the bound that holds if each option is taken."""
        options = {"maxiter": iterations}
        found = linprog(self._costs, self._matrix, self._limits, method="highs-ds", options=options)
        if not found.success:
            return None
        pairs, losses = len(self._problem.left), found.lower.marginals
        loss = losses[pairs:] + np.append(losses[:pairs], 0)[self._problem.needs].sum(1)
        return -found.fun, self._round(found.x), -found.fun - loss

    def solve(self, nodes: int) -> tuple[float, Solution]:
        found = milp(
            self._costs,
            constraints=LinearConstraint(self._matrix, ub=self._limits),
            integrality=np.ones_like(self._costs),
            bounds=Bounds(0, 1),
            options={"node_limit": nodes, "mip_rel_gap": 0},
        )
        if found.x is None:
            return np.inf, Solution()
        return -found.mip_dual_bound, self._round(found.x)

    def _round(self, columns: Floats) -> Solution:
        problem = self._problem
        return evaluate(problem, assign(problem.left, problem.right, columns[: len(problem.left)]))
