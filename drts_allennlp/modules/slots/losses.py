"""The negative log-likelihoods that the slot decoder is trained on, summed over a batch."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from drts_allennlp.modules.slots.alignment import IMPOSSIBLE
from drts_allennlp.modules.slots.answers import Answers
from drts_allennlp.modules.slots.arguments import ArgumentScores

# A node that no slot can say in its turn takes a slot that says nothing, at this cost.
_UNSAID = -20.0
_STRAY = -4.0  # for saying a name's or a number's concept away from its tokens


def placement_scores(scores: Tensor, gold: Sequence[Answers]) -> Tensor:
    """Return what each slot gains by saying each gold node in place of nothing.

    ``scores`` are those of `Slots`. The result is (batch, nodes, positions * slots).
    """
    batch, positions, slots, _ = scores.shape
    columns = np.zeros((batch, positions, max(len(row.labels) for row in gold)), np.int64)
    costs = np.full(columns.shape, IMPOSSIBLE, np.float32)
    for number, row in enumerate(gold):
        nodes, width = row.columns.shape
        columns[number, :width, :nodes] = row.columns.T
        costs[number, :width, :nodes] = _STRAY * row.strays.T
    wanted, cost = (torch.from_numpy(a).to(scores.device)[:, :, None] for a in (columns, costs))
    gains = scores.gather(3, wanted.expand(-1, -1, slots, -1)) - scores[..., :1]
    gains = gains.masked_fill((wanted == 0) | (gains < IMPOSSIBLE / 2), _UNSAID)
    return (gains + cost).flatten(1, 2).transpose(1, 2)


def argument_loss(
    scores: ArgumentScores, concepts: Tensor, gold: Sequence[Answers], listed: int
) -> Tensor:
    """Return the loss of the roles, ties and constants.

    ``concepts`` (batch, nodes) says which nodes are concepts, and ``listed`` counts the columns
    of the constants that come before the copies.
    """
    device = concepts.device

    def cells(rows: Sequence[Sequence[tuple[int, ...]]], size: int) -> tuple[Tensor, ...]:
        flat = [(number, *cell) for number, row in enumerate(rows) for cell in row]
        return torch.tensor(flat, dtype=torch.long, device=device).view(-1, 1 + size).unbind(1)

    batch, count = concepts.shape
    *pairs, numbers = cells([row.roles for row in gold], 3)
    roles = torch.zeros(batch, count, count, dtype=torch.long, device=device)
    roles[tuple(pairs)] = numbers
    wanted = roles.gather(2, scores.targets)[..., None]
    total = (scores.roles.gather(3, wanted)[..., 0] * scores.reachable).sum()
    total = total + scores.ties[cells([row.ties for row in gold], 2)].sum()

    rows, nodes, names, columns = cells([row.constants for row in gold], 3)
    copies = scores.copies[rows, nodes] + listed
    offered = torch.cat([torch.arange(listed, device=device).expand(len(rows), -1), copies], 1)
    answer, column = (offered == columns[:, None]).nonzero().unbind(1)
    right = torch.zeros_like(scores.constants, dtype=torch.bool)
    right[rows[answer], nodes[answer], names[answer], column] = True
    has_one = right.any(-1)
    total = total + (scores.constants[..., 0] * (concepts[..., None] & ~has_one)).sum()
    chosen = scores.constants[has_one].masked_fill(~right[has_one], IMPOSSIBLE)
    return -(total + chosen.logsumexp(-1).sum())
