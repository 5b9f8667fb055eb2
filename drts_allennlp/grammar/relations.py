"""The state tracker of stage 2 (Algorithm 3 of the paper), over all boxes of a tree in turn."""

from collections.abc import Sequence
from typing import NamedTuple

from drts_allennlp.grammar.stages import END_OF_BOX, Frame, Relation, frames
from drts_allennlp.grammar.tracker import Budget, Slot, with_released_names

END, ELEMENTARY, DISCOURSE = range(3)


def relation_slot(action: Relation) -> Slot:
    return Slot(END if action == END_OF_BOX else DISCOURSE if action.discourse else ELEMENTARY)


def _needs_atom(frame: Frame) -> bool:
    """Algorithm 3 asks an atom of every box, but section 2 and the data let scopes suffice."""
    return frame.segmented or not frame.scopes


@with_released_names
class RelationTracker(NamedTuple):
    boxes: Sequence[Frame]
    spare: int  # atoms of the budget that are neither made nor owed to a box
    parent: int = 0
    empty: bool = True  # whether the current box has no atom yet

    @classmethod
    def start(cls, skeleton: tuple[str, ...], budget: Budget) -> "RelationTracker":
        boxes = frames(skeleton)
        return cls(boxes, budget.atoms - sum(map(_needs_atom, boxes)))

    @property
    def done(self) -> bool:
        return self.parent == len(self.boxes)

    @property
    def _owes(self) -> bool:
        return self.empty and _needs_atom(self.boxes[self.parent])

    def max_ranks(self) -> tuple[int, ...]:
        owes, segmented = self._owes, self.boxes[self.parent].segmented
        more = owes or self.spare > 0
        return (not owes, more and not segmented, more and segmented, 0)

    def advance(self, action: Relation) -> "RelationTracker":
        if action == END_OF_BOX:
            return RelationTracker(self.boxes, self.spare, self.parent + 1)
        return RelationTracker(self.boxes, self.spare - (not self._owes), self.parent, False)
