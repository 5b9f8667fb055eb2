"""Dropout that is quick on a CPU, and dropout of whole words."""

import torch
from allennlp.modules import TokenEmbedder
from torch import Tensor

_UNKNOWN = 1  # the id of an unknown token in a padded namespace


class Dropout(torch.nn.Module):
    """Draws one random byte a value, where torch draws eight. ``rate`` is rounded to 256ths."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self._dropped = min(255, round(256 * rate))

    def forward(self, inputs: Tensor) -> Tensor:
        if not self.training or not self._dropped:
            return inputs
        size = inputs.numel()
        words = inputs.new_empty(size // 8 + 1, dtype=torch.long).random_(-(2**63), None)
        kept = words.view(torch.uint8)[:size].view(inputs.shape) >= self._dropped
        return inputs * kept.to(inputs.dtype).mul_(256 / (256 - self._dropped))


@TokenEmbedder.register("drts_word_dropout")
class WordDropout(TokenEmbedder):
    """In training, hides a share ``rate`` of the tokens from an ``embedder`` of single ids."""

    def __init__(self, embedder: TokenEmbedder, rate: float) -> None:
        super().__init__()
        self.embedder = embedder
        self._rate = rate

    def get_output_dim(self) -> int:
        return self.embedder.get_output_dim()

    def forward(self, tokens: Tensor) -> Tensor:
        if self.training:
            hidden = torch.rand(tokens.shape, device=tokens.device) < self._rate
            tokens = tokens.masked_fill(hidden, _UNKNOWN)
        return self.embedder(tokens)
