"""A tree as a set of clauses, in the conventions of Liu, Cohen and Lapata (2019)."""

import re
from collections import Counter
from typing import NamedTuple

from drts_allennlp.meaning.tree import (
    PROPOSITION,
    SEGMENT,
    Atom,
    Box,
    Constant,
    Scope,
    Term,
    Variable,
)

BOX = "B"  # the sort of the variables that stand for boxes
SEGMENT_RELATION = "DRS"
PROPOSITION_RELATION = "Prop"
REFERENT_RELATION = "REF"  # Trees have none; clause files do.
NUMBER_PLACEHOLDERS = ("CARD_NUMBER", "TIME_NUMBER")
_QUOTED = re.compile('".+"')
_NUMBERED = set(map(Constant, NUMBER_PLACEHOLDERS))


class Clause(NamedTuple):
    """A condition with the box that holds it, such as ``b0 Agent e1 x1``."""

    box: Variable
    relation: str
    arguments: tuple[Term, ...]

    def __str__(self) -> str:
        return " ".join([_spell(self.box), self.relation, *map(_spell, self.arguments)])


def _spell(term: Term) -> str:
    return f'"{term}"' if isinstance(term, Constant) else f"{term.sort.lower()}{term.number}"


def has_placeholders(tree: Box) -> bool:
    """Return whether a tree has ``CARD_NUMBER`` or ``TIME_NUMBER`` in place of a number."""
    return any(
        not _NUMBERED.isdisjoint(atom.arguments) for box in tree.boxes() for atom in box.atoms
    )


def to_clauses(tree: Box) -> tuple[Clause, ...]:
    """Return the distinct clauses of a tree, box by box in order of opening.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> list(map(str, to_clauses(read_tree("DRS( NOT( DRS( rain( E1 ) ) ) )"))))
        ['b0 NOT b1', 'b1 rain e1']
    """
    return tuple(clause_sources(tree))


def clause_sources(tree: Box) -> dict[Clause, Atom | Scope]:
    """Map each clause of a tree, in order, to the first condition that produces the clause."""
    boxes = list(tree.boxes())
    sizes = [1] * len(boxes)  # the boxes at and below each box
    children: list[list[tuple[Variable, ...]]] = [[] for _ in boxes]  # for each scope of each box
    segments: dict[object, Variable] = {}
    for number in reversed(range(len(boxes))):
        for scope in boxes[number].scopes:
            names = []
            for _ in scope.boxes:
                child = number + sizes[number]
                names.append(Variable(BOX, child))
                sizes[number] += sizes[child]
            children[number].append(tuple(names))
            if scope.kind == SEGMENT:
                segments[scope.label] = names[0]

    placeholders: Counter[str] = Counter()

    def resolve(term: Term) -> Term:
        if isinstance(term, Variable):
            return segments.get(term, term)
        if term.value in NUMBER_PLACEHOLDERS:
            placeholders[term.value] += 1
            return Constant(f"{term.value}-{placeholders[term.value] - 1}")
        # A clause quotes every constant when it is printed, so strip a name's own quotes.
        return Constant(term.value[1:-1]) if _QUOTED.fullmatch(term.value) else term

    sources: dict[Clause, Atom | Scope] = {}
    for number, box in enumerate(boxes):
        name = Variable(BOX, number)
        for atom in box.atoms:
            clause = Clause(name, atom.relation, tuple(map(resolve, atom.arguments)))
            sources.setdefault(clause, atom)
        for scope, child_boxes in zip(box.scopes, children[number], strict=True):
            if not isinstance(scope.label, Variable):
                sources[Clause(name, scope.label, child_boxes)] = scope
            elif scope.kind == PROPOSITION:
                sources[Clause(name, PROPOSITION_RELATION, (scope.label, *child_boxes))] = scope
            else:
                sources[Clause(name, SEGMENT_RELATION, child_boxes)] = scope
    return sources


def is_numbered(atom: Atom) -> bool:
    """Return whether an atom has a number placeholder, such as ``CARD_NUMBER``, as an argument.

    Two such atoms that compare equal may still stand for two different numbers.
    """
    return atom.arguments[-1] in _NUMBERED or atom.arguments[0] in _NUMBERED


def without_repeats(tree: Box) -> Box:
    """Return the tree without duplicate atoms within a box. The tree's clauses do not change."""

    def once(_: int, box: Box) -> Box:
        atoms: dict[object, Atom] = {}
        for place, atom in enumerate(box.atoms):
            atoms.setdefault(place if is_numbered(atom) else atom, atom)
        return box if len(atoms) == len(box.atoms) else box.with_atoms(atoms.values())

    return tree.rebuild(once)
