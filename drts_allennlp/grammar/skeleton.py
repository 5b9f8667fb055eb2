"""The state tracker of stage 1 (Algorithm 2 of the paper)."""

from functools import cache
from typing import NamedTuple, Optional

from drts_allennlp.grammar.stages import CLOSE, SKELETON_ACTIONS
from drts_allennlp.grammar.tracker import Budget, Slot, with_released_names
from drts_allennlp.meaning.tree import OPERATORS, PROPOSITION, SEGMENT, scope_size

_ROOT = "root"


def skeleton_slot(action: str) -> Slot:
    return Slot(SKELETON_ACTIONS.index(action))


class _Open(NamedTuple):
    """A stack of open nodes, by its top."""

    kind: str
    children: int
    depth: int
    below: Optional["_Open"]


@with_released_names
class SkeletonTracker(NamedTuple):
    top: _Open
    spare: int  # boxes of the budget that are neither opened nor owed to an open node
    max_depth: int

    @classmethod
    def start(cls, budget: Budget) -> "SkeletonTracker":
        return cls(_Open(_ROOT, 0, 0, None), budget.boxes - 1, budget.depth)

    @property
    def done(self) -> bool:
        return self.top.kind == _ROOT and self.top.children > 0

    @property
    def parent(self) -> int:
        return 0

    def max_ranks(self) -> tuple[int, ...]:
        top = self.top
        room = self.max_depth - top.depth
        return _max_ranks(top.kind, min(top.children, 2), min(self.spare, 2), min(room, 4))

    def advance(self, action: str) -> "SkeletonTracker":
        top = self.top
        if action == CLOSE:
            return self._replace(top=top.below or top._replace(children=1))
        below = top._replace(children=top.children + 1)
        spare = self.spare - _owed(action, top.children)
        return SkeletonTracker(_Open(action, 0, top.depth + 1, below), spare, self.max_depth)


def _owed(action: str, siblings: int) -> int:
    """The boxes that an action commits the tree to, beyond those that were owed already."""
    if action == "DRS" or (action == SEGMENT and siblings < 2):
        return 0
    return 2 if action == "SDRS" else scope_size(action)


@cache
def _max_ranks(kind: str, children: int, spare: int, room: int) -> tuple[int, ...]:
    if kind == "DRS":
        # It may close without a scope: stage 2 then gives it an atom.
        offered = [CLOSE, PROPOSITION, *OPERATORS] if room >= 3 else [CLOSE]
    elif kind == "SDRS":
        offered = [SEGMENT, CLOSE] if children >= 2 else [SEGMENT]
    elif children < scope_size(kind):
        offered = ["DRS", "SDRS"] if room >= 4 else ["DRS"]
    else:
        offered = [CLOSE]
    valid = {action for action in offered if action == CLOSE or _owed(action, children) <= spare}
    return (*(int(action in valid) for action in SKELETON_ACTIONS), 0)
