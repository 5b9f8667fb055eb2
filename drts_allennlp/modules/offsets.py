"""Scores from small discrete features, such as the distance between two tokens."""

import torch
from torch import Tensor

_EDGES = (-14, -8, -5, -3, -2, -1, 0, 1, 2, 3, 4, 5, 7, 10, 15)  # the least offset of each group
OFFSET_GROUPS = len(_EDGES) + 1
_FAR = _EDGES[-1]  # All offsets from here on, in either direction, are in the outermost group.
_TABLE = torch.bucketize(torch.arange(-_FAR, _FAR + 1), torch.tensor(_EDGES), right=True)


def offset_groups(offsets: Tensor) -> Tensor:
    """Map signed distances to bucket indices. Small distances get a bucket each; others share."""
    places = offsets.clamp(-_FAR, _FAR).add_(_FAR).flatten()
    return _TABLE.to(offsets.device).gather(0, places).view(offsets.shape)


class FeatureScores(torch.nn.Module):
    """Scores candidates by discrete features, with feature weights computed from the query.

    Args:
        query_dim: The size of a query.
        sizes: The number of values of each feature.
    """

    def __init__(self, query_dim: int, sizes: list[int]) -> None:
        super().__init__()
        self.worth = torch.nn.Linear(query_dim, sum(sizes))
        self._sizes = sizes

    def forward(self, queries: Tensor, features: list[Tensor]) -> Tensor:
        """Return (batch, queries, candidates): the sum of each candidate's feature weights.

        ``queries`` is (batch, queries, dim), and determines the weights. Each tensor in
        ``features`` is (batch, queries, candidates), and holds the values of one feature.
        """
        tables = self.worth(queries).split(self._sizes, -1)
        first, *rest = (t.gather(-1, f) for t, f in zip(tables, features, strict=True))
        return sum(rest, first)
