"""Coreference features from a frozen transformer, for mentions and for pairs of mentions."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain

import torch
from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError
from torch import Tensor

from drts_allennlp.coreference.excerpts import Excerpt
from drts_allennlp.english.lists import any_of
from drts_allennlp.english.verbs import CLITICS
from drts_allennlp.hub import fetch
from drts_allennlp.modules.encoding.frozen_transformer import fetch_transformer
from drts_allennlp.modules.encoding.transformer_layers import embed, is_like_bert, run_layer
from drts_allennlp.modules.tensors import group_by_size, pad

_ATTACHED = re.compile(rf"[.,;:!?%)\]”]+|{any_of(CLITICS)}")  # No space stands before these.
_OPENING = ("(", "[", "“", "$")
_MOST_PIECES, _CACHED_WORDS = 6, 20_000  # of a word
_SPARE_POSITIONS = 4  # the two that RoBERTa reserves, and its marks of the start and the end
_PIECES_AT_ONCE = 1200
_FLOOR = 1e-3  # below which attention counts as none


class TransformerCues(torch.nn.Module, FromParams):
    """Computes mention states, and the attention between an anaphor and each of its candidates.

    Some attention heads of a pretrained transformer attend from a pronoun to its antecedent. The
    transformer is not a submodule, so it is not saved in archives, and a parser that uses the same
    transformer shares its weights.

    Args:
        model_name: The transformer's name at Hugging Face, or its folder.
        layers: The layers (from 1) whose mean is a mention's state.
        attention_layers: The layers whose attention weights are used as features.
        bfloat16_training: Whether the transformer multiplies in bfloat16 while the ranker trains.
    """

    def __init__(
        self,
        model_name: str,
        layers: list[int],
        attention_layers: list[int],
        bfloat16_training: bool = False,
    ) -> None:
        from transformers import AutoTokenizer

        super().__init__()
        model = fetch_transformer(model_name, [*layers, *attention_layers])
        if not is_like_bert(model):
            raise ConfigurationError(f"a ranker needs an encoder like BERT, not {model_name}")
        self._hidden, self._tokenizer = (model,), fetch(AutoTokenizer, model_name)
        self._layers, self._attention_layers = layers, attention_layers
        self._max_pieces = model.config.max_position_embeddings - _SPARE_POSITIONS
        self._pieces = lru_cache(_CACHED_WORDS)(self._split)
        self._bfloat16_training = bfloat16_training
        self._cache: dict[int, tuple[Excerpt, Tensor, Tensor]] = {}  # by identity, for training
        self.state_dim = model.config.hidden_size
        self.pair_dim = 2 * len(attention_layers) * model.config.num_attention_heads

    def forward(self, excerpts: Sequence[Excerpt], device: torch.device) -> tuple[Tensor, Tensor]:
        """Return the states (mentions, `state_dim`) and the attention (pairs, `pair_dim`)."""
        if not self.training:
            states, attention = zip(*self._read(excerpts, device), strict=True)
            return torch.cat(states), torch.cat(attention)
        new = [excerpt for excerpt in excerpts if id(excerpt) not in self._cache]
        with torch.autocast(device.type, torch.bfloat16, self._bfloat16_training):
            for excerpt, (cues, pairs) in zip(new, self._read(new, device), strict=True):
                self._cache[id(excerpt)] = excerpt, cues.half().cpu(), pairs.half().cpu()
        _, states, attention = zip(*(self._cache[id(e)] for e in excerpts), strict=True)
        return torch.cat(states).to(device).float(), torch.cat(attention).to(device).float()

    def _split(self, word: str) -> list[int]:
        pieces = self._tokenizer.encode(word[:40], add_special_tokens=False)[:_MOST_PIECES]
        return pieces or [self._tokenizer.unk_token_id]

    @torch.no_grad()
    def _read(
        self, excerpts: Sequence[Excerpt], device: torch.device
    ) -> list[tuple[Tensor, Tensor]]:
        inputs = [self._inputs(excerpt.words) for excerpt in excerpts]
        model, results = self._hidden[0].to(device), {}
        for group in group_by_size([len(ids) for ids, _ in inputs], _PIECES_AT_ONCE):
            sizes = [len(inputs[number][0]) for number in group]
            ids = torch.tensor([piece for n in group for piece in inputs[n][0]], device=device)
            layers, attention = [embed(model, ids, sizes)], {}
            for depth, layer in enumerate(model.encoder.layer, 1):
                states, attention[depth] = run_layer(layer, layers[-1], sizes)
                layers.append(states)
            means = torch.stack([layers[depth] for depth in self._layers]).float().mean(0)
            for row, (number, piece_states) in enumerate(
                zip(group, means.split(sizes), strict=True)
            ):
                heads = [attention[depth][row] for depth in self._attention_layers]
                results[number] = _pooled(excerpts[number], inputs[number][1], piece_states, heads)
        return [results[number] for number in range(len(excerpts))]

    def _inputs(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """Return the word-piece ids, and the index of each word's first piece.

        If the pieces do not fit in the transformer's window, long words lose their last pieces.
        """
        rows = [
            self._pieces(word if _ATTACHED.fullmatch(word) or before in _OPENING else " " + word)
            for before, word in zip((_OPENING[0], *words), words, strict=False)
        ]
        sizes = range(_MOST_PIECES, 0, -1)
        most = next(
            (n for n in sizes if sum(min(len(row), n) for row in rows) <= self._max_pieces), 1
        )
        ids = list(chain(*(row[:most] for row in rows)))[: self._max_pieces]
        starts = accumulate((min(len(row), most) for row in rows), initial=1)
        return self._tokenizer.build_inputs_with_special_tokens(ids), [
            min(s, len(ids) + 1) for s in starts
        ]


def _pooled(
    excerpt: Excerpt, starts: Sequence[int], states: Tensor, heads: Sequence[Tensor]
) -> tuple[Tensor, Tensor]:
    """Return an excerpt's mention states, and the attention features of its candidate pairs.

    ``states`` is (pieces, dim), and ``heads`` has each layer's attention (heads, pieces, pieces).
    """
    device = states.device
    bounds = pad([(starts[start], starts[end]) for start, end in excerpt.extents], device)
    places = torch.arange(len(states), device=device)
    within = ((bounds[:, :1] <= places) & (places < bounds[:, 1:])).float()  # (mentions, pieces)
    means = within / within.sum(1, keepdim=True).clamp(min=1)
    anaphors = bounds[[question.anaphor for question in excerpt.questions], 0]
    # (heads, questions, mentions): from the anaphor to the mention, and back
    outwards = torch.cat([layer[:, anaphors] for layer in heads]).float() @ within.T
    inwards = torch.cat([layer[:, :, anaphors] for layer in heads]).float().mT @ means.T
    pairs = [(n, c) for n, question in enumerate(excerpt.questions) for c in question.candidates]
    questions, candidates = pad(pairs, device).T
    attention = torch.cat([outwards, inwards])[:, questions, candidates]
    return (means @ states).float(), (attention.T.float() / _FLOOR).log1p() / 2
