"""The Discourse Representation Tree Structure, as an immutable value."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import ClassVar, NamedTuple

REFERENT_SORTS = ("X", "E", "S", "T")
PROPOSITION = "P"
SEGMENT = "K"
SORTS = (*REFERENT_SORTS, PROPOSITION, SEGMENT)
FILLER = "thing"  # a generic concept, for a box that would otherwise be empty

# How many boxes each operator holds.
OPERATORS = {"NOT": 1, "POS": 1, "NEC": 1, "IMP": 2, "OR": 2, "DUP": 2}

_RESERVED = re.compile(r"S?DRS(-[0-9]+)?|DUPLEX|[PK][0-9]+|" + "|".join(OPERATORS))


class Variable(NamedTuple):
    """A referent such as ``X1``, or the label of a proposition (``P1``) or segment (``K1``)."""

    sort: str
    number: int

    def __str__(self) -> str:
        return f"{self.sort}{self.number}"


class Constant(NamedTuple):
    """Any argument that is not a variable, such as ``CARD_NUMBER``."""

    value: str

    def __str__(self) -> str:
        return self.value


Term = Variable | Constant


@dataclass(frozen=True, slots=True)
class Atom:
    """A condition such as ``Agent( E1 X1 )``, or a discourse relation between two segments.

    If the corpus provides them, ``sentence`` is the index of the atom's sentence and ``tokens`` are
    token indices in that sentence, both from 0. Equality comparisons ignore both fields.
    """

    relation: str
    arguments: tuple[Term, ...]
    sentence: int | None = field(default=None, compare=False)
    tokens: tuple[int, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Scope:
    """Boxes under an operator such as ``NOT``, or one box under a label ``Pn`` or ``Kn``."""

    label: str | Variable
    boxes: tuple[Box, ...]

    @property
    def kind(self) -> str:
        """The operator, or the sort of the label."""
        return self.label.sort if isinstance(self.label, Variable) else self.label


@dataclass(frozen=True, slots=True)
class Box:
    """A `Drs` or an `Sdrs`. A tree is its outermost box, and ``str`` gives its bracketed form.

    Attributes:
        atoms: The box's atomic conditions.
        scopes: The box's complex conditions, which contain other boxes.
        sentence: The index (from 0) of the sentence that the box is aligned to, if known. Equality
            comparisons ignore it.
        token: The index of the box's anchor token in that sentence, if known. Equality comparisons
            ignore it.
    """

    kind: ClassVar[str]

    atoms: tuple[Atom, ...] = ()
    scopes: tuple[Scope, ...] = ()
    sentence: int | None = field(default=None, compare=False)
    token: int | None = field(default=None, compare=False)

    def boxes(self) -> Iterator[Box]:
        """Yield this box and all below it, in order of opening."""
        waiting = [self]
        while waiting:
            box = waiting.pop()
            yield box
            for scope in box.scopes[::-1]:
                waiting += scope.boxes[::-1]

    def conditions(self) -> Iterator[Atom | Scope]:
        """Yield the atoms and scopes of this box and of all below it, box by box."""
        for box in self.boxes():
            yield from box.atoms
            yield from box.scopes

    def referents(self) -> dict[Variable, list[Atom]]:
        """Map each referent and proposition label to the atoms in this subtree that mention it."""
        mentions: dict[Variable, list[Atom]] = {}
        for condition in self.conditions():
            for referent in referents_of(condition):
                atoms = mentions.setdefault(referent, [])
                if isinstance(condition, Atom):
                    atoms.append(condition)
        return mentions

    def rebuild(self, change: Callable[[int, Box], Box]) -> Box:
        """Return the tree with each box replaced by ``change(number, box)``.

        Boxes are numbered in order of opening, and a box is changed after those within it.
        """
        built: list[Box] = []
        for number, box in reversed(list(enumerate(self.boxes()))):
            if box.scopes:
                scopes = [Scope(s.label, tuple([built.pop() for _ in s.boxes])) for s in box.scopes]
                box = type(box)(box.atoms, tuple(scopes), box.sentence, box.token)
            built.append(change(number, box))
        return built[0]

    def with_atoms(self, atoms: Iterable[Atom]) -> Box:
        """Return a copy of this box with its atoms replaced by ``atoms``. Scopes are unchanged."""
        return type(self)(tuple(atoms), self.scopes, self.sentence, self.token)

    def __str__(self) -> str:
        return write_tree(self)


@dataclass(frozen=True, slots=True)
class Drs(Box):
    """An elementary box: its atoms and scopes are its conditions."""

    kind: ClassVar[str] = "DRS"


@dataclass(frozen=True, slots=True)
class Sdrs(Box):
    """A segmented box: its scopes are segments, and its atoms the relations between them."""

    kind: ClassVar[str] = "SDRS"


Node = Box | Scope | Atom


def referents_of(condition: Atom | Scope) -> list[Variable]:
    """Return the referents among an atom's arguments, or the label of a proposition's scope.

    Constants, segment labels and repeats are left out.
    """
    terms = condition.arguments if isinstance(condition, Atom) else (condition.label,)
    referents: list[Variable] = []
    for term in terms:
        if isinstance(term, Variable) and term.sort != SEGMENT and term not in referents:
            referents.append(term)
    return referents


def scope_size(kind: str) -> int:
    """Return how many boxes a scope of this kind holds."""
    return OPERATORS.get(kind, 1)


def is_reserved(name: str) -> bool:
    """Return whether the bracketed form reserves this name for boxes or scopes."""
    return _RESERVED.fullmatch(name) is not None


@lru_cache(maxsize=20_000)
def to_symbol(word: str) -> str:
    """Escape a word so that it can be the name of a relation in the bracketed form.

    White space becomes ``_``, parentheses become ``-lrb-`` and ``-rrb-``, and a reserved name is
    put in lower case. Other words are unchanged.
    """
    symbol = "_".join(word.split()).replace("(", "-lrb-").replace(")", "-rrb-")
    return symbol.lower() if is_reserved(symbol) else symbol or "_"


def traverse(tree: Box) -> Iterator[Node | None]:
    """Yield the nodes in written order, and `None` wherever a box or a scope closes."""
    waiting: list[Node | None] = [tree]
    while waiting:
        node = waiting.pop()
        yield node
        if isinstance(node, Scope):
            waiting += (None, *node.boxes[::-1])
        elif isinstance(node, Sdrs):
            waiting += (None, *node.atoms[::-1], *node.scopes[::-1])
        elif isinstance(node, Box):
            waiting += (None, *node.scopes[::-1], *node.atoms[::-1])


def write_tree(tree: Box, alignments: bool = False) -> str:
    """Return the bracketed form. With ``alignments``, a box of sentence 3 opens as ``DRS-3(``."""
    tokens: list[str] = []
    for node in traverse(tree):
        if isinstance(node, Atom):
            tokens += (f"{node.relation}(", *map(str, node.arguments), ")")
        elif isinstance(node, Scope):
            tokens.append(f"{node.label}(")
        elif isinstance(node, Box):
            aligned = alignments and node.sentence is not None
            tokens.append(f"{node.kind}-{node.sentence}(" if aligned else f"{node.kind}(")
        else:
            tokens.append(")")
    return " ".join(tokens)
