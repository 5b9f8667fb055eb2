"""The negative log-likelihoods that the slot decoder is trained on, summed over a batch."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from drts_allennlp.modules.slots.answers import Answers
from drts_allennlp.modules.slots.arguments import ArgumentScores
from drts_allennlp.modules.slots.nodes import Slots
from drts_allennlp.modules.tensors import IMPOSSIBLE

# The cost of placing a gold node in a slot that cannot predict it, and so predicts nothing.
_MISSING = -20.0
_STRAY = -4.0  # for predicting a name's or a number's concept away from its tokens


def placement_scores(slots: Slots, word_slot: int, gold: Sequence[Answers]) -> Tensor:
    """Return the gain in log-probability when a slot predicts a gold node instead of nothing.

    The result is (batch, gold nodes, positions * slots per token), and is used to align the gold
    nodes to slots. ``word_slot`` is the index of the one slot of a token that may predict the
    token's own senses.
    """
    batch, positions, count, unspelt = slots.unspelt.shape
    columns = np.zeros((batch, positions, max(len(row.labels) for row in gold)), np.int64)
    costs = np.full(columns.shape, IMPOSSIBLE, np.float32)
    for number, row in enumerate(gold):
        nodes, width = row.columns.shape
        columns[number, :width, :nodes] = row.columns.T
        costs[number, :width, :nodes] = _STRAY * row.strays.T
    gold_columns, cost = (torch.from_numpy(a).to(slots.spelt.device) for a in (columns, costs))
    spelt = slots.spelt.gather(2, (gold_columns - unspelt).clamp(min=0))[:, :, None]
    gold_columns = gold_columns[:, :, None].expand(
        -1, -1, count, -1
    )  # (batch, positions, slots, nodes)
    is_word = torch.arange(count, device=gold_columns.device)[:, None] == word_slot
    predicted = torch.where(
        gold_columns < unspelt, slots.unspelt.gather(3, gold_columns.clamp(max=unspelt - 1)), spelt
    )
    is_missing = (
        (gold_columns == 0) | ((gold_columns >= unspelt) & ~is_word) | (predicted < IMPOSSIBLE / 2)
    )
    gains = (predicted - slots.unspelt[..., :1]).masked_fill(is_missing, _MISSING)
    return (gains + cost[:, :, None]).flatten(1, 2).transpose(1, 2)


def argument_loss(scores: ArgumentScores, concepts: Tensor, gold: Sequence[Answers]) -> Tensor:
    """Return the negative log-likelihood of the gold roles, box attachments and constants.

    ``concepts`` (batch, nodes) is true for the nodes that are concepts.
    """
    device = concepts.device

    def cells(rows: Sequence[Sequence[tuple[int, ...]]], size: int) -> tuple[Tensor, ...]:
        flat = [(number, *cell) for number, row in enumerate(rows) for cell in row]
        return torch.tensor(flat, dtype=torch.long, device=device).view(-1, 1 + size).unbind(1)

    batch, count = concepts.shape
    *pairs, numbers = cells([row.roles for row in gold], 3)
    roles = torch.zeros(batch, count, count, dtype=torch.long, device=device)
    roles[tuple(pairs)] = numbers
    total = scores.roles.gather(1, roles[scores.pairs][:, None]).sum()
    total = total + scores.ties[cells([row.ties for row in gold], 2)].sum()

    # Several columns may be correct for one constant, as when a name occurs twice in the text.
    *places, columns = cells([row.constants for row in gold], 3)
    constants = scores.constants
    likelihoods, candidate_columns = constants.of(*places)
    gold_scores = likelihoods.masked_fill(
        candidate_columns != columns[:, None] - 1, IMPOSSIBLE
    ).logsumexp(-1)
    sums = torch.zeros_like(constants.none).index_put(
        tuple(places), gold_scores.exp(), accumulate=True
    )
    has_constant = torch.zeros_like(sums, dtype=torch.bool).index_put(tuple(places), columns > 0)
    chosen = (sums[has_constant] + torch.finfo(sums.dtype).tiny).log()
    return -(total + chosen.sum() + (constants.none * (concepts[..., None] & ~has_constant)).sum())
