"""The interface and the size budget common to all state trackers (Algorithm 1 of the paper)."""

from math import inf
from typing import Any, NamedTuple, Protocol, TypeVar

Self = TypeVar("Self")

# The actions that a box and an atom can take at most, in any stage or in all as one sequence.
_STEPS_A_BOX, _STEPS_AN_ATOM = 7, 3
_BOXES_A_TOKEN, _ATOMS_A_TOKEN = 1.5, 4
_SPARE_BOXES, _SPARE_ATOMS = 8, 16  # so that a very short text has room too


class ActionClass(NamedTuple):
    """The class of an action, which is all that a tracker needs to decide whether it is valid.

    Attributes:
        kind: The type of action, such as the end of a box or a variable of sort ``X``.
        rank: A variable's number: 3 for ``X3``, which is valid only after ``X2``. Actions that need
            no order have rank 1.
    """

    kind: int
    rank: int = 1


class Tracker(Protocol):
    """The state of constrained decoding, which says which actions may come next in a sequence.

    A tracker is immutable, so the hypotheses of a beam can share the states of a common prefix.
    """

    @property
    def done(self) -> bool:
        """Whether the sequence is complete."""

    @property
    def parent(self) -> int:
        """The index of the item from the previous stage that the next action belongs to.

        In stage 2 this is the box that is getting its relations, and in stage 3 the atom that is
        getting its arguments.
        """

    def max_ranks(self) -> tuple[int, ...]:
        """Return which actions may come next, as the highest valid rank of each kind of action.

        See `ActionClass` for kinds and ranks. A value of 3 for the sort ``X`` allows ``X1`` to
        ``X3``. For a kind without numbers, 1 allows the action. A value of 0 forbids the kind.

        The tuple ends with one extra number: a rank that is excluded in every kind, or 0 for none.
        This keeps a discourse relation from joining a segment to itself.
        """

    def advance(self: Self, action: Any) -> Self:
        """Return the state after ``action``."""


def allows(tracker: Tracker, action: ActionClass) -> bool:
    """Return whether an action of this kind and rank may come next."""
    max_ranks = tracker.max_ranks()
    return action.rank <= max_ranks[action.kind] and action.rank != max_ranks[-1]


class Budget(NamedTuple):
    """Limits on the size of a decoded tree, within which every sequence ends and is well-formed."""

    boxes: int
    atoms: int
    depth: int = 100  # nested brackets; joined to others, a tree stays within the reader's limit
    box_atoms: float = inf  # in one box: MAX_REL in Algorithm 3

    @property
    def steps(self) -> int:
        """A strict upper bound on the number of actions in a sequence within the budget."""
        return _STEPS_A_BOX * self.boxes + _STEPS_AN_ATOM * self.atoms

    @classmethod
    def for_length(cls, tokens: int) -> "Budget":
        """Return the budget for a text whose length is ``tokens``.

        The budget is well above the size of the GMB's densest trees, which have about 1.1 boxes and
        3.3 atoms per token.
        """
        return cls(
            _SPARE_BOXES + int(_BOXES_A_TOKEN * tokens), _SPARE_ATOMS + _ATOMS_A_TOKEN * tokens
        )
