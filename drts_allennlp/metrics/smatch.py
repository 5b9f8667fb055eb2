"""The metric ``smatch``."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from allennlp.training.metrics import Metric

from drts_allennlp.meaning.sbn import Sbn
from drts_allennlp.metrics.workers import sum_of_workers
from drts_allennlp.scoring import Counts, OptimalSearch, smatch


@Metric.register("smatch")
class Smatch(Metric):
    """Smatch under the best variable mapping, as ``drts score`` computes it for SBN.

    ``mean_f1`` is the mean of the items' F1, which is the PMB's published measure. ``f1``,
    ``precision`` and ``recall`` are computed from the summed counts. ``unproved`` is the fraction
    of items whose mapping is not proved optimal.

    Args:
        effort: Multiplies the search budget for mapping a hard pair of graphs.
    """

    supports_distributed = True

    def __init__(self, effort: int = 1) -> None:
        self._search = OptimalSearch(effort)
        self._totals: Counter[str] = Counter()

    def __call__(
        self, predictions: Sequence[Sbn | str], gold_labels: Sequence[Sbn | str], mask: Any = None
    ) -> None:
        """Add a batch of predicted and gold SBN, given as objects or as text.

        Ill-formed SBN matches nothing.
        """
        for prediction, gold in zip(predictions, gold_labels, strict=True):
            counts = smatch(prediction, gold, self._search)
            self._totals.update(counts.rates() | {"items": 1, "unproved": not counts.optimal})

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        """Return the scores so far by name. In distributed training, all workers must call this."""
        totals = sum_of_workers(self._totals)
        if reset:
            self.reset()
        counts, items = (
            Counts(totals["matched"], totals["predicted"], totals["gold"]),
            totals["items"],
        )
        return {
            "mean_f1": totals["f1"] / (items or 1),
            "f1": counts.f1,
            "precision": counts.precision,
            "recall": counts.recall,
            "unproved": totals["unproved"] / (items or 1),
        }

    def reset(self) -> None:
        """Clear the accumulated counts."""
        self._totals = Counter()
