"""The token embedder ``drts_feature_sum``."""

from typing import Optional

import torch
from allennlp.data import Vocabulary
from allennlp.modules import TokenEmbedder
from torch import Tensor

_STD = 0.07  # of a feature's initial weights; about twenty features sum to an embedding's scale


class FeatureSum(TokenEmbedder):
    """Embeds a set of feature ids as the sum of their vectors. The id 0 stands for no feature.

    Args:
        features: The number of ids.
        embedding_dim: The size of a vector.
        dropout: The probability of dropping each feature in training.
    """

    def __init__(self, features: int, embedding_dim: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.weight = torch.nn.Parameter(_STD * torch.randn(features, embedding_dim))
        self._dropout = dropout

    @classmethod
    def from_namespace(
        cls,
        vocab: Vocabulary,
        embedding_dim: int,
        vocab_namespace: Optional[str] = None,
        dropout: float = 0.0,
    ) -> "FeatureSum":
        """Build an embedder for the features in a vocabulary namespace.

        The default namespace is the one that the indexer ``drts_word_features`` fills.
        """
        return cls(vocab.get_vocab_size(vocab_namespace or "word_features"), embedding_dim, dropout)

    def get_output_dim(self) -> int:
        """Return the size of a vector."""
        return self.weight.size(1)

    def forward(self, features: Tensor) -> Tensor:
        """From ids (..., features), return the sums (..., embedding_dim)."""
        rows = features.flatten(0, -2)
        is_active = rows > 0
        if self.training and self._dropout:
            is_active &= torch.rand(rows.shape, device=rows.device) >= self._dropout
        sizes = is_active.sum(1)
        sums = torch.nn.functional.embedding_bag(
            rows[is_active], self.weight, sizes.cumsum(0) - sizes, mode="sum"
        )
        scale = 1 if self.training else 1 - self._dropout
        return (scale * sums).view(*features.shape[:-1], self.get_output_dim())


TokenEmbedder.register("drts_feature_sum", constructor="from_namespace")(FeatureSum)
