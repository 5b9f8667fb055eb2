"""The state tracker of stage 1, which predicts the boxes and scopes (the paper's Algorithm 2)."""

from functools import cache
from typing import NamedTuple, Optional

from drts_allennlp.grammar.stages import CLOSE, SKELETON_ACTIONS
from drts_allennlp.grammar.tracker import ActionClass, Budget
from drts_allennlp.meaning.tree import OPERATORS, PROPOSITION, SEGMENT, scope_size

_ROOT = "root"
_LEAST_SEGMENTS = 2  # of an SDRS; no scope needs more boxes either
# The brackets that must fit within the budget's depth.
_SCOPE_DEPTH = 3  # a scope, its DRS, an atom
_SDRS_DEPTH = 4  # an SDRS, a segment, its DRS, an atom


def skeleton_class(action: str) -> ActionClass:
    """Return the class of a bracket such as ``DRS`` or ``)``: its index in `SKELETON_ACTIONS`."""
    return ActionClass(SKELETON_ACTIONS.index(action))


class _Open(NamedTuple):
    """An open node, linked to the open nodes below it to form an immutable stack."""

    kind: str
    children: int
    depth: int
    below: Optional["_Open"]


class SkeletonTracker(NamedTuple):
    """The `Tracker` of stage 1: brackets balance, and each scope gets the boxes that it needs."""

    top: _Open
    spare: int  # boxes left in the budget, after reserving the boxes that open nodes need
    max_depth: int

    @classmethod
    def start(cls, budget: Budget) -> "SkeletonTracker":
        """Return the state before the outermost box opens."""
        return cls(_Open(_ROOT, 0, 0, None), budget.boxes - 1, budget.depth)

    @property
    def done(self) -> bool:
        """Whether the outermost box has closed."""
        return self.top.kind == _ROOT and self.top.children > 0

    @property
    def parent(self) -> int:
        """Always 0. `Tracker` requires this index into the previous stage, but there is none."""
        return 0

    def max_ranks(self) -> tuple[int, ...]:
        """Return a mask over the `SKELETON_ACTIONS`: 1 if the action may come next, else 0.

        An extra 0 follows, because `Tracker.max_ranks` ends with a number that only stage 3 uses.
        """
        top = self.top
        depth_left = self.max_depth - top.depth
        # Larger values allow nothing more, so they can share an entry of the cache.
        children, spare = min(top.children, _LEAST_SEGMENTS), min(self.spare, _LEAST_SEGMENTS)
        return _max_ranks(top.kind, children, spare, min(depth_left, _SDRS_DEPTH))

    def advance(self, action: str) -> "SkeletonTracker":
        """Return the state after a node opens or closes."""
        top = self.top
        if action == CLOSE:
            return self._replace(top=top.below or top._replace(children=1))
        below = top._replace(children=top.children + 1)
        spare = self.spare - _boxes_to_reserve(action, top.children)
        return SkeletonTracker(_Open(action, 0, top.depth + 1, below), spare, self.max_depth)


def _boxes_to_reserve(action: str, siblings: int) -> int:
    """Return how many boxes of the budget must be reserved when ``action`` opens a node.

    ``NOT`` reserves one box, and ``IMP`` or ``SDRS`` two. A ``DRS`` and the first two segments of
    an SDRS use boxes reserved earlier. ``siblings`` counts the earlier children of the same parent.
    """
    if action == "DRS" or (action == SEGMENT and siblings < _LEAST_SEGMENTS):
        return 0
    return _LEAST_SEGMENTS if action == "SDRS" else scope_size(action)


@cache
def _max_ranks(kind: str, children: int, spare: int, depth_left: int) -> tuple[int, ...]:
    if kind == "DRS":
        # It may close without a scope: stage 2 then gives it an atom.
        candidates = [CLOSE, PROPOSITION, *OPERATORS] if depth_left >= _SCOPE_DEPTH else [CLOSE]
    elif kind == "SDRS":
        candidates = [SEGMENT, CLOSE] if children >= _LEAST_SEGMENTS else [SEGMENT]
    elif children < scope_size(kind):
        candidates = ["DRS", "SDRS"] if depth_left >= _SDRS_DEPTH else ["DRS"]
    else:
        candidates = [CLOSE]
    valid = {
        action
        for action in candidates
        if action == CLOSE or _boxes_to_reserve(action, children) <= spare
    }
    return (*(int(action in valid) for action in SKELETON_ACTIONS), 0)
