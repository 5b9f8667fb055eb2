"""Aligns a sequence of nodes to slots monotonically, by dynamic programming.

A placement gives each node its own slot, later than the slot of the previous node. Both functions
take ``scores`` (batch, nodes, slots), the gain in score when a slot predicts a node instead of
nothing, and ``counts`` (batch,), the number of nodes in each row: from 1 to the number of slots.
"""

import torch
from torch import Tensor
from torch.nn.functional import pad

from drts_allennlp.modules.tensors import IMPOSSIBLE


def all_placements(scores: Tensor, counts: Tensor) -> Tensor:
    """Return the log-sum-exp score (batch,) over all monotonic alignments of nodes to slots.

    ``scores`` is (batch, nodes, slots), and ``counts`` has each row's number of nodes.
    """
    before, totals = torch.zeros_like(scores[:, 0]), []
    for node_scores in scores.unbind(1):
        up_to = (before + node_scores).logcumsumexp(1)  # with this node at each slot or earlier
        totals.append(up_to[:, -1])
        before = pad(up_to[:, :-1], (1, 0), value=IMPOSSIBLE)
    return torch.stack(totals, 1).gather(1, counts[:, None] - 1)[:, 0]


@torch.no_grad()
def best_placement(scores: Tensor, counts: Tensor) -> Tensor:
    """Return (batch, nodes): each node's slot in the best monotonic alignment, and 0 for padding.

    ``scores`` is (batch, nodes, slots), and ``counts`` has each row's number of nodes.
    """
    before, choices = torch.zeros_like(scores[:, 0]), []
    for node_scores in scores.unbind(1):
        up_to, slots = (before + node_scores).cummax(1)
        choices.append(slots)
        before = pad(up_to[:, :-1], (1, 0), value=-torch.inf)
    latest, placed = torch.full_like(counts, scores.size(2) - 1), []
    for node in reversed(range(len(choices))):
        slots = choices[node].gather(1, latest[:, None])[:, 0]
        latest = torch.where(node < counts, (slots - 1).clamp(min=0), latest)
        placed.append(slots * (node < counts))
    return torch.stack(placed[::-1], 1)
