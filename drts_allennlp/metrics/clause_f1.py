"""The metric ``clause_f1``."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from allennlp.training.metrics import Metric

from drts_allennlp.meaning import Box, TreeError
from drts_allennlp.meaning.validation import FAULTS
from drts_allennlp.metrics.workers import sum_of_workers
from drts_allennlp.scoring import Counts, OptimalSearch, Side, match


@Metric.register("clause_f1")
class ClauseF1(Metric):
    """Exact and partial clause F1 under the best variable mapping, as in ``drts score``.

    The metric also reports the fraction of trees that are ``ill_formed``, in total and by the kind
    of node at fault, and the fraction whose mapping is not proved optimal (``unproved``).

    Args:
        effort: Multiplies the search budget for mapping a hard pair of trees.
    """

    supports_distributed = True

    def __init__(self, effort: int = 1) -> None:
        self._search = OptimalSearch(effort)
        self._totals: Counter[str] = Counter()

    def __call__(
        self,
        predictions: Sequence[Box | str | TreeError],
        gold_labels: Sequence[Box | str],
        mask: Any = None,
    ) -> None:
        """Add a batch of predicted and gold trees, given as objects or in bracketed form.

        A prediction that is not a tree matches nothing. A gold item that is not a tree raises an
        error.
        """
        for prediction, gold in zip(predictions, gold_labels, strict=True):
            ours, theirs = Side.of(prediction), Side.of(gold)
            if theirs.error:
                raise theirs.error
            score = match(ours.clauses, theirs.clauses, self._search).score
            for name, counts in (("exact", score.exact), ("partial", score.partial)):
                self._totals.update({f"{name} {key}": getattr(counts, key) for key in _COUNTS})
            self._totals.update(ours.faults)
            self._totals.update(trees=1, ill_formed=bool(ours.faults), unproved=not score.optimal)

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        """Return the scores so far by name. In distributed training, all workers must call this."""
        totals = sum_of_workers(self._totals)
        if reset:
            self.reset()
        exact, partial = (
            Counts(*(totals[f"{name} {key}"] for key in _COUNTS)) for name in ("exact", "partial")
        )
        trees = totals["trees"] or 1
        return {
            "exact_f1": exact.f1,
            "partial_f1": partial.f1,
            "precision": exact.precision,
            "recall": exact.recall,
            "partial_precision": partial.precision,
            "partial_recall": partial.recall,
            "unproved": totals["unproved"] / trees,
            "ill_formed": totals["ill_formed"] / trees,
            **{f"ill_formed_{fault}": totals[fault] / trees for fault in FAULTS},
        }

    def reset(self) -> None:
        """Clear the accumulated counts."""
        self._totals = Counter()


_COUNTS = ("matched", "predicted", "gold")
