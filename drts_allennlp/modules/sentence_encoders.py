"""Sentence representations (section 3.1 of the paper)."""

from typing import Optional

import torch
from allennlp.common import Registrable
from allennlp.modules import Seq2SeqEncoder
from torch import Tensor

from drts_allennlp.modules.encoding.bilstm import BiLstm


class SentenceEncoder(torch.nn.Module, Registrable):
    """Refines the shallow representations of a passage's sentences, and keeps their size."""

    default_implementation = "none"
    attended = True  # whether the decoder attends to sentences as well as to words

    def forward(self, shallow: Tensor, mask: Tensor) -> Tensor:
        """Return the representation of each sentence, given the shallow ones and their mask."""
        # (batch, sentences, dim), (batch, sentences) -> (batch, sentences, dim)
        return shallow


@SentenceEncoder.register("none")
class NoSentences(SentenceEncoder):
    """The decoder attends to words alone."""

    attended = False


@SentenceEncoder.register("shallow")
class ShallowSentences(SentenceEncoder):
    """The forward state at a sentence's right boundary, and the backward one at its left."""


@SentenceEncoder.register("deep")
class DeepSentences(SentenceEncoder):
    """An ``encoder`` over the shallow representations: by default a BiLSTM of one layer."""

    def __init__(self, encoding_dim: int, encoder: Optional[Seq2SeqEncoder] = None) -> None:
        super().__init__()
        self._encoder = encoder or BiLstm(encoding_dim, (encoding_dim + 1) // 2)

    def forward(self, shallow: Tensor, mask: Tensor) -> Tensor:
        """Return the encoder's states over the shallow representations."""
        # Two directions give one dimension too many if the size is odd.
        return self._encoder(shallow, mask)[..., : shallow.size(-1)]
