"""A pretrained transformer as a fixed source of features."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from copy import deepcopy
from functools import lru_cache
from typing import Any

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import TokenEmbedder
from torch import Tensor

from drts_allennlp.hub import fetch
from drts_allennlp.modules.tensors import budget_on, group_by_size

_SAMPLE = 5000  # the first tokens of training, which give each dimension's mean and spread
_LEAST_VARIANCE = 1e-4  # so that a dimension that hardly varies is not blown up
_PIECES_AT_ONCE = 512
_RESERVED_POSITIONS = 2  # RoBERTa counts its positions from 2
_passes: ContextVar[dict[object, Any] | None] = ContextVar("passes", default=None)


@TokenEmbedder.register("drts_frozen_transformer")
class FrozenTransformer(TokenEmbedder):
    """Gives each token the mean of its pieces' states in a pretrained transformer, which stays
    fixed.

    It takes the indexer ``pretrained_transformer_mismatched``, without ``max_length``: a sentence
    longer than the transformer's window is read in several. The transformer is no submodule, so its
    weights are in no checkpoint or archive; loading fetches it.

    Args:
        model_name: The transformer's name at Hugging Face, or its folder.
        layers: The layers (from 1) whose mean it gives. Higher layers are not run.
        cache_tokens: The most tokens whose features are kept from one epoch to the next, in
            float16.
        spread: The standard deviation that each dimension is given, around 0. That of the other
            embedders is about 0.15, and much larger features saturate the encoder's first layer.
        bfloat16_training: Whether the transformer multiplies in bfloat16 while the model trains.
            That is faster on a processor that has it, and much slower on any other.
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
        # Of the sample: its size, and each dimension's mean and mean square.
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
    ) -> Tensor:
        """From the indexer's tensors, return a vector for each token (batch, tokens, dim)."""
        if self.training:
            features = self._cached(token_ids, mask, offsets, wordpiece_mask)
            self._sample(features, mask)
        else:
            features = self._features(token_ids, wordpiece_mask, offsets)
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
        self, token_ids: Tensor, mask: Tensor, offsets: Tensor, wordpiece_mask: Tensor
    ) -> Tensor:
        lengths = mask.sum(1).tolist()
        arrays = (tensor.cpu().numpy() for tensor in (token_ids, wordpiece_mask, offsets))
        keys = [
            ids[pieces].tobytes() + spans[:length].tobytes()
            for ids, pieces, spans, length in zip(*arrays, lengths, strict=True)
        ]
        by_row = [self._cache.get(key) for key in keys]
        if new := [row for row, features in enumerate(by_row) if features is None]:
            fresh = self._features(token_ids[new], wordpiece_mask[new], offsets[new])
            for row, features in zip(new, fresh.half().cpu(), strict=True):
                by_row[row] = kept = features[: lengths[row]].clone()
                if self._room >= lengths[row]:
                    self._room -= lengths[row]
                    self._cache[keys[row]] = kept
        embedded = torch.zeros(*mask.shape, self.get_output_dim(), device=mask.device)
        # Under a CPU's autocast, `cat` refuses float16.
        embedded[mask] = torch.cat([r.float() for r in by_row if r is not None]).to(mask.device)
        return embedded

    def _features(self, ids: Tensor, mask: Tensor, offsets: Tensor) -> Tensor:
        return token_means(self._piece_states(ids, mask), offsets)

    def _fixed_layers(self) -> list[int]:
        return self._layers

    def _piece_states(self, ids: Tensor, mask: Tensor) -> Tensor:
        """(batch, pieces, dim): the mean of the fixed layers."""
        return self._by_windows(self._fixed_states, ids, mask)

    def _fixed_states(self, ids: Tensor, mask: Tensor) -> Tensor:
        layers, passes = self._fixed_layers(), _passes.get()
        key = (self._name, max(layers), ids.shape, (ids * mask).cpu().numpy().tobytes())
        if not (states := passes and passes.pop(key, None)):
            with self._precision(ids.device):
                model = self._hidden[0].to(ids.device)
                states = model(ids, mask, output_hidden_states=True).hidden_states
            if passes is not None:
                passes[key] = states
        return torch.stack([states[layer] for layer in layers]).mean(0)

    def _by_windows(
        self, read: Callable[[Tensor, Tensor], Tensor], inputs: Tensor, mask: Tensor
    ) -> Tensor:
        """The states (batch, pieces, dim) that ``read`` gives, window by window.

        Rows of like length go together: one web address would else pad a batch of short sentences.
        """
        sizes = mask.sum(1).tolist()
        states = torch.zeros(len(sizes), max(sizes), self.get_output_dim(), device=mask.device)
        for rows in group_by_size(sizes, budget_on(mask.device, _PIECES_AT_ONCE)):
            width = sizes[rows[-1]]
            windows = (part[rows, :width].split(self._window, 1) for part in (inputs, mask))
            states[rows, :width] = torch.cat(list(map(read, *windows)), 1).float()
        return states


@contextmanager
def one_pass() -> Iterator[None]:
    """Let a second embedder take over the pass that a first has made over the same sentences.

    Both must have the same transformer, and the same highest layer that stays fixed.
    """
    token = _passes.set({})
    try:
        yield
    finally:
        _passes.reset(token)


def token_means(pieces: Tensor, offsets: Tensor) -> Tensor:
    """From states (batch, pieces, dim) and each token's first and last piece, return its mean."""
    positions = torch.arange(pieces.size(1), device=pieces.device)
    within = (offsets[..., :1] <= positions) & (positions <= offsets[..., 1:])
    return (within / within.sum(-1, keepdim=True).clamp(min=1)) @ pieces


def fetch_transformer(name: str, layers: Sequence[int]) -> Any:
    """Return a frozen transformer without what is above these ``layers`` (from 1).

    Each caller may change its own, but all share the memory of the weights.
    """
    whole = _fetch(name)
    count = whole.config.num_hidden_layers
    if not layers or not 0 < min(layers) <= max(layers) <= count:
        raise ConfigurationError(f"`layers` must be among 1 to {count}, for {name}")
    shared = {id(w): torch.nn.Parameter(w.data, requires_grad=False) for w in whole.parameters()}
    model = deepcopy(whole, shared).eval()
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
