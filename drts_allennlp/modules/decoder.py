"""Runs the decoder's stages in turn, conditioning each on the previous stage's nodes."""

from collections.abc import Sequence
from typing import Any

import torch
from allennlp.common import Lazy
from torch import Tensor

from drts_allennlp.grammar import Stages
from drts_allennlp.modules.encoding.encoder import Encoding
from drts_allennlp.modules.search import Search
from drts_allennlp.modules.stages import Nodes, Parts, Stage, WholeTree


class Decoder(torch.nn.ModuleList):
    """The sequence of a model's decoder stages.

    Each stage is built with the shared ``parts``, and reads the output of the previous stage.
    """

    def __init__(self, stages: Sequence[Lazy[Stage]], parts: Parts) -> None:
        super().__init__()
        parent_dim = parts.encoding_dim
        for stage in stages:
            self.append(stage.construct(parts=parts, parent_dim=parent_dim))
            parent_dim = self._stages[-1].get_output_dim()

    @property
    def _stages(self) -> list[Stage]:
        return [stage for stage in self if isinstance(stage, Stage)]

    def used_parts(self) -> set[str]:
        """Return the config keys of the optional components, such as ``copy``, that stages use."""
        keys = {key for stage in self._stages for key in stage.used_parts()}
        return keys | {"search" for stage in self._stages if stage.searches}

    def loss(self, encoding: Encoding, gold: Sequence[Stages]) -> Tensor:
        """Return the mean negative log-likelihood of all gold actions (Eq. 5).

        Any extra loss terms of the stages are added to the mean.
        """
        nodes, losses = _root(encoding), []
        for stage in self._stages:
            loss, nodes = stage.teach(encoding, nodes, gold)
            losses.append(loss)
            gold = list(map(stage.gold_for_next_stage, gold))
        total = torch.stack([loss.total for loss in losses]).sum()
        return total / sum(loss.actions for loss in losses) + sum(loss.extra for loss in losses)

    def decode(self, encoding: Encoding, search: Search) -> list[Stages] | list[WholeTree]:
        """Decode each encoded passage with ``search``, running the stages in turn.

        The result for a passage is the output of all stages, or a whole tree if the last stage
        builds the tree itself.
        """
        trees: Any = [Stages()] * len(encoding.passages)
        nodes = _root(encoding)
        for stage in self._stages:
            trees, nodes = stage.decode(encoding, nodes, trees, search)
        return trees


def _root(encoding: Encoding) -> Nodes:
    return Nodes(encoding.summary, torch.zeros_like(encoding.summary[..., 0], dtype=torch.long))
