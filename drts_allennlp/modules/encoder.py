"""Encodes passages as words and sentences (section 3.1 of the paper)."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from allennlp.data import TextFieldTensors
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from torch import Tensor

from drts_allennlp.modules.dropout import Dropout
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.sentence_encoders import SentenceEncoder
from drts_allennlp.modules.tensors import keep_rows, pad, pick

_START, _SEPARATOR, _END, _FIRST_TOKEN = range(4)


@dataclass(frozen=True, slots=True)
class Memory:
    states: Tensor  # (batch, length, dim)
    mask: Tensor  # (batch, length)


@dataclass(frozen=True, slots=True)
class Encoding:
    passages: list[Passage]
    words: Memory  # <d>, the words with a <sep> between sentences, </d>
    sentences: Memory
    summary: Tensor  # (batch, 1, dim)


class PassageEncoder(torch.nn.Module):
    def __init__(
        self,
        embedder: TextFieldEmbedder,
        word_encoder: Seq2SeqEncoder,
        sentence_encoder: SentenceEncoder,
        dropout: float,
    ) -> None:
        super().__init__()
        self.embedder = embedder
        self.projection = torch.nn.Linear(embedder.get_output_dim(), word_encoder.get_input_dim())
        self.boundaries = torch.nn.Parameter(torch.zeros(3, word_encoder.get_input_dim()).normal_())
        self.word_encoder = word_encoder
        self.sentence_encoder = sentence_encoder
        self._dropout = Dropout(dropout)

    def forward(self, tokens: TextFieldTensors, passages: Sequence[Passage]) -> Encoding:
        rows = [p.row + number for p in passages for number in range(len(p.lemmas))]
        width = max(len(sentence) for passage in passages for sentence in passage.lemmas)
        embedded = self.embedder(keep_rows(tokens, rows))[:, :width]  # (sentences, tokens, dim)
        device = embedded.device
        layout = pad(_layout(passages, width), device, -1)  # (batch, words)
        mask = layout >= 0
        inputs = torch.tanh(self.projection(self._dropout(embedded))).flatten(0, 1)
        inputs = torch.nn.functional.embedding(
            layout.clamp(min=0), torch.cat([self.boundaries, inputs])
        )
        words = self._dropout(self.word_encoder(inputs, mask))

        boundaries = [passage.boundaries for passage in passages]
        left = pad([found[:-1] for found in boundaries], device)
        right = pad([found[1:] for found in boundaries], device)
        sentences = self.sentence_encoder(_span(words, left, right), right > 0)
        summary = _span(words, left[:, :1], right.amax(1, keepdim=True))
        return Encoding(list(passages), Memory(words, mask), Memory(sentences, right > 0), summary)


def _layout(passages: Sequence[Passage], width: int) -> list[list[int]]:
    """For each passage, the row of each input in a table of the boundaries and then all tokens."""
    rows, first = [], _FIRST_TOKEN
    for passage in passages:
        row = [_START]
        for sentence in passage.lemmas:
            row += (*range(first, first + len(sentence)), _SEPARATOR)
            first += width
        rows.append([*row[:-1], _END])
    return rows


def _span(words: Tensor, left: Tensor, right: Tensor) -> Tensor:
    """The forward half of the states at ``right``, with the backward half of those at ``left``."""
    half = words.size(-1) // 2
    return torch.cat([pick(words, right)[..., :half], pick(words, left)[..., half:]], -1)
