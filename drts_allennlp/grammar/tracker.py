"""What all state trackers share (Algorithm 1 of the paper)."""

from typing import Any, NamedTuple, Protocol, TypeVar

from drts_allennlp.aliases import method_alias

Self = TypeVar("Self")

# The actions that a box and an atom can take at most, in any stage or in all as one sequence.
_STEPS_A_BOX, _STEPS_AN_ATOM = 7, 3


class Slot(NamedTuple):
    """All that a tracker needs to know of an action: its kind, and its rank in that kind.

    The rank of ``X3`` is 3. Actions that need not come in order all have rank 1.
    """

    kind: int
    rank: int = 1


# A class decorator for trackers: `ceilings` is the released name of `max_ranks`.
with_released_names = method_alias("ceilings", "max_ranks")


@with_released_names
class Tracker(Protocol):
    """The state of one sequence. It is immutable, so hypotheses can share their past."""

    @property
    def done(self) -> bool:
        """Whether the sequence is complete."""

    @property
    def parent(self) -> int:
        """The box or atom of the stage before that the next action belongs to."""

    def max_ranks(self) -> tuple[int, ...]:
        """The highest valid rank of each kind (0 for none), then a rank that is barred (or 0)."""

    def advance(self: Self, action: Any) -> Self:
        """The state after ``action``."""


def max_ranks_of(tracker: Any) -> tuple[int, ...]:
    """Return a tracker's `Tracker.max_ranks`, also if it has only that method's released name."""
    return (getattr(tracker, "max_ranks", None) or tracker.ceilings)()


def allows(tracker: Tracker, slot: Slot) -> bool:
    max_ranks = max_ranks_of(tracker)
    return slot.rank <= max_ranks[slot.kind] and slot.rank != max_ranks[-1]


class Budget(NamedTuple):
    """The most that one tree may hold. Within it, every sequence ends and is well-formed."""

    boxes: int
    atoms: int
    depth: int = 100  # nested brackets; joined to others, a tree stays within the reader's limit

    @property
    def steps(self) -> int:
        """More actions than any sequence within the budget has."""
        return _STEPS_A_BOX * self.boxes + _STEPS_AN_ATOM * self.atoms

    @classmethod
    def for_length(cls, tokens: int) -> "Budget":
        """The GMB's densest trees have about 1.1 boxes and 3.3 atoms a token."""
        return cls(boxes=8 + 3 * tokens // 2, atoms=16 + 4 * tokens)
