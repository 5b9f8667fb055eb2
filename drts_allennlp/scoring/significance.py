"""How far a corpus's F1 can be trusted. Items are resampled whole, with a seeded generator."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from drts_allennlp.scoring.counts import Counts
from drts_allennlp.scoring.problem import Floats

_ROUNDING = 1e-12  # Differences this close count as equal.


@dataclass(frozen=True, slots=True)
class Resampling:
    """Draws so many ``samples`` of the items, by a ``seed``, for intervals at this ``level``."""

    samples: int = 1000
    seed: int = 0
    level: float = 0.95

    def interval(self, items: Sequence[Counts], mean: bool = False) -> list[float]:
        """Return the percentile bootstrap interval of the items' micro-averaged or ``mean`` F1."""
        return self._percentiles(self._bootstrap(_table(items, mean)))

    def compare(
        self, a: Sequence[Counts], b: Sequence[Counts], mean: bool = False
    ) -> dict[str, Any]:
        """Return the F1 of two systems on the same items, their difference, its interval and
        p-value.

        F1 is micro-averaged, or is the ``mean`` of the items'. The interval is a paired bootstrap.
        The p-value is a two-sided approximate randomization: how often the difference is as large
        when each item's two results are swapped at random.
        """
        ours, theirs = _table(a, mean), _table(b, mean)
        totals = ours.sum(0), theirs.sum(0)
        difference = _f1(totals[0]) - _f1(totals[1])
        random, change = np.random.default_rng(self.seed), theirs - ours
        moved = np.array([random.integers(2, size=len(a)) @ change for _ in range(self.samples)])
        by_chance = _f1(totals[0] + moved) - _f1(totals[1] - moved)
        as_large = int((abs(by_chance) >= abs(difference) - _ROUNDING).sum())
        return {
            "a": float(_f1(totals[0])),
            "b": float(_f1(totals[1])),
            "difference": float(difference),
            "interval": self._percentiles(self._bootstrap(ours) - self._bootstrap(theirs)),
            "p_value": (as_large + 1) / (self.samples + 1),
        }

    def _bootstrap(self, table: Floats) -> Floats:
        """The same items are drawn for any table of this length, which pairs two systems."""
        random, size = np.random.default_rng(self.seed), len(table)
        draws = (random.integers(size, size=size) for _ in range(self.samples))
        return _f1(np.array([np.bincount(draw, minlength=size) @ table for draw in draws]))

    def _percentiles(self, values: Floats) -> list[float]:
        tail = (1 - self.level) / 2
        return np.quantile(values, [tail, 1 - tail]).tolist()


def _table(items: Sequence[Counts], mean: bool) -> Floats:
    """What each item adds to the numerator and the denominator of the F1."""
    if mean:
        return np.array([(item.f1, 1) for item in items])
    return np.array([(2 * item.matched, item.predicted + item.gold) for item in items])


def _f1(totals: Floats) -> Floats:
    return totals[..., 0] / np.maximum(totals[..., 1], 1)
