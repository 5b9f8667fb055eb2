"""Runs a transformer that is built like BERT on sequences laid end to end, with no padding."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

_LIKE_BERT = ("bert", "roberta", "xlm-roberta", "camembert")
_HAS_ONEDNN = torch.backends.mkldnn.is_available()


class PieceStates(NamedTuple):
    """A transformer's states for several sequences of word pieces, concatenated without padding.

    Attributes:
        ids: The ids of the word pieces (pieces,).
        sizes: The length of each sequence.
        layers: The states (pieces, dim) after each layer so far, starting with the embeddings.
    """

    ids: Tensor
    sizes: list[int]
    layers: list[Tensor]


# The states that one embedder has computed, for the next embedder to reuse, by transformer name.
SharedStates = dict[str, PieceStates]


class FrozenLinear(torch.nn.Linear):
    """A frozen linear layer that is faster on a CPU than `torch.nn.Linear`.

    Under ``autocast`` it converts its weight only once. In float32 it multiplies with oneDNN, which
    is twice as fast as torch's default, MKL, on an AMD processor with AVX-512.
    """

    _converted: Tensor | None = None

    def forward(self, inputs: Tensor) -> Tensor:
        """Apply the linear layer, as `torch.nn.Linear` does."""
        weight, linear = self.weight, torch.nn.functional.linear
        is_on_cpu = inputs.device.type == "cpu"
        if is_on_cpu and torch.is_autocast_cpu_enabled():
            weight = self._converted if self._converted is not None else weight.bfloat16()
            self._converted = weight
        elif _HAS_ONEDNN and is_on_cpu and not inputs.requires_grad:
            return linear(inputs.to_mkldnn(), weight, self.bias).to_dense()
        return linear(inputs, weight, self.bias)


def is_like_bert(model: Any) -> bool:
    """Return whether `embed` and `run_layer` can run a model of the library ``transformers``."""
    is_absolute = getattr(model.config, "position_embedding_type", "absolute") == "absolute"
    return model.config.model_type in _LIKE_BERT and is_absolute


def embed(model: Any, ids: Tensor, sizes: Sequence[int]) -> Tensor:
    """Return the embeddings (pieces, dim) of concatenated sequences with the lengths ``sizes``."""
    return torch.cat([model.embeddings(input_ids=row[None])[0] for row in ids.split(list(sizes))])


def run_layer(layer: Any, states: Tensor, sizes: Sequence[int]) -> tuple[Tensor, list[Tensor]]:
    """Return a layer's states (pieces, dim), and each sequence's attention (heads, size, size)."""
    heads = layer.attention.self
    shape = (len(states), heads.num_attention_heads, heads.attention_head_size)
    scaled = heads.query(states) * heads.attention_head_size**-0.5
    queries, keys, values = (
        part.view(shape).transpose(0, 1).split(list(sizes), 1)  # each (heads, size, dim)
        for part in (scaled, heads.key(states), heads.value(states))
    )
    attention = [(q @ k.mT).softmax(-1) for q, k in zip(queries, keys, strict=True)]
    attended = [(a @ v).transpose(0, 1) for a, v in zip(attention, values, strict=True)]
    states = layer.attention.output(torch.cat(attended).flatten(1), states)
    return layer.output(layer.intermediate(states), states), attention


def padded(states: Tensor, mask: Tensor) -> Tensor:
    """Scatter states (pieces, dim) into a padded tensor (batch, width, dim), by ``mask``."""
    return states.new_zeros(*mask.shape, states.size(1)).index_put((mask,), states)
