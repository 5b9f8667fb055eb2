"""What all state trackers share (Algorithm 1 of the paper)."""

from typing import Any, NamedTuple, Protocol, TypeVar

Self = TypeVar("Self")


class Slot(NamedTuple):
    """All that a tracker needs to know of an action: its kind, and its rank in that kind.

    The rank of ``X3`` is 3. Actions that need not come in order all have rank 1.
    """

    kind: int
    rank: int = 1


class Tracker(Protocol):
    """The state of one sequence. It is immutable, so hypotheses can share their past."""

    @property
    def done(self) -> bool:
        """Whether the sequence is complete."""

    @property
    def parent(self) -> int:
        """The box or atom of the stage before that the next action belongs to."""

    def ceilings(self) -> tuple[int, ...]:
        """The highest valid rank of each kind (0 for none), then a rank that is barred (or 0)."""

    def advance(self: Self, action: Any) -> Self:
        """The state after ``action``."""


def allows(tracker: Tracker, slot: Slot) -> bool:
    ceilings = tracker.ceilings()
    return slot.rank <= ceilings[slot.kind] and slot.rank != ceilings[-1]


class Budget(NamedTuple):
    """The most that one tree may hold. Within it, every sequence ends and is well-formed."""

    boxes: int
    atoms: int
    depth: int = 100  # nested brackets; joined to others, a tree stays within the reader's limit

    @property
    def steps(self) -> int:
        """More actions than any sequence within the budget has."""
        return 7 * self.boxes + 3 * self.atoms

    @classmethod
    def for_length(cls, tokens: int) -> "Budget":
        """The GMB's densest trees have about 1.1 boxes and 3.3 atoms a token."""
        return cls(boxes=8 + 3 * tokens // 2, atoms=16 + 4 * tokens)
