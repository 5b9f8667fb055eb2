"""What a stage of the decoder is, whatever network it uses."""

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
    """What the stages of one model have in common.

    Attributes:
        vocab: The vocabulary.
        encoding_dim: The size of the encoder's states.
        attends_sentences: Whether the sentences are attended to, as well as the words.
        attention: Builds a stage's attention.
        alignment: What is done with the sentence of a box.
        copying: Which relations can be copied.
        dropout: The rate of dropout.
        wiring: How the paper's stages are connected.
        shared: Modules that one stage has built for all, by name.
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
    """The boxes or atoms that one stage has decoded, as the next stage sees them."""

    states: Tensor  # (batch, nodes, dim)
    sentences: Tensor  # (batch, nodes): the sentence that each is aligned to


@dataclass(frozen=True, slots=True)
class WholeTree:
    """What a stage gives that writes a tree at once, in place of a layer of its `Stages`.

    Attributes:
        tree: A well-formed tree.
        likelihoods: For each kind of choice, the probability of each that was made.
    """

    tree: Box
    likelihoods: tuple[Sequence[float], ...]


@dataclass(frozen=True, slots=True)
class Loss:
    """Negative log-likelihood, summed over ``actions`` actions, and any term that is a mean."""

    total: Tensor
    actions: int
    extra: Tensor | float = 0.0


def node_steps(
    spans: Sequence[Sequence[tuple[int, int]]], lengths: Sequence[int], device: torch.device
) -> tuple[Tensor, Tensor]:
    """Return each node's first step, and the step after its last, as tensors (batch, nodes).

    ``spans`` has the first and last step of each node, and ``lengths`` the steps of each row. No
    result lies in a row's padding.
    """
    rows = zip(spans, lengths, strict=True)
    after = [[min(end + 1, length - 1) for _, end in row] for row, length in rows]
    return pad([[start for start, _ in row] for row in spans], device), pad(after, device)


def with_likelihoods(extended: Stages, before: Stages, likelihoods: Sequence[float]) -> Stages:
    """Return ``extended`` with the likelihoods of its new stage after those that ``before`` had."""
    return replace(extended, likelihoods=(*before.likelihoods, likelihoods))


class Stage(torch.nn.Module, Registrable):
    """One stage of the decoder, which adds its layer to each tree of a batch.

    A subclass is given ``parts``, and ``parent_dim``: the size of the nodes of the stage before.
    """

    searches = True  # whether `decode` uses its search

    def get_output_dim(self) -> int:
        """Return the size of the nodes that the next stage gets."""
        raise NotImplementedError

    def used_parts(self) -> set[str]:
        """Return the keys of the model's optional parts that this stage uses: by default, all.

        The model warns of a part that its config names, and that no stage uses.
        """
        return {"alignment", "attention", "copy", "sentence_encoder"}

    def gold_for_next_stage(self, gold: Stages) -> Stages:
        """Return the gold tree without anything of this layer that this stage does not predict.

        The next stage is trained on the result, so it cannot learn to rely on what it will not get
        in decoding.
        """
        return gold

    def teach(
        self, encoding: Encoding, parents: Nodes, gold: Sequence[Stages]
    ) -> tuple[Loss, Nodes]:
        """Run with teacher forcing, and return the loss and the gold's nodes for the next stage.

        ``parents`` are the nodes of the stage before, and ``gold`` has each passage's stages.
        """
        raise NotImplementedError

    def decode(
        self, encoding: Encoding, parents: Nodes, trees: Sequence[Stages], search: Search
    ) -> tuple[list[Stages] | list[WholeTree], Nodes]:
        """Return ``trees`` with the layer that ``search`` finds, and that layer's nodes.

        The last stage may return each `WholeTree` instead.
        """
        raise NotImplementedError
