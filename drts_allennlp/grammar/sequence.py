"""A tree as one sequence in written order, for the Seq2Seq baseline, with its state tracker."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from drts_allennlp.grammar.relations import RELATION_KINDS, relation_class
from drts_allennlp.grammar.skeleton import SkeletonTracker, skeleton_class
from drts_allennlp.grammar.stages import CLOSE, SKELETON_ACTIONS, Relation, Stages
from drts_allennlp.grammar.tracker import ActionClass, Budget
from drts_allennlp.grammar.variables import (
    CONSTANT,
    introduce,
    referent_max_ranks,
    segment_max_ranks,
    term_class,
)
from drts_allennlp.meaning import Term, Violation
from drts_allennlp.meaning.building import BOX_TYPES
from drts_allennlp.meaning.tree import REFERENT_SORTS

Action = str | Relation | Term

_FIRST_RELATION = len(SKELETON_ACTIONS)
_FIRST_TERM = _FIRST_RELATION + RELATION_KINDS
_Atoms = list[tuple[Relation, list[Term]]]


def sequence_class(action: Action) -> ActionClass:
    """Return the `ActionClass` by which `SequenceTracker` decides whether an action is valid.

    Kinds are numbered consecutively: first brackets, then relations, then arguments.
    """
    if isinstance(action, str):
        return skeleton_class(action)
    if isinstance(action, Relation):
        return ActionClass(_FIRST_RELATION + relation_class(action).kind)
    kind, rank = term_class(action)
    return ActionClass(_FIRST_TERM + kind, rank)


def to_sequence(stages: Stages) -> list[Action]:
    """Return the actions of all three stages as one sequence, in written order."""
    arguments = iter(stages.arguments)
    boxes = iter([[a for r in box for a in (r, *next(arguments))] for box in stages.relations])
    sequence: list[Action] = []
    at_close: list[list[Action]] = []  # An SDRS has its relations last.
    for action in stages.skeleton:
        if action == CLOSE:
            sequence += (*at_close.pop(), CLOSE)
        else:
            sequence += (action, *(next(boxes) if action == "DRS" else ()))
            at_close.append(list(next(boxes)) if action == "SDRS" else [])
    return sequence


def from_sequence(sequence: Sequence[Action]) -> Stages:
    """Invert `to_sequence`: split a sequence into its skeleton, relations and arguments.

    If a relation is outside a box or an argument is outside an atom, the result is empty except for
    the error in its ``failure`` field.
    """
    skeleton: list[str] = []
    boxes: list[_Atoms] = []
    path: list[_Atoms | None] = [None]
    arguments: list[Term] | None = None
    for action in sequence:
        if isinstance(action, str):
            skeleton.append(action)
            arguments = None
            if action == CLOSE:
                path = path[:-1] or [None]
            elif action in BOX_TYPES:
                boxes.append([])
                path.append(boxes[-1])
            else:
                path.append(None)
        elif isinstance(action, Relation):
            if path[-1] is None:
                return Stages(failure=Violation("scoped", f"{action.name} is outside a box"))
            arguments = []
            path[-1].append((action, arguments))
        elif arguments is None:
            return Stages(failure=Violation("atomic", f"{action} is outside an atom"))
        else:
            arguments.append(action)
    relations = tuple(tuple(relation for relation, _ in box) for box in boxes)
    terms = tuple(tuple(terms) for box in boxes for _, terms in box)
    return Stages(tuple(skeleton), (), relations, terms)


class SequenceTracker(NamedTuple):
    """The `Tracker` of a single sequence that interleaves all three stages.

    An atom may use a proposition's label before the proposition's scope opens.
    """

    skeleton: SkeletonTracker
    spare: int  # atoms left in the budget; a box that needs an atom gets one regardless
    propositions: int
    has_atom: bool = False  # since the last bracket
    owed: int = 0  # arguments that the current atom still needs
    first: int = 0  # the number of the current atom's first argument, once it has one
    introduced: tuple[int, ...] = (0,) * len(REFERENT_SORTS)
    made: int = 0  # atoms since the last bracket
    most: float = inf  # the most atoms allowed in one box

    @classmethod
    def start(cls, budget: Budget) -> "SequenceTracker":
        """Return the state before the first action."""
        return cls(SkeletonTracker.start(budget), budget.atoms, budget.boxes, most=budget.box_atoms)

    @property
    def done(self) -> bool:
        """Whether the outermost box has closed."""
        return self.skeleton.done

    @property
    def parent(self) -> int:
        """Always 0. `Tracker` requires this index into the previous stage, but there is none."""
        return 0

    def max_ranks(self) -> tuple[int, ...]:
        """Return which actions may come next, in the format of `Tracker.max_ranks`.

        The tuple has a flag for each kind of bracket and relation, then the highest valid number
        for each sort of variable, a flag for constants, and an excluded segment number (or 0).
        """
        kind, children = self.skeleton.top.kind, self.skeleton.top.children
        if self.owed > 0:
            if kind == "SDRS":
                return (0,) * _FIRST_TERM + segment_max_ranks(children, self.first)
            return (0,) * _FIRST_TERM + referent_max_ranks(self.introduced, self.propositions)
        brackets = dict(zip(SKELETON_ACTIONS, self.skeleton.max_ranks(), strict=False))
        elementary, discourse = kind == "DRS" and not children, kind == "SDRS" and children > 1
        if (elementary or discourse) and not self.has_atom:
            brackets[CLOSE] = 0
        elif discourse:
            brackets = {action: int(action == CLOSE) for action in brackets}
        may_add_atom = not self.has_atom or (self.spare > 0 and self.made < self.most)
        return (
            *brackets.values(),
            0,
            may_add_atom and elementary,
            may_add_atom and discourse,
            *[0] * (CONSTANT + 1),  # no argument of any kind
            0,
        )

    def advance(self, action: Action) -> "SequenceTracker":
        """Return the state after an action."""
        if isinstance(action, str):
            skeleton = self.skeleton.advance(action)
            return self._replace(skeleton=skeleton, has_atom=False, owed=0, made=0)
        if isinstance(action, Relation):
            return self._replace(
                spare=self.spare - 1, has_atom=True, owed=action.arity, first=0, made=self.made + 1
            )
        introduced = introduce(self.introduced, action)
        return self._replace(
            owed=self.owed - 1, first=term_class(action).rank, introduced=introduced
        )
