"""What a stage of the decoder is, whatever network it uses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch
from allennlp.common import Lazy, Registrable
from allennlp.data import Vocabulary
from torch import Tensor

from drts_allennlp.aliases import method_alias
from drts_allennlp.grammar import Stages
from drts_allennlp.modules.alignment import Alignment
from drts_allennlp.modules.attention import DecoderAttention
from drts_allennlp.modules.copying import Copying
from drts_allennlp.modules.encoding.encoder import Encoding
from drts_allennlp.modules.search import Search
from drts_allennlp.modules.tensors import pad


@dataclass(frozen=True, slots=True)
class Parts:
    """What the stages of one model have in common."""

    vocab: Vocabulary
    encoding_dim: int
    attends_sentences: bool
    attention: Lazy[DecoderAttention]
    alignment: Alignment
    copying: Copying
    dropout: float


@dataclass(frozen=True, slots=True)
class Nodes:
    """The boxes or atoms that one stage hands to the next."""

    states: Tensor  # (batch, nodes, dim)
    sentences: Tensor  # (batch, nodes): the sentence that each is aligned to


@dataclass(frozen=True, slots=True)
class Loss:
    """Negative log-likelihood, summed over ``actions`` actions, and any term that is a mean."""

    total: Tensor
    actions: int
    extra: Tensor | float = 0.0


def node_steps(
    spans: Sequence[Sequence[tuple[int, int]]], lengths: Sequence[int], device: torch.device
) -> tuple[Tensor, Tensor]:
    """Each node's first step, and the step after its last. No step lies in a row's padding."""
    rows = zip(spans, lengths, strict=True)
    after = [[min(end + 1, length - 1) for _, end in row] for row, length in rows]
    return pad([[start for start, _ in row] for row in spans], device), pad(after, device)


def with_likelihoods(extended: Stages, before: Stages, likelihoods: Sequence[float]) -> Stages:
    """A tree with one more stage, and with the likelihoods of all its stages so far."""
    return replace(extended, likelihoods=(*before.likelihoods, likelihoods))


@method_alias("handed_on", "gold_for_next_stage")
class Stage(torch.nn.Module, Registrable):
    """Adds one layer to each tree of a batch. It is given ``parts`` and ``parent_dim``."""

    def get_output_dim(self) -> int:
        """The size of the nodes that it hands on."""
        raise NotImplementedError

    def used_parts(self) -> set[str]:
        """Return the keys of the model's optional parts that this stage uses: by default, all.

        The model warns of a part that its config names, and that no stage uses.
        """
        return {"alignment", "attention", "copy", "sentence_encoder"}

    def gold_for_next_stage(self, gold: Stages) -> Stages:
        """A gold tree without what this stage does not decode, which no later one may lean on."""
        return gold

    def teach(
        self, encoding: Encoding, parents: Nodes, gold: Sequence[Stages]
    ) -> tuple[Loss, Nodes]:
        raise NotImplementedError

    def decode(
        self, encoding: Encoding, parents: Nodes, trees: Sequence[Stages], search: Search
    ) -> tuple[list[Stages], Nodes]:
        raise NotImplementedError
