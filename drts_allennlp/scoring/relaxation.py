"""An upper bound on the score from the Lagrangian dual of the integer program.

Computing the bound requires solving only linear assignment problems.
"""

from collections.abc import Iterator

import numpy as np

from drts_allennlp.scoring.problem import Floats, Ints, Problem
from drts_allennlp.scoring.solutions import assign

_MOMENTUM = 0.5
_TIE = 1e-9  # Shares this close to a link's largest count as largest too.
_FLAT = 1e-12  # a squared slope below which no step helps
_PATIENCE = 8  # steps without a better bound, after which they shrink


class Links:
    """The constraints that tie candidate clause matches to the variable pairs that they need.

    A *link* is the set of candidate matches in which one clause needs the same variable pair at the
    same position. For example, all matches of the predicted ``b0 Agent e1 x1`` that map its ``x1``
    to the gold ``x2`` form a link. A solution takes at most one match from a link, and only if the
    mapping contains the link's pair.

    For each pair that it needs, a match is a *member* of two links: one for its predicted clause
    and one for its gold clause.

    Attributes:
        options: The candidate match of each member. Members are sorted by link.
        links: The link of each member.
        starts: The first member of each link.
        pairs: The variable pair of each link.
    """

    def __init__(self, problem: Problem) -> None:
        options, positions = problem.mentions
        pairs = problem.needs[options, positions]
        clauses = np.concatenate([2 * problem.predicted[options], 2 * problem.gold[options] + 1])
        options, positions, pairs = (np.concatenate([a, a]) for a in (options, positions, pairs))
        keys = (clauses * problem.needs.shape[1] + positions) * len(problem.left) + pairs
        order = keys.argsort()
        keys = keys[order]
        opens = np.concatenate([[True], keys[1:] != keys[:-1]])
        self.options: Ints = options[order]  # (members,)
        self.links: Ints = opens.cumsum() - 1  # (members,)
        self.starts: Ints = opens.nonzero()[0]  # (links,): the first member
        self.pairs: Ints = pairs[order][self.starts]  # (links,)


class Relaxation:
    """Computes upper bounds on the matching score by Lagrangian relaxation.

    The weight of each candidate clause match is split into shares, one for each constraint (see
    `Links`) that the match is in. A constraint is worth its largest share, and a variable pair is
    worth the sum of its constraints. For any split, the maximum-weight one-to-one assignment of
    variables is an upper bound on the score. Subgradient steps adjust the shares to lower this
    bound.
    """

    def __init__(self, problem: Problem, links: Links) -> None:
        self._problem, self._links = problem, links
        self._sizes = np.bincount(links.options)[links.options]
        self._shares = problem.weights[links.options] / self._sizes
        self.worth: Floats = np.zeros(len(problem.left))  # of each pair
        self.target = 0  # the best value known, which the steps aim at

    def steps(self) -> Iterator[tuple[float, Ints]]:
        """Yield the upper bound at each subgradient step, with the mapping that attains it."""
        problem, links, shares = self._problem, self._links, self._shares
        direction = np.zeros_like(shares)
        lowest, stalled, scale = np.inf, 0, 1.0
        while True:
            tops = np.maximum(np.maximum.reduceat(shares, links.starts), 0)
            self.worth = np.asarray(np.bincount(links.pairs, tops, len(problem.left)), float)
            pairs = assign(problem.left, problem.right, self.worth)
            bound = float(self.worth[pairs].sum())
            yield bound, pairs

            lowest, stalled = (bound, 0) if bound < lowest else (lowest, stalled + 1)
            if stalled == _PATIENCE:
                stalled, scale = 0, scale / 2
            chosen = np.zeros(len(problem.left), bool)
            chosen[pairs] = True
            levels = np.where(chosen[links.pairs] & (tops > 0), tops - _TIE, np.inf)
            taken = (shares >= levels[links.links]).astype(float)
            taken /= np.maximum(np.add.reduceat(taken, links.starts), 1)[links.links]
            slope = taken - np.bincount(links.options, taken)[links.options] / self._sizes
            steepness = np.square(slope).sum()
            if steepness < _FLAT:
                return
            direction *= _MOMENTUM
            direction += slope
            shares -= scale * (bound - self.target) / steepness * direction
