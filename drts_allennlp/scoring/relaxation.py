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
    """Groups options (candidate clause matches) by the variable pairs that they need.

    A *link* is the set of options in which one clause needs one variable pair at one position. A
    solution takes at most one option from a link, and only if the mapping contains the link's pair.
    For each pair that it needs, an option is a *member* of two links: one for its predicted clause
    and one for its gold clause.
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
    """The Lagrangian relaxation, which splits each option's weight into shares among its links.

    A link's value is its largest share, and a variable pair's value is the sum of its links'
    values. For any split, the maximum-weight assignment of pairs is an upper bound on the score.
    Subgradient steps adjust the shares to lower this bound.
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
