"""The state tracker of stage 3 (Algorithm 4 of the paper), over all atoms of a tree in turn."""

from collections.abc import Sequence
from typing import NamedTuple

from drts_allennlp.grammar.stages import Stages, frames
from drts_allennlp.grammar.tracker import Slot, with_released_names
from drts_allennlp.meaning import Term, Variable
from drts_allennlp.meaning.tree import PROPOSITION, REFERENT_SORTS, SORTS

CONSTANT = len(SORTS)


def term_slot(term: Term) -> Slot:
    return (
        Slot(SORTS.index(term.sort), term.number) if isinstance(term, Variable) else Slot(CONSTANT)
    )


def referent_max_ranks(introduced: Sequence[int], propositions: int) -> tuple[int, ...]:
    """In a DRS: a known referent or the next of its sort, an opened proposition, a constant."""
    return (*(count + 1 for count in introduced), propositions, 0, 1, 0)


def segment_max_ranks(segments: int, first: int) -> tuple[int, ...]:
    """In an SDRS: one of its segments, other than the relation's ``first`` argument."""
    return (*(0 for _ in REFERENT_SORTS), 0, segments, 0, first)


def introduce(introduced: tuple[int, ...], term: Term) -> tuple[int, ...]:
    """The number of referents of each sort, once ``term`` has been used."""
    kind, rank = term_slot(term)
    if kind < len(introduced) and rank > introduced[kind]:
        return (*introduced[:kind], rank, *introduced[kind + 1 :])
    return introduced


class _Promise(NamedTuple):
    arity: int
    segments: int  # of its box


@with_released_names
class VariableTracker(NamedTuple):
    """An atom ends with its last argument: stage 2 gave the arity, so no action has to say so."""

    atoms: Sequence[_Promise]
    propositions: int
    parent: int = 0
    first: int = 0  # the rank of the current atom's first argument, once it has one
    introduced: tuple[int, ...] = (0,) * len(REFERENT_SORTS)

    @classmethod
    def start(cls, stages: Stages) -> "VariableTracker":
        sizes = [len(frame.segments) for frame in frames(stages.skeleton)]
        boxes = zip(sizes, stages.relations, strict=True)
        atoms = [_Promise(relation.arity, size) for size, box in boxes for relation in box]
        return cls(atoms, stages.skeleton.count(PROPOSITION))

    @property
    def done(self) -> bool:
        return self.parent == len(self.atoms)

    def max_ranks(self) -> tuple[int, ...]:
        if segments := self.atoms[self.parent].segments:
            return segment_max_ranks(segments, self.first)
        return referent_max_ranks(self.introduced, self.propositions)

    def advance(self, action: Term) -> "VariableTracker":
        last = bool(self.first) or self.atoms[self.parent].arity == 1
        first = 0 if last else term_slot(action).rank
        introduced = introduce(self.introduced, action)
        return VariableTracker(self.atoms, self.propositions, self.parent + last, first, introduced)
