"""Encodes passages as words and sentences (section 3.1 of the paper)."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import torch
from allennlp.data import TextFieldTensors
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from torch import Tensor

from drts_allennlp.modules.detours import Detour
from drts_allennlp.modules.dropout import Dropout
from drts_allennlp.modules.encoding.feature_sum import FeatureSum
from drts_allennlp.modules.encoding.syntax_features import (
    TOKEN_FEATURES,
    TokenPairs,
    token_features,
)
from drts_allennlp.modules.encoding.transformer_layers import SharedStates
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.sentence_encoders import SentenceEncoder
from drts_allennlp.modules.tensors import keep_rows, pad, pick

_START, _SEPARATOR, _END, _FIRST_TOKEN = range(4)
_SYNTAX_DROPOUT = 0.1
_AVERAGES = "averages_states"  # a flag saved with the weights if the encoder is not bidirectional


@dataclass(frozen=True, slots=True)
class Memory:
    """Encoder states that a decoder can attend to, with a mask that is false for padding."""

    states: Tensor  # (batch, length, dim)
    mask: Tensor  # (batch, length)


@dataclass(frozen=True, slots=True)
class Encoding:
    """A batch of encoded passages, each with word states, sentence states and a summary vector."""

    passages: list[Passage]
    words: Memory  # <d>, the words with a <sep> between sentences, </d>
    sentences: Memory
    summary: Tensor  # (batch, 1, dim)
    detour: Detour | None = None  # sees each decision of the decoder, for alternatives
    pairs: TokenPairs | None = None  # the syntactic relation between each pair of words


class PassageEncoder(torch.nn.Module):
    """Embeds the tokens of each passage, and encodes the passage as one sequence.

    Args:
        embedder: Gives each token a vector.
        word_encoder: Any `Seq2SeqEncoder`. With a bidirectional encoder, a sentence is represented
            by the states at its boundaries, as in the paper. Otherwise a sentence is represented by
            the mean of its states.
        sentence_encoder: Refines the sentence representations.
        dropout: The rate of dropout.
        reads_syntax: Whether features from the passage's ``syntax`` are added to each token's
            input.
    """

    def __init__(
        self,
        embedder: TextFieldEmbedder,
        word_encoder: Seq2SeqEncoder,
        sentence_encoder: SentenceEncoder,
        dropout: float,
        reads_syntax: bool = False,
    ) -> None:
        super().__init__()
        self.embedder = embedder
        self.projection = torch.nn.Linear(embedder.get_output_dim(), word_encoder.get_input_dim())
        self.boundaries = torch.nn.Parameter(
            torch.zeros(_FIRST_TOKEN, word_encoder.get_input_dim()).normal_()
        )
        self.word_encoder = word_encoder
        self.sentence_encoder = sentence_encoder
        self._dropout = Dropout(dropout)
        size = word_encoder.get_input_dim()
        self.syntax = FeatureSum(TOKEN_FEATURES, size, _SYNTAX_DROPOUT) if reads_syntax else None
        if not _has_two_directions(word_encoder):
            self.register_buffer(_AVERAGES, torch.tensor(True))

    def forward(
        self,
        tokens: TextFieldTensors,
        passages: Sequence[Passage],
        shared: SharedStates | None = None,
    ) -> Encoding:
        """Return the encoding of ``passages``, given the ``tokens`` of their whole batch.

        Encoders that are given the same ``shared`` cache run a pretrained transformer only once
        between them.
        """
        rows = [p.row + number for p in passages for number in range(len(p.lemmas))]
        width = max(len(sentence) for passage in passages for sentence in passage.lemmas)
        extras = {} if shared is None else {"shared": shared}
        embedded = self.embedder(keep_rows(tokens, rows), **extras)[:, :width]  # (rows, width, dim)
        device = embedded.device
        layout = pad(_layout(passages, width), device, -1)  # (batch, words)
        mask = layout >= 0
        inputs, pairs = self.projection(self._dropout(embedded)), None
        if self.syntax:
            inputs = inputs + self.syntax(token_features(passages, width).to(device))
        if all(passage.syntax for passage in passages):
            pairs = TokenPairs(passages, device)
        inputs = torch.nn.functional.embedding(
            layout.clamp(min=0), torch.cat([self.boundaries, torch.tanh(inputs).flatten(0, 1)])
        )
        words = self._dropout(self.word_encoder(inputs, mask))

        boundaries = [passage.boundaries for passage in passages]
        left = pad([positions[:-1] for positions in boundaries], device)
        right = pad([positions[1:] for positions in boundaries], device)
        span = _mean_state if getattr(self, _AVERAGES, False) else _boundary_states
        sentences = self.sentence_encoder(span(words, left, right), right > 0)
        summary = span(words, left[:, :1], right.amax(1, keepdim=True))
        memories = Memory(words, mask), Memory(sentences, right > 0)
        return Encoding(list(passages), *memories, summary, pairs=pairs)

    def _load_from_state_dict(self, state_dict: Any, prefix: str, *rest: Any) -> None:
        """Load the weights, treating a missing ``averages_states`` flag as false.

        Weights of format version 1 lack the flag, and were trained with boundary states.
        """
        if hasattr(self, _AVERAGES):
            state_dict.setdefault(prefix + _AVERAGES, torch.tensor(False))
        super()._load_from_state_dict(state_dict, prefix, *rest)


def _has_two_directions(encoder: Seq2SeqEncoder) -> bool:
    """Whether one half of each state was read forwards, and the other backwards."""
    with suppress(NotImplementedError):
        return encoder.is_bidirectional() and encoder.get_output_dim() % 2 == 0
    return False


def _layout(passages: Sequence[Passage], width: int) -> list[list[int]]:
    """Return each passage's input sequence as indices into a table of vectors.

    The table holds the vectors of the start, separator and end markers, and then ``width`` token
    vectors for each sentence.
    """
    rows, first = [], _FIRST_TOKEN
    for passage in passages:
        row = [_START]
        for sentence in passage.lemmas:
            row += (*range(first, first + len(sentence)), _SEPARATOR)
            first += width
        rows.append([*row[:-1], _END])
    return rows


def _mean_state(words: Tensor, left: Tensor, right: Tensor) -> Tensor:
    """Return the mean of the states from ``left`` (exclusive) to ``right`` (inclusive)."""
    sums = words.float().cumsum(1)
    return (pick(sums, right) - pick(sums, left)) / (right - left).clamp(min=1)[..., None]


def _boundary_states(words: Tensor, left: Tensor, right: Tensor) -> Tensor:
    """Concatenate the forward states at ``right`` with the backward states at ``left``."""
    half = words.size(-1) // 2
    return torch.cat([pick(words, right)[..., :half], pick(words, left)[..., half:]], -1)
