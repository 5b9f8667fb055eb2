"""The state tracker of stage 2, which predicts each box's relations (the paper's Algorithm 3)."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from drts_allennlp.grammar.stages import END_OF_BOX, Frame, Relation, frames
from drts_allennlp.grammar.tracker import ActionClass, Budget

RELATION_KINDS = 3
END, ELEMENTARY, DISCOURSE = range(RELATION_KINDS)


def relation_class(action: Relation) -> ActionClass:
    """Classify an action of stage 2 as the end of a box, a condition or a discourse relation."""
    return ActionClass(
        END if action == END_OF_BOX else DISCOURSE if action.discourse else ELEMENTARY
    )


def _needs_atom(frame: Frame) -> bool:
    """Return whether a box must have an atom: an SDRS must, and so must a DRS without scopes.

    Algorithm 3 requires an atom in every box, but section 2 of the paper and the data allow a DRS
    that has only scopes.
    """
    return frame.segmented or not frame.scopes


class RelationTracker(NamedTuple):
    """The `Tracker` of stage 2: a box may end only after it has the relations that it needs."""

    boxes: Sequence[Frame]
    spare: int  # atoms left in the budget, after reserving one for each box that needs an atom
    parent: int = 0  # the index of the current box
    empty: bool = True  # whether the current box has no atom yet
    made: int = 0  # atoms in the current box
    most: float = inf  # the most atoms allowed in one box

    @classmethod
    def start(cls, skeleton: tuple[str, ...], budget: Budget) -> "RelationTracker":
        """Return the state before the first relation of a tree with this skeleton."""
        boxes = frames(skeleton)
        return cls(boxes, budget.atoms - sum(map(_needs_atom, boxes)), most=budget.box_atoms)

    @property
    def done(self) -> bool:
        """Whether every box has ended."""
        return self.parent == len(self.boxes)

    @property
    def _lacks_atom(self) -> bool:
        return self.empty and _needs_atom(self.boxes[self.parent])

    def max_ranks(self) -> tuple[int, ...]:
        """Return which kinds of action may come next, in the format of `Tracker.max_ranks`.

        The tuple has a flag each for the end of the box, a condition and a discourse relation,
        followed by a 0 since no single action is excluded.
        """
        lacks_atom, segmented = self._lacks_atom, self.boxes[self.parent].segmented
        may_add_atom = lacks_atom or (self.spare > 0 and self.made < self.most)
        return (not lacks_atom, may_add_atom and not segmented, may_add_atom and segmented, 0)

    def advance(self, action: Relation) -> "RelationTracker":
        """Return the state after a relation or the end of a box."""
        if action == END_OF_BOX:
            return RelationTracker(self.boxes, self.spare, self.parent + 1, most=self.most)
        spare = self.spare - (not self._lacks_atom)
        return RelationTracker(self.boxes, spare, self.parent, False, self.made + 1, self.most)
