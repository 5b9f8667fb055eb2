"""The state tracker of stage 2 (Algorithm 3 of the paper), over all boxes of a tree in turn."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from drts_allennlp.grammar.stages import END_OF_BOX, Frame, Relation, frames
from drts_allennlp.grammar.tracker import ActionClass, Budget

RELATION_KINDS = 3
END, ELEMENTARY, DISCOURSE = range(RELATION_KINDS)


def relation_class(action: Relation) -> ActionClass:
    """Return the kind of an action of stage 2: a box's end, a condition or a discourse relation."""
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
    parent: int = 0
    empty: bool = True  # whether the current box has no atom yet
    made: int = 0  # atoms in the current box
    most: float = inf  # in any box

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
    def _owes(self) -> bool:
        return self.empty and _needs_atom(self.boxes[self.parent])

    def max_ranks(self) -> tuple[int, ...]:
        """Return whether a box's end, a condition and a discourse relation may each come next.

        The final 0 means that no rank is barred.
        """
        owes, segmented = self._owes, self.boxes[self.parent].segmented
        more = owes or (self.spare > 0 and self.made < self.most)
        return (not owes, more and not segmented, more and segmented, 0)

    def advance(self, action: Relation) -> "RelationTracker":
        """Return the state after a relation or the end of a box."""
        if action == END_OF_BOX:
            return RelationTracker(self.boxes, self.spare, self.parent + 1, most=self.most)
        spare = self.spare - (not self._owes)
        return RelationTracker(self.boxes, spare, self.parent, False, self.made + 1, self.most)
