"""Stage 1: boxes and scopes, and the sentence of each box."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

import torch
from torch import Tensor

from drts_allennlp.grammar import SKELETON_ACTIONS, Budget, SkeletonTracker, Stages, skeleton_class
from drts_allennlp.grammar.stages import box_spans
from drts_allennlp.meaning import Drs
from drts_allennlp.meaning.building import BOX_TYPES
from drts_allennlp.modules.attention import match
from drts_allennlp.modules.encoding.encoder import Encoding
from drts_allennlp.modules.search import Search
from drts_allennlp.modules.stages.paper.lstm_stage import UNKNOWN, Context, LstmStage
from drts_allennlp.modules.stages.stage import Loss, Nodes, Parts, Stage
from drts_allennlp.modules.tensors import pad


@Stage.register("skeleton")
class SkeletonStage(LstmStage):
    """The paper's stage 1, which generates the skeleton of boxes and scopes.

    If the model's `Alignment` is supervised, the stage also aligns boxes to sentences. It takes the
    size arguments of `LstmStage`.
    """

    has_parents = False

    def __init__(
        self,
        parts: Parts,
        parent_dim: int,
        embedding_dim: int = 128,
        hidden_dim: int = 256,
        num_layers: int = 1,
    ) -> None:
        sizes = (parent_dim, embedding_dim, hidden_dim, num_layers)
        super().__init__(SKELETON_ACTIONS, skeleton_class, parts, *sizes)
        supervised = parts.alignment.supervised
        self.aligner = torch.nn.Linear(hidden_dim, parts.encoding_dim) if supervised else None

    def script(self, tree: Stages) -> list[tuple[Any, int]]:
        """Return the actions of the skeleton. Their parent is the text as a whole."""
        return [(action, 0) for action in tree.skeleton]

    def tracker(self, tree: Stages, budget: Budget) -> SkeletonTracker:
        """Return the initial grammar state, which says which skeleton actions may come next."""
        return SkeletonTracker.start(budget)

    def extend(self, tree: Stages, actions: Sequence[Any]) -> Stages:
        """Return a tree that has only the decoded skeleton."""
        return Stages(tuple(actions))

    def gold_for_next_stage(self, gold: Stages) -> Stages:
        """Return the gold tree without its boxes' tokens, which this stage does not predict."""
        return replace(gold, box_anchors=())

    def node_spans(self, tree: Stages) -> list[tuple[int, int]]:
        """Return the steps at which each box opens and closes."""
        return box_spans(tree.skeleton)

    def align(self, context: Context, states: Tensor, parents: Tensor) -> Tensor:
        """Return (batch, steps): the index of the likeliest sentence for each step to align to.

        If the model does not learn alignments, every step gets sentence 0.
        """
        if self.aligner is None:
            return super().align(context, states, parents)
        return match(self.aligner(states), context.encoding.sentences).argmax(-1)

    def teach(
        self, encoding: Encoding, parents: Nodes, gold: Sequence[Stages]
    ) -> tuple[Loss, Nodes]:
        """Return the loss, and the gold boxes as nodes.

        The loss includes an alignment term if alignment is supervised.
        """
        if self.aligner is None:
            return super().teach(encoding, parents, gold)
        context = self.context(encoding, parents, gold)
        steps = [_step_alignments(tree, self._parts.wiring.aligns_at_boxes) for tree in gold]
        sentences = pad(steps, parents.states.device, UNKNOWN)
        run = self.run(context, gold, sentences)
        scores = match(self.aligner(run.states), encoding.sentences).flatten(0, 1)
        # The mean of -log p. The paper's formula adds +log p, which training would drive down.
        extra = torch.nn.functional.cross_entropy(scores, sentences.flatten(), ignore_index=UNKNOWN)
        return replace(self.loss(context, run), extra=extra), self.nodes(run, gold)

    def decode(
        self, encoding: Encoding, parents: Nodes, trees: Sequence[Stages], search: Search
    ) -> tuple[list[Stages], Nodes]:
        """Return each passage's skeleton with the sentence of each box, and the boxes as nodes."""
        trees, nodes = super().decode(encoding, parents, trees, search)
        aligned = []
        for tree, row in zip(trees, nodes.sentences.tolist(), strict=True):
            kinds = [action for action in tree.skeleton if action in BOX_TYPES]
            aligned_kinds = (Drs.kind,) if self._parts.wiring.aligns_at_boxes else BOX_TYPES
            pairs = zip(kinds, row, strict=False)
            sentences = [n if self.aligner and kind in aligned_kinds else None for kind, n in pairs]
            aligned.append(replace(tree, alignments=tuple(sentences)))
        return aligned, nodes


def _step_alignments(tree: Stages, only_boxes: bool) -> list[int]:
    """Return the gold sentence of each skeleton step: that of the most recently opened box.

    With ``only_boxes``, only a step that opens a DRS has a sentence, and the rest are unknown.
    """
    opened = accumulate(action in BOX_TYPES for action in tree.skeleton)
    return [
        UNKNOWN if only_boxes and action != Drs.kind else tree.alignments[count - 1] or 0
        for action, count in zip(tree.skeleton, opened, strict=True)
    ]
