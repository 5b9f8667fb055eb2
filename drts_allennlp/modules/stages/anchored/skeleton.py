"""Stage 1, in which each box and scope opens at the token of its first event."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from drts_allennlp.grammar import (
    CLOSE,
    SKELETON_ACTIONS,
    Budget,
    SkeletonTracker,
    Stages,
    skeleton_class,
)
from drts_allennlp.grammar.stages import box_spans
from drts_allennlp.meaning.building import BOX_TYPES
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.stages.anchored.stage import AnchoredStage
from drts_allennlp.modules.stages.anchored.state import Context, Prefix, Step
from drts_allennlp.modules.stages.stage import Parts, Stage


class _Tracker(NamedTuple):
    """The grammar state of a partial skeleton, together with its stack of open boxes and scopes.

    ``parent`` is the step, counted from 1, that opened the innermost open node, or 0 at the root.
    """

    skeleton: SkeletonTracker
    path: tuple[int, ...] = (0,)
    steps: int = 0

    @property
    def done(self) -> bool:
        return self.skeleton.done

    @property
    def parent(self) -> int:
        return self.path[-1]

    def max_ranks(self) -> tuple[int, ...]:
        return self.skeleton.max_ranks()

    def advance(self, action: Step) -> "_Tracker":
        path = _path_after(self.path, action.action, self.steps + 1)
        return _Tracker(self.skeleton.advance(action.action), path, self.steps + 1)


def _path_after(path: tuple[int, ...], action: str, step: int) -> tuple[int, ...]:
    return (path[:-1] or (0,)) if action == CLOSE else (*path, step)


@Stage.register("anchored_skeleton")
class AnchoredSkeletonStage(AnchoredStage):
    """Stage 1 of the anchored decoder, which predicts the boxes and scopes at their tokens.

    It takes the size arguments of `AnchoredNetwork`.
    """

    def __init__(
        self, parts: Parts, parent_dim: int, embedding_dim: int = 128, hidden_dim: int = 256
    ) -> None:
        classes = list(map(skeleton_class, SKELETON_ACTIONS))
        super().__init__(classes, [0] * len(classes), parts, parent_dim, embedding_dim, hidden_dim)

    def steps(self, tree: Stages, passage: Passage) -> list[Step]:
        """Return a step for each action of the skeleton, at the token of its box.

        A step that closes a node points at the end of the text.
        """
        heads = [*map(passage.position, tree.box_anchors), 0]
        steps, opened = [], 0
        for action in tree.skeleton:
            steps.append(Step(action, passage.boundaries[-1] if action == CLOSE else heads[opened]))
            opened += action in BOX_TYPES
        return steps

    def parents(self, tree: Stages) -> list[int]:
        """Return, for each step, the earlier step that opened the innermost open node.

        Steps are counted from 1, and 0 stands for the root.
        """
        parents, path = [], (0,)
        for step, action in enumerate(tree.skeleton, 1):
            parents.append(path[-1])
            path = _path_after(path, action, step)  # type: ignore[assignment]
        return parents

    def label(self, step: Step, passage: Passage) -> int:
        """Return the number of a step's action among the `SKELETON_ACTIONS`."""
        return SKELETON_ACTIONS.index(step.action)

    def action(self, label: int, position: int, passage: Passage) -> Any:
        """Return the skeleton's action with this number."""
        return SKELETON_ACTIONS[label]

    def tracker(self, tree: Stages, budget: Budget) -> _Tracker:
        """Return the initial grammar state, which says which skeleton actions may come next."""
        return _Tracker(SkeletonTracker.start(budget))

    def extend(self, tree: Stages, steps: Sequence[Step], passage: Passage) -> Stages:
        """Return a tree that has the decoded skeleton, with each box's token and sentence."""
        heads = tuple(passage.place(s.position) for s in steps if s.action in BOX_TYPES)
        alignments = tuple(head and head[0] for head in heads)
        return Stages(tuple(step.action for step in steps), alignments, box_anchors=heads)

    def node_spans(self, tree: Stages) -> list[tuple[int, int]]:
        """Return the steps at which each box opens and closes."""
        return box_spans(tree.skeleton)

    def open_nodes(
        self, context: Context, prefix: Prefix, parents: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Return each step's parent node, and the token position of its innermost open node.

        The parent is always 0, the text as a whole, since no stage comes before this one.
        """
        return torch.zeros_like(parents), prefix.history.gather(2, parents[..., None])[..., 0]
