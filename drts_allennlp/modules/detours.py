"""Finds alternative parses by forcing the decoder to take its second choice at one decision."""

from collections.abc import Sequence

import torch
from torch import Tensor

from drts_allennlp.grammar import Tracker
from drts_allennlp.modules.search import GreedySearch, Stepper


class Detour:
    """Records the decoder's decisions for one passage, and forces the second choice at one of them.

    Args:
        turned: The index of the decision to change, or `None` to record without changing anything.

    Attributes:
        margins: For each decision so far, the difference in log-probability between the first
            choice and the second.
    """

    def __init__(self, turned: int | None = None) -> None:
        self._turned = turned
        self.margins: list[float] = []

    def __call__(self, scores: Tensor) -> Tensor:
        """Record a batch of decisions, and return their scores with any forced change applied.

        ``scores`` (..., options) has the log-probabilities of each decision's options. The margin
        between the best two options is appended to ``margins``. If the decision to change is in
        this batch, its second choice gets all the probability.
        """
        if scores.size(-1) < 2 or not scores.numel():
            return scores
        flat, first = scores.flatten(0, -2), len(self.margins)
        best, options = flat.float().topk(2)
        self.margins += (best[:, 0] - best[:, 1]).tolist()
        if self._turned is None or not first <= self._turned < len(self.margins):
            return scores
        flat, turned = flat.clone(), self._turned - first
        flat[turned] = -torch.inf
        flat[turned, options[turned, 1]] = 0
        return flat.view(scores.shape)


def straight(scores: Tensor) -> Tensor:
    """Return the scores unchanged. This function is used in place of a missing `Detour`."""
    return scores


class DetourSearch(GreedySearch):
    """A greedy search in which a `Detour` may force the second-best action at one step."""

    def __init__(self, detour: Detour) -> None:
        super().__init__()
        self._detour = detour

    def _scores(self, stepper: Stepper, trackers: Sequence[Sequence[Tracker]]) -> Tensor:
        return self._detour(super()._scores(stepper, trackers).log_softmax(-1))
