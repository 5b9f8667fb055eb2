"""A pretrained transformer as a fixed source of features."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from copy import deepcopy
from functools import lru_cache
from typing import Any

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import TokenEmbedder
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from drts_allennlp.hub import fetch
from drts_allennlp.modules.encoding.transformer_layers import (
    FrozenLinear,
    PieceStates,
    SharedStates,
    embed,
    is_like_bert,
    padded,
    run_layer,
)

_SAMPLE = 5000  # the first tokens of training, which give each dimension's mean and spread
_LEAST_VARIANCE = 1e-4  # so that a dimension that hardly varies is not blown up
_RESERVED_POSITIONS = 2  # RoBERTa counts its positions from 2


@TokenEmbedder.register("drts_frozen_transformer")
class FrozenTransformer(TokenEmbedder):
    """Embeds each token as the mean of its word pieces' states in a frozen transformer.

    Use it with the indexer ``pretrained_transformer_mismatched``, without ``max_length``: a
    sentence longer than the transformer's window is split into several windows. The pretrained
    transformer is not a submodule, so its weights are not saved in checkpoints or archives. Loading
    a model fetches the transformer.

    Args:
        model_name: The transformer's name at Hugging Face, or its folder.
        layers: The layers (counted from 1) whose states are averaged. Higher layers are not run.
        cache_tokens: The maximum number of tokens whose features are cached between epochs, in
            float16.
        spread: The standard deviation that each output dimension is scaled to, with a mean of 0.
            The other embedders have a standard deviation of about 0.15, and much larger features
            saturate the encoder's first layer.
        bfloat16_training: Whether the transformer multiplies in bfloat16 while the model trains.
            This is faster on a processor that supports bfloat16, and much slower on any other.
    """

    def __init__(
        self,
        model_name: str,
        layers: list[int],
        cache_tokens: int = 2_000_000,
        spread: float = 0.12,
        bfloat16_training: bool = False,
    ) -> None:
        super().__init__()
        model = fetch_transformer(model_name, layers)
        self._hidden, self._name = (model,), model_name
        self._layers = layers
        self._window = model.config.max_position_embeddings - _RESERVED_POSITIONS
        self._cache: dict[bytes, Tensor] = {}
        self._room = cache_tokens
        self._spread = spread
        self._bfloat16_training = bfloat16_training
        # The number of tokens sampled so far, and each dimension's mean and mean square over them.
        self.register_buffer("sampled", torch.zeros((), dtype=torch.long))
        self.register_buffer("moments", torch.eye(2)[1, :, None].repeat(1, self.get_output_dim()))

    def get_output_dim(self) -> int:
        """Return the size of the transformer's states."""
        return self._hidden[0].config.hidden_size

    @torch.no_grad()
    def forward(
        self,
        token_ids: Tensor,
        mask: Tensor,
        offsets: Tensor,
        wordpiece_mask: Tensor,
        type_ids: Tensor | None = None,
        shared: SharedStates | None = None,
    ) -> Tensor:
        """From the indexer's tensors, return a vector for each token (batch, tokens, dim).

        If ``shared`` already holds some layers' states for the same word pieces, these layers are
        not run again.
        """
        if self.training:
            features = self._cached(token_ids, mask, offsets, wordpiece_mask, shared)
            self._sample(features, mask)
        else:
            features = self._features(token_ids, wordpiece_mask, offsets, shared)
        return self._scaled(features, mask)

    def _precision(self, device: torch.device) -> AbstractContextManager[object]:
        is_mixed = self.training and self._bfloat16_training
        return torch.autocast(device.type, torch.bfloat16) if is_mixed else nullcontext()

    def _scaled(self, features: Tensor, mask: Tensor) -> Tensor:
        mean, square = self.moments
        scale = self._spread * (square - mean**2).clamp(min=_LEAST_VARIANCE).rsqrt()
        return (features - mean) * scale * mask[..., None]

    def _sample(self, features: Tensor, mask: Tensor) -> None:
        if self.sampled < _SAMPLE:
            rows = features[mask].float()
            self.sampled += len(rows)
            moments = torch.stack([rows.mean(0), rows.square().mean(0)])
            self.moments.lerp_(moments, len(rows) / int(self.sampled))

    def _cached(
        self,
        token_ids: Tensor,
        mask: Tensor,
        offsets: Tensor,
        wordpiece_mask: Tensor,
        shared: SharedStates | None,
    ) -> Tensor:
        lengths = mask.sum(1).tolist()
        arrays = (tensor.cpu().numpy() for tensor in (token_ids, wordpiece_mask, offsets))
        keys = [
            ids[pieces].tobytes() + spans[:length].tobytes()
            for ids, pieces, spans, length in zip(*arrays, lengths, strict=True)
        ]
        by_row = [self._cache.get(key) for key in keys]
        if new := [row for row, features in enumerate(by_row) if features is None]:
            fresh = self._features(token_ids[new], wordpiece_mask[new], offsets[new], shared)
            for row, features in zip(new, fresh.half().cpu(), strict=True):
                by_row[row] = unpadded = features[: lengths[row]].clone()
                if self._room >= lengths[row]:
                    self._room -= lengths[row]
                    self._cache[keys[row]] = unpadded
        embedded = torch.zeros(*mask.shape, self.get_output_dim(), device=mask.device)
        # Under a CPU's autocast, `cat` refuses float16.
        embedded[mask] = torch.cat([r.float() for r in by_row if r is not None]).to(mask.device)
        return embedded

    def _features(
        self, ids: Tensor, mask: Tensor, offsets: Tensor, shared: SharedStates | None = None
    ) -> Tensor:
        return token_means(padded(self._fixed_states(ids, mask, shared), mask), offsets)

    def _fixed_layers(self) -> list[int]:
        return self._layers

    def _sizes(self, mask: Tensor) -> list[int]:
        """Return the number of word pieces in each input window, over all rows of ``mask``.

        A sentence that exceeds the transformer's maximum length is split into several windows.
        """
        counts = torch.stack([window.sum(1) for window in mask.split(self._window, 1)], 1)
        return counts[counts > 0].tolist()

    def _fixed_states(self, ids: Tensor, mask: Tensor, shared: SharedStates | None) -> Tensor:
        """Return the states (pieces, dim) averaged over the selected frozen layers."""
        model, pieces, sizes = self._hidden[0].to(ids.device), ids[mask], self._sizes(mask)
        chosen, known = self._fixed_layers(), (shared or {}).get(self._name)
        layers = known.layers if known and known.sizes == sizes and known.ids.equal(pieces) else []
        with self._precision(ids.device):
            if is_like_bert(model):
                layers = layers or [embed(model, pieces, sizes)]
                for layer in model.encoder.layer[len(layers) - 1 : max(chosen)]:
                    layers.append(run_layer(layer, layers[-1], sizes)[0])
            elif not layers:
                layers = _any_states(model, pieces, sizes)
        if shared is not None:
            shared[self._name] = PieceStates(pieces, sizes, layers)
        return torch.stack([layers[number] for number in chosen]).float().mean(0)


def _any_states(model: Any, pieces: Tensor, sizes: list[int]) -> list[Tensor]:
    """Return the states (pieces, dim) after each layer of a transformer of any architecture."""
    ids = pad_sequence(list(pieces.split(sizes)), batch_first=True)
    mask = (torch.arange(max(sizes)) < torch.tensor(sizes)[:, None]).to(ids.device)
    return [states[mask] for states in model(ids, mask, output_hidden_states=True).hidden_states]


def token_means(pieces: Tensor, offsets: Tensor) -> Tensor:
    """Return the mean of each token's word-piece states, as (batch, tokens, dim).

    ``pieces`` is (batch, pieces, dim), and ``offsets`` gives each token's first and last piece.
    """
    positions = torch.arange(pieces.size(1), device=pieces.device)
    within = (offsets[..., :1] <= positions) & (positions <= offsets[..., 1:])
    return (within / within.sum(-1, keepdim=True).clamp(min=1)) @ pieces


def fetch_transformer(name: str, layers: Sequence[int]) -> Any:
    """Return a frozen transformer, cut off above the highest of ``layers`` (counted from 1).

    Each caller gets a copy whose structure it may change, but all copies share the weight tensors.
    """
    whole = _fetch(name)
    count = whole.config.num_hidden_layers
    if not layers or not 0 < min(layers) <= max(layers) <= count:
        raise ConfigurationError(f"`layers` must be among 1 to {count}, for {name}")
    shared = {id(w): torch.nn.Parameter(w.data, requires_grad=False) for w in whole.parameters()}
    model = deepcopy(whole, shared).eval()
    for module in model.modules():
        module.__class__ = FrozenLinear if type(module) is torch.nn.Linear else type(module)
    if hasattr(getattr(model, "encoder", None), "layer"):
        model.encoder.layer = model.encoder.layer[: max(layers)]
    return model


@contextmanager
def quiet_transformers() -> Iterator[None]:
    """Keep the library ``transformers`` from logging warnings."""
    from transformers import logging

    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)


@lru_cache(1)
def _fetch(name: str) -> Any:
    import transformers

    with quiet_transformers():  # It would warn of RoBERTa's missing pooler, which is not used.
        model, report = fetch(transformers.AutoModel, name, output_loading_info=True)
    if missing := [key for key in report["missing_keys"] if not key.startswith("pooler.")]:
        raise ConfigurationError(f"{name} lacks {len(missing)} weight(s), such as {missing[0]}")
    return model
