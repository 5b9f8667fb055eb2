"""Stages that follow the paper to the letter where ours depart from it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import torch
from torch import Tensor

from drts_allennlp.grammar import (
    SKELETON_ACTIONS,
    Budget,
    RelationTracker,
    Stages,
    Tracker,
    skeleton_class,
)
from drts_allennlp.grammar.stages import labelled
from drts_allennlp.grammar.variables import EndedVariableTracker, VariableTracker
from drts_allennlp.meaning import Variable
from drts_allennlp.meaning.tree import PROPOSITION, SEGMENT
from drts_allennlp.modules.encoding.encoder import Encoding
from drts_allennlp.modules.stages.paper.lstm_stage import Context, LstmStage
from drts_allennlp.modules.stages.paper.relations import RelationStage
from drts_allennlp.modules.stages.paper.skeleton import SkeletonStage
from drts_allennlp.modules.stages.paper.variables import VariableStage
from drts_allennlp.modules.stages.stage import Loss, Nodes, Parts, Stage

_MOST_LABELS = 40  # of each sort


@Stage.register("printed_alignment_loss")
class PrintedAlignmentLoss(SkeletonStage):
    """Adds the log-likelihood of the alignments to the loss, as section 4.1 has it."""

    def teach(
        self, encoding: Encoding, parents: Nodes, gold: Sequence[Stages]
    ) -> tuple[Loss, Nodes]:
        loss, nodes = super().teach(encoding, parents, gold)
        return replace(loss, extra=-loss.extra), nodes


@Stage.register("printed_labels")
class PrintedLabels(SkeletonStage):
    """Each numbered label, such as ``K2``, is an action of its own, as in Figure 4."""

    def __init__(
        self, parts: Parts, parent_dim: int, embedding_dim: int, hidden_dim: int, num_layers: int
    ) -> None:
        sizes = (parent_dim, embedding_dim, hidden_dim, num_layers)
        super().__init__(parts, *sizes)
        sorts = (PROPOSITION, SEGMENT)
        labels = [Variable(sort, n) for sort in sorts for n in range(1, 1 + _MOST_LABELS)]
        actions = [*(action for action in SKELETON_ACTIONS if action not in sorts), *labels]
        aligner = self.aligner
        LstmStage.__init__(self, actions, lambda a: skeleton_class(_unnumbered(a)), parts, *sizes)
        self.aligner = aligner

    def script(self, tree: Stages) -> list[tuple[Any, int]]:
        return [(action, 0) for action in labelled(tree.skeleton)]

    def action(self, context: Context, row: int, number: int) -> Any:
        return _unnumbered(super().action(context, row, number))


def _unnumbered(action: str | Variable) -> str:
    return action.sort if isinstance(action, Variable) else action


@Stage.register("printed_copy_scores")
class PrintedCopyScores(RelationStage):
    """Uses normalised attention weights as the scores for copying a word, as in Eq. 3."""

    def score(self, context: Any, features: Tensor, parents: Tensor) -> Tensor:
        scores = super().score(context, features, parents)
        generated, copies = scores.tensor_split([len(self._actions)], -1)
        weights = copies.softmax(-1).masked_fill(copies.isinf(), -torch.inf)
        return torch.cat([generated, weights], -1)


@Stage.register("printed_algorithm_3")
class PrintedAlgorithm3(RelationStage):
    """Every box needs an atom, even one that has scopes."""

    def tracker(self, tree: Stages, budget: Budget) -> RelationTracker:
        inner = super().tracker(tree, budget)
        boxes = [frame._replace(scopes=[]) for frame in inner.boxes]
        return inner._replace(boxes=boxes, spare=budget.atoms - len(boxes))


@Stage.register("printed_algorithm_4")
class PrintedAlgorithm4(VariableStage):
    """An argument may be any proposition or segment, whether or not the skeleton has it."""

    def tracker(self, tree: Stages, budget: Budget) -> Tracker:
        inner = VariableTracker.start(tree)
        atoms = [atom._replace(segments=atom.segments and budget.boxes) for atom in inner.atoms]
        return _NothingBarred(EndedVariableTracker(VariableTracker(atoms, budget.boxes)))


class _NothingBarred(NamedTuple):
    """Lets a discourse relation join a segment to itself."""

    tracker: Tracker

    @property
    def done(self) -> bool:
        return self.tracker.done

    @property
    def parent(self) -> int:
        return self.tracker.parent

    def max_ranks(self) -> tuple[int, ...]:
        return (*self.tracker.max_ranks()[:-1], 0)

    def advance(self, action: Any) -> "_NothingBarred":
        return _NothingBarred(self.tracker.advance(action))
