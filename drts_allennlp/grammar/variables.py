"""The state tracker of stage 3, which predicts each atom's arguments (the paper's Algorithm 4)."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from drts_allennlp.grammar.stages import Stages, frames
from drts_allennlp.grammar.tracker import ActionClass
from drts_allennlp.meaning import Term, Variable
from drts_allennlp.meaning.tree import PROPOSITION, REFERENT_SORTS, SORTS

CONSTANT = len(SORTS)
END_OF_ATOM: Final = None  # the paper's CompletedSymbol


def term_class(term: Term) -> ActionClass:
    """Return the action class of an argument.

    A variable's kind is its sort, and its rank is its number. All constants share one kind.
    """
    return (
        ActionClass(SORTS.index(term.sort), term.number)
        if isinstance(term, Variable)
        else ActionClass(CONSTANT)
    )


def referent_max_ranks(introduced: Sequence[int], propositions: int) -> tuple[int, ...]:
    """Return which arguments an atom in a DRS may take, in the format of `Tracker.max_ranks`.

    An argument may be an existing referent, the next new referent of its sort (``X3`` after
    ``X2``), a proposition label or a constant. ``introduced`` counts the existing referents of each
    sort, and ``propositions`` counts the labels.
    """
    return (*(count + 1 for count in introduced), propositions, 0, 1, 0)


def segment_max_ranks(segments: int, first: int) -> tuple[int, ...]:
    """Return which arguments a discourse relation may take, in the format of `Tracker.max_ranks`.

    Any of the SDRS's ``segments`` is valid except segment number ``first``. This is the relation's
    first argument, or 0 if it has none yet.
    """
    return (*(0 for _ in REFERENT_SORTS), 0, segments, 0, first)


def introduce(introduced: tuple[int, ...], term: Term) -> tuple[int, ...]:
    """Return the counts of referents of each sort, updated for a use of ``term``."""
    kind, rank = term_class(term)
    if kind < len(introduced) and rank > introduced[kind]:
        return (*introduced[:kind], rank, *introduced[kind + 1 :])
    return introduced


class _AtomShape(NamedTuple):
    arity: int
    segments: int  # the number of segments in the atom's box


class VariableTracker(NamedTuple):
    """The `Tracker` of stage 3: each atom gets the number of arguments that stage 2 predicted."""

    atoms: Sequence[_AtomShape]
    propositions: int
    parent: int = 0
    first: int = 0  # the rank of the current atom's first argument, once it has one
    introduced: tuple[int, ...] = (0,) * len(REFERENT_SORTS)

    @classmethod
    def start(cls, stages: Stages) -> "VariableTracker":
        """Return the state before the first argument, given stages 1 and 2."""
        sizes = [len(frame.segments) for frame in frames(stages.skeleton)]
        boxes = zip(sizes, stages.relations, strict=True)
        atoms = [_AtomShape(relation.arity, size) for size, box in boxes for relation in box]
        return cls(atoms, stages.skeleton.count(PROPOSITION))

    @property
    def done(self) -> bool:
        """Whether every atom has its arguments."""
        return self.parent == len(self.atoms)

    def max_ranks(self) -> tuple[int, ...]:
        """Return which arguments may come next, in the format of `Tracker.max_ranks`.

        The tuple has the highest valid number for each sort of variable, a flag for constants, and
        an excluded segment number (or 0).
        """
        if segments := self.atoms[self.parent].segments:
            return segment_max_ranks(segments, self.first)
        return referent_max_ranks(self.introduced, self.propositions)

    def advance(self, action: Term) -> "VariableTracker":
        """Return the state after an argument."""
        last = bool(self.first) or self.atoms[self.parent].arity == 1
        first = 0 if last else term_class(action).rank
        introduced = introduce(self.introduced, action)
        return VariableTracker(self.atoms, self.propositions, self.parent + last, first, introduced)


def argument_class(action: Term | None) -> ActionClass:
    """Return the `ActionClass` of an argument, or of the marker `END_OF_ATOM`.

    An argument has its `term_class`. The marker has a separate kind, numbered after all the others.
    """
    return ActionClass(CONSTANT + 1) if action is END_OF_ATOM else term_class(action)


class EndedVariableTracker(NamedTuple):
    """A `VariableTracker` under which each atom's arguments are followed by `END_OF_ATOM`."""

    arguments: VariableTracker
    given: int = 0  # arguments of the current atom

    @property
    def done(self) -> bool:
        """Whether decoding is complete: every atom has its arguments and its end marker."""
        return self.arguments.done

    @property
    def parent(self) -> int:
        """The number of the current atom."""
        return self.arguments.parent

    def max_ranks(self) -> tuple[int, ...]:
        """Return which arguments may come next, and whether the atom must end instead.

        The tuple is that of `VariableTracker.max_ranks`, with a flag for `END_OF_ATOM` inserted
        before the last number. When the flag is 1, all the other numbers are 0.
        """
        *ranks, barred = self.arguments.max_ranks()
        if self.given < self.arguments.atoms[self.parent].arity:
            return (*ranks, 0, barred)
        return (*(0 for _ in ranks), 1, 0)

    def advance(self, action: Term | None) -> "EndedVariableTracker":
        """Return the state after an argument or the end of an atom."""
        if action is END_OF_ATOM:
            return EndedVariableTracker(self.arguments._replace(parent=self.parent + 1, first=0))
        after = self.arguments.advance(action)._replace(parent=self.parent)
        return EndedVariableTracker(after, self.given + 1)
