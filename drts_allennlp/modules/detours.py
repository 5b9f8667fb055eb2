"""Finds a decoder's next best results, by having it take the second choice at one decision."""

from collections.abc import Sequence

import torch
from torch import Tensor

from drts_allennlp.grammar import Tracker
from drts_allennlp.modules.search import GreedySearch, Stepper


class Detour:
    """Watches the decisions of one passage's decoding, and turns one of them the other way.

    Args:
        turned: The number of that decision, or `None` only to watch.

    Attributes:
        margins: For each decision so far, how much likelier its first choice is than its second.
    """

    def __init__(self, turned: int | None = None) -> None:
        self._turned = turned
        self.margins: list[float] = []

    def __call__(self, scores: Tensor) -> Tensor:
        """Return the log-probabilities (..., options) of decisions, perhaps with one turned."""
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
    """Return the scores as they are. It stands where there is no `Detour`."""
    return scores


class DetourSearch(GreedySearch):
    """A greedy search whose steps are the decisions of a `Detour`."""

    def __init__(self, detour: Detour) -> None:
        super().__init__()
        self._detour = detour

    def _scores(self, stepper: Stepper, trackers: Sequence[Sequence[Tracker]]) -> Tensor:
        return self._detour(super()._scores(stepper, trackers).log_softmax(-1))
