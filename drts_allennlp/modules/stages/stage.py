"""The interface of a decoder stage, and the types that all stages share."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import torch
from allennlp.common import Lazy, Registrable
from allennlp.data import Vocabulary
from torch import Tensor

from drts_allennlp.grammar import Stages
from drts_allennlp.meaning import Box
from drts_allennlp.modules.alignment import Alignment
from drts_allennlp.modules.attention import DecoderAttention
from drts_allennlp.modules.copying import Copying
from drts_allennlp.modules.encoding.encoder import Encoding
from drts_allennlp.modules.search import Search
from drts_allennlp.modules.tensors import pad
from drts_allennlp.modules.wiring import Wiring


@dataclass(frozen=True, slots=True)
class Parts:
    """The settings and modules that all stages of a model share.

    Attributes:
        vocab: The vocabulary.
        encoding_dim: The size of the encoder's states.
        attends_sentences: Whether the sentences are attended to, as well as the words.
        attention: Builds a stage's attention.
        alignment: How the alignment of boxes to sentences is used.
        copying: Which relations can be copied.
        dropout: The rate of dropout.
        wiring: How the paper's stages are connected.
        shared: Modules that one stage builds and the other stages reuse, by name.
        reads_syntax: Whether the passages come with their syntax.
    """

    vocab: Vocabulary
    encoding_dim: int
    attends_sentences: bool
    attention: Lazy[DecoderAttention]
    alignment: Alignment
    copying: Copying
    dropout: float
    wiring: Wiring = field(default_factory=Wiring)
    shared: dict[str, Any] = field(default_factory=dict)
    reads_syntax: bool = False


@dataclass(frozen=True, slots=True)
class Nodes:
    """A vector and a sentence index for each box or atom that a stage passes to the next stage."""

    states: Tensor  # (batch, nodes, dim)
    sentences: Tensor  # (batch, nodes): the sentence that each is aligned to


@dataclass(frozen=True, slots=True)
class WholeTree:
    """The output of a stage that decodes a whole tree at once, instead of a layer of `Stages`.

    Attributes:
        tree: A well-formed tree.
        likelihoods: For each kind of decision, the probabilities of the choices that were made.
    """

    tree: Box
    likelihoods: tuple[Sequence[float], ...]


@dataclass(frozen=True, slots=True)
class Loss:
    """The loss of a stage.

    ``total`` is the negative log-likelihood, summed over ``actions`` actions. ``extra`` is an
    additional term that is already a mean.
    """

    total: Tensor
    actions: int
    extra: Tensor | float = 0.0


def node_steps(
    spans: Sequence[Sequence[tuple[int, int]]], lengths: Sequence[int], device: torch.device
) -> tuple[Tensor, Tensor]:
    """Return each node's first step, and the step after its last, as tensors (batch, nodes).

    ``spans`` has the first and last step of each node, and ``lengths`` has the number of steps in
    each row. The results are clamped so that they never point into a row's padding.
    """
    rows = zip(spans, lengths, strict=True)
    after = [[min(end + 1, length - 1) for _, end in row] for row, length in rows]
    return pad([[start for start, _ in row] for row in spans], device), pad(after, device)


def with_likelihoods(extended: Stages, before: Stages, likelihoods: Sequence[float]) -> Stages:
    """Return the tree ``extended`` with one more stage's action probabilities recorded.

    ``before`` is the tree before that stage, and supplies the probabilities of the earlier stages.
    ``likelihoods`` has the probability of each action of the new stage.
    """
    return replace(extended, likelihoods=(*before.likelihoods, likelihoods))


class Stage(torch.nn.Module, Registrable):
    """One stage of the decoder, which predicts one layer of each tree of a batch.

    The layers are the skeleton (boxes and scopes), the relations in each box, and their arguments.
    A subclass's constructor receives ``parts``, and ``parent_dim``: the size of the previous
    stage's node vectors.
    """

    searches = True  # whether `decode` uses its search

    def get_output_dim(self) -> int:
        """Return the size of the node vectors that are passed to the next stage."""
        raise NotImplementedError

    def used_parts(self) -> set[str]:
        """Return the config keys of the optional model components that this stage uses.

        The default is ``alignment``, ``attention``, ``copy`` and ``sentence_encoder``. The model
        warns if its config sets a component that no stage uses.
        """
        return {"alignment", "attention", "copy", "sentence_encoder"}

    def gold_for_next_stage(self, gold: Stages) -> Stages:
        """Return the gold tree without the details of this layer that this stage cannot predict.

        The next stage is trained on the result, so it cannot learn to rely on information that is
        missing in decoding.
        """
        return gold

    def teach(
        self, encoding: Encoding, parents: Nodes, gold: Sequence[Stages]
    ) -> tuple[Loss, Nodes]:
        """Run with teacher forcing, and return the loss and the gold nodes for the next stage.

        ``parents`` are the nodes of the previous stage, and ``gold`` has each passage's gold tree.
        """
        raise NotImplementedError

    def decode(
        self, encoding: Encoding, parents: Nodes, trees: Sequence[Stages], search: Search
    ) -> tuple[list[Stages] | list[WholeTree], Nodes]:
        """Predict this stage's layer of each tree with ``search``.

        Return the extended trees, and the vectors of their new nodes for the next stage.
        ``parents`` are the nodes of the previous stage. The last stage may instead return a
        `WholeTree` for each passage.
        """
        raise NotImplementedError
