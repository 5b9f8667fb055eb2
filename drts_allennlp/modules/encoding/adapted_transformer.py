"""A pretrained transformer whose upper layers learn through low-rank adapters (LoRA)."""

import warnings
from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import TokenEmbedder
from torch import Tensor

from drts_allennlp.modules.encoding.frozen_transformer import FrozenTransformer, token_means
from drts_allennlp.modules.encoding.transformer_layers import (
    SharedStates,
    is_like_bert,
    padded,
    run_layer,
)

_ADAPTED_MAPS = r".*\.(query|key|value|dense)"


@TokenEmbedder.register("drts_adapted_transformer")
class AdaptedTransformer(FrozenTransformer):
    """A `FrozenTransformer` with adapters in its upper layers.

    The adapters are the only weights of this module, so an archive stays small. New adapters do not
    change the output, so training can continue from a model that was trained with the frozen
    transformer. The output of the last fixed layer is cached between epochs. The transformer
    must have BERT's architecture.

    Args:
        model_name: The transformer's name at Hugging Face, or its folder.
        layers: The layers (counted from 1) whose states are averaged. Higher layers are not run.
        rank: The size of an adapter's bottleneck.
        cache_tokens: The maximum number of word pieces whose states are cached between epochs.
        spread: The standard deviation that each output dimension is scaled to.
        bfloat16_training: As in `FrozenTransformer`.
        fixed_layers: The number of lower layers that get no adapters. By default, and at most, it
            is the lowest of ``layers``.
    """

    def __init__(
        self,
        model_name: str,
        layers: list[int],
        rank: int = 16,
        cache_tokens: int = 2_000_000,
        spread: float = 0.12,
        bfloat16_training: bool = False,
        fixed_layers: Optional[int] = None,
    ) -> None:
        super().__init__(model_name, layers, cache_tokens, spread, bfloat16_training)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", FutureWarning)  # about a release that is not installed
            from peft import LoraConfig, inject_adapter_in_model

        self._fixed = fixed = min(layers) if fixed_layers is None else fixed_layers
        if not is_like_bert(self._hidden[0]) or fixed == max(layers):
            raise ConfigurationError("adapters need an encoder like BERT, and two `layers` or more")
        if not 0 <= fixed <= min(layers):
            raise ConfigurationError(f"`fixed_layers` must be from 0 to {min(layers)}")
        encoder = self._hidden[0].encoder
        lower, upper = encoder.layer[:fixed], encoder.layer[fixed:]
        config = LoraConfig(r=rank, lora_alpha=rank, target_modules=_ADAPTED_MAPS)
        encoder.layer = lower
        self._upper: tuple[Any] = (inject_adapter_in_model(config, upper).eval(),)  # no submodule
        self.adapters = torch.nn.ParameterList(
            weight for weight in upper.parameters() if weight.requires_grad
        )

    def forward(
        self,
        token_ids: Tensor,
        mask: Tensor,
        offsets: Tensor,
        wordpiece_mask: Tensor,
        type_ids: Tensor | None = None,
        shared: SharedStates | None = None,
    ) -> Tensor:
        """From the indexer's tensors, return a vector for each token (batch, tokens, dim)."""
        width = int(wordpiece_mask.sum(1).max())
        ids, pieces = token_ids[:, :width], wordpiece_mask[:, :width]
        with torch.no_grad():
            if self.training:  # Each piece is cached as if it were a token.
                places = torch.arange(width, device=ids.device)[:, None].expand(len(ids), -1, 2)
                lower = self._cached(ids, pieces, places, pieces, shared)[pieces]
            else:
                lower = self._fixed_states(ids, pieces, shared)
        features = token_means(padded(self._adapted(lower, self._sizes(pieces)), pieces), offsets)
        if self.training:
            self._sample(features.detach(), mask)
        return self._scaled(features, mask)

    def _fixed_layers(self) -> list[int]:
        return [self._fixed]

    def _adapted(self, states: Tensor, sizes: list[int]) -> Tensor:
        """Run the layers with adapters on ``states``, the output of the last fixed layer.

        ``sizes`` are the lengths of the concatenated sequences. Return the states (pieces, dim),
        averaged over the layers that the constructor's ``layers`` selects.
        """
        by_layer = {self._fixed: states}
        for number, layer in enumerate(self._upper[0].to(states.device), self._fixed + 1):
            with self._precision(states.device):
                by_layer[number] = run_layer(layer, by_layer[number - 1], sizes)[0]
        return torch.stack([by_layer[number] for number in self._layers]).float().mean(0)
