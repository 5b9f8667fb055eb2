"""Sentence representations (section 3.1 of the paper)."""

from typing import Optional

import torch
from allennlp.common import Registrable
from allennlp.modules import Seq2SeqEncoder
from torch import Tensor

from drts_allennlp.modules.encoding.bilstm import BiLstm


class SentenceEncoder(torch.nn.Module, Registrable):
    """Computes the sentence vectors that the decoder attends to.

    The input is the *shallow* vector of each sentence: the word encoder's states at the sentence's
    boundaries. The output has the same dimension, which the model passes as ``encoding_dim`` to a
    constructor that has this parameter.

    Attributes:
        attended: Whether the decoder attends to the sentence vectors as well as to the words.
    """

    default_implementation = "none"
    attended = True

    def forward(self, shallow: Tensor, mask: Tensor) -> Tensor:
        """Return a vector for each sentence. By default, this is the input unchanged.

        ``shallow`` (batch, sentences, dim) has the word encoder's states at each sentence's
        boundaries, and ``mask`` (batch, sentences) is false for padding.
        """
        return shallow


@SentenceEncoder.register("none")
class NoSentences(SentenceEncoder):
    """Turns off attention to sentences, so that the decoder attends only to words."""

    attended = False


@SentenceEncoder.register("shallow")
class ShallowSentences(SentenceEncoder):
    """Represents a sentence by the word encoder's states at the sentence's boundaries.

    The forward state at the right boundary is concatenated with the backward state at the left.
    """


@SentenceEncoder.register("deep")
class DeepSentences(SentenceEncoder):
    """Contextualises the sentence vectors with an ``encoder``, by default a one-layer BiLSTM."""

    def __init__(self, encoding_dim: int, encoder: Optional[Seq2SeqEncoder] = None) -> None:
        super().__init__()
        self._encoder = encoder or BiLstm(encoding_dim, (encoding_dim + 1) // 2)

    def forward(self, shallow: Tensor, mask: Tensor) -> Tensor:
        """Run the encoder over the sentence vectors ``shallow``, keeping their dimension."""
        # Two directions give one dimension too many if the size is odd.
        return self._encoder(shallow, mask)[..., : shallow.size(-1)]
