"""Confidence intervals and significance tests for a corpus's F1.

Whole items are resampled, with a seeded random generator.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from drts_allennlp.scoring.counts import Counts
from drts_allennlp.scoring.problem import Floats

_ROUNDING = 1e-12  # Differences this close count as equal.


@dataclass(frozen=True, slots=True)
class Resampling:
    """Resamples a corpus's items for confidence intervals and significance tests.

    Attributes:
        samples: The number of resamples.
        seed: The random seed.
        level: The confidence level of the intervals.
    """

    samples: int = 1000
    seed: int = 0
    level: float = 0.95

    def interval(self, items: Sequence[Counts], mean: bool = False) -> list[float]:
        """Return the percentile bootstrap interval of the items' micro-averaged or ``mean`` F1."""
        return self._percentiles(self._bootstrap(_table(items, mean)))

    def compare(
        self, a: Sequence[Counts], b: Sequence[Counts], mean: bool = False
    ) -> dict[str, Any]:
        """Compare the F1 of two systems on the same items.

        Return each system's F1, the difference, and its confidence interval and p-value. F1 is
        micro-averaged, or with ``mean`` averaged over items. The interval is from a paired
        bootstrap. The p-value is from a two-sided approximate randomization test: how often the
        difference is at least as large when each item's two results are swapped at random.
        """
        table_a, table_b = _table(a, mean), _table(b, mean)
        totals = table_a.sum(0), table_b.sum(0)
        difference = _f1(totals[0]) - _f1(totals[1])
        random, change = np.random.default_rng(self.seed), table_b - table_a
        moved = np.array([random.integers(2, size=len(a)) @ change for _ in range(self.samples)])
        by_chance = _f1(totals[0] + moved) - _f1(totals[1] - moved)
        as_large = int((abs(by_chance) >= abs(difference) - _ROUNDING).sum())
        return {
            "a": float(_f1(totals[0])),
            "b": float(_f1(totals[1])),
            "difference": float(difference),
            "interval": self._percentiles(self._bootstrap(table_a) - self._bootstrap(table_b)),
            "p_value": (as_large + 1) / (self.samples + 1),
        }

    def _bootstrap(self, table: Floats) -> Floats:
        """Return the F1 of each bootstrap resample of the rows of ``table``.

        Tables of equal length get the same resamples, so the bootstrap of two systems is paired.
        """
        random, size = np.random.default_rng(self.seed), len(table)
        draws = (random.integers(size, size=size) for _ in range(self.samples))
        return _f1(np.array([np.bincount(draw, minlength=size) @ table for draw in draws]))

    def _percentiles(self, values: Floats) -> list[float]:
        tail = (1 - self.level) / 2
        return np.quantile(values, [tail, 1 - tail]).tolist()


def _table(items: Sequence[Counts], mean: bool) -> Floats:
    """Return each item's contribution to the numerator and denominator of F1, as (items, 2)."""
    if mean:
        return np.array([(item.f1, 1) for item in items])
    return np.array([(2 * item.matched, item.predicted + item.gold) for item in items])


def _f1(totals: Floats) -> Floats:
    return totals[..., 0] / np.maximum(totals[..., 1], 1)
