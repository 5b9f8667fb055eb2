"""The token embedder ``drts_word_dropout``."""

import torch
from allennlp.modules import TokenEmbedder
from torch import Tensor

_UNKNOWN = 1  # the id of an unknown token in a padded namespace


@TokenEmbedder.register("drts_word_dropout")
class WordDropout(TokenEmbedder):
    """Word dropout: replaces each token id by the unknown id with probability ``rate`` in training.

    It wraps an ``embedder`` that takes a single id for each token.
    """

    def __init__(self, embedder: TokenEmbedder, rate: float) -> None:
        super().__init__()
        self.embedder = embedder
        self._rate = rate

    def get_output_dim(self) -> int:
        """Return the size of the embedder's vectors."""
        return self.embedder.get_output_dim()

    def forward(self, tokens: Tensor) -> Tensor:
        """Embed the token ids. In training, random tokens are embedded as unknown words."""
        if self.training:
            hidden = torch.rand(tokens.shape, device=tokens.device) < self._rate
            tokens = tokens.masked_fill(hidden, _UNKNOWN)
        return self.embedder(tokens)
