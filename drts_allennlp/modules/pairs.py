"""Scores many pairs of nodes efficiently, from vectors that are looked up in tables."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

_PAIRS_AT_ONCE = 1024  # Their vectors then stay in a CPU's cache.


class Picked(NamedTuple):
    """One vector for each pair of nodes, stored as ``table[rows]`` to avoid copying.

    ``table`` is (vectors, dim), and ``rows`` (pairs,) has the index of each pair's vector.
    """

    table: Tensor
    rows: Tensor


def score_pairs(
    layer: torch.nn.Module, terms: Sequence[Picked], factors: tuple[Picked, Picked]
) -> Tensor:
    """Return ``layer(relu(sum of the terms + product of the factors))`` for each pair.

    Each of the ``terms`` and the two ``factors`` supplies one vector per pair, such as the vector
    of the pair's source node. The product is elementwise, and the result is (pairs, outputs).
    """
    starts = torch.tensor([0, *(len(term.table) for term in terms[:-1])]).cumsum(0)
    table = torch.cat([term.table for term in terms])
    rows = torch.stack([term.rows for term in terms], 1) + starts.to(table.device)
    left, right = (factor.table.contiguous() for factor in factors)

    def scores(added: Tensor, ones: Tensor, others: Tensor) -> Tensor:
        sums = torch.nn.functional.embedding_bag(added, table, mode="sum")
        return layer(sums.addcmul(left.index_select(0, ones), right.index_select(0, others)).relu())

    parts = (rows, *(factor.rows for factor in factors))
    if torch.is_grad_enabled() or table.is_cuda:
        return scores(*parts)
    return torch.cat(list(map(scores, *(part.split(_PAIRS_AT_ONCE) for part in parts))))
