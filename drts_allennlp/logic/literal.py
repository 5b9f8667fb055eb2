"""Translates a DRS tree literally, without normalising it, into a formula or another notation."""

from collections import defaultdict
from typing import Any, NamedTuple, Protocol, TypeVar

from drts_allennlp.logic.formulas import Equal, Formula, Holds, Not, Or, Rule, all_of, exists
from drts_allennlp.meaning import Atom, Box, Clause, Scope, Term, Variable
from drts_allennlp.meaning.binding import universes
from drts_allennlp.meaning.clauses import BOX, clause_sources
from drts_allennlp.meaning.dialects import SBN_UNEQUAL, UNKNOWN, is_equation, with_copulas_asserted

ACCESS = "possible_world"
_WORLD = "W"

Condition = TypeVar("Condition", covariant=True)


class Content(NamedTuple):
    """A translated DRS box: its referents (``universe``) and its translated ``conditions``."""

    universe: list[Variable]
    conditions: list[Any]


class Notation(Protocol[Condition]):
    """An output format for `translated`, with a method that builds each kind of DRS condition."""

    def atom(self, formula: Holds | Equal) -> Condition:
        """Return an atomic formula or an equation, written in this notation."""

    def box(self, content: Content) -> Condition:
        """Return a box as one condition: the existential closure of its conditions."""

    def negation(self, content: Content) -> Condition:
        """Return the negation of a box."""

    def implication(self, first: Content, second: Content) -> Condition:
        """Return the implication from the first box to the second."""

    def disjunction(self, first: Content, second: Content) -> Condition:
        """Return the disjunction of two boxes."""


class _Formulas:
    def __init__(self) -> None:
        self.atoms: list[Formula] = []

    def atom(self, formula: Holds | Equal) -> Formula:
        self.atoms.append(formula)
        return formula

    def box(self, content: Content) -> Formula:
        return exists(content.universe, all_of(content.conditions))

    def negation(self, content: Content) -> Formula:
        return Not(self.box(content))

    def implication(self, first: Content, second: Content) -> Formula:
        return Rule(tuple(first.universe), all_of(first.conditions), self.box(second))

    def disjunction(self, first: Content, second: Content) -> Formula:
        return Or((self.box(first), self.box(second)))


def literal_formula(tree: Box) -> Formula:
    """Return a well-formed tree as a formula, with a predicate for each of its atoms."""
    return translated(tree, _Formulas())


def literal_atoms(tree: Box) -> list[Formula]:
    """Return the predicates and equations in a tree's `literal_formula`, last box first."""
    translated(tree, notation := _Formulas())
    return notation.atoms


def translated(tree: Box, notation: Notation[Condition]) -> Condition:
    """Translate a well-formed tree into a notation.

    Segments are merged, and discourse relations are left out. Under ``POS``, ``NEC`` or a
    proposition, a predicate holds in another world, so that nothing follows about the actual world.
    A copula's proposition is asserted, and ``DUP`` becomes an implication. The translation is
    bottom-up, so the tree may be of any depth.
    """
    tree = with_copulas_asserted(tree)
    boxes, referents = list(tree.boxes()), universes(tree)
    box_clauses = defaultdict(list)
    worlds: dict[Term, Term | None] = {Variable(BOX, 0): None}
    for clause, source in clause_sources(tree).items():
        box_clauses[clause.box.number].append((clause, source))
        if isinstance(source, Scope):
            for box in clause.arguments[-len(source.boxes) :]:
                worlds[box] = _inner_world(clause, source) or worlds[clause.box]

    contents: dict[Term, Content] = {}
    for number in reversed(range(len(boxes))):
        name = Variable(BOX, number)
        universe, conditions = contents[name] = Content(list(referents[number]), [])
        for clause, source in box_clauses[number]:
            if isinstance(source, Atom):
                if boxes[number].kind == "DRS":
                    conditions.append(_atom(clause, source, worlds[name], notation))
                continue
            inner = [contents.pop(box) for box in clause.arguments[-len(source.boxes) :]]
            if source.kind == "K":
                universe += inner[0].universe
                conditions += inner[0].conditions
            else:
                conditions.append(_scope(clause, source, inner, worlds[name], notation))
    return notation.box(contents[Variable(BOX, 0)])


def _atom(
    clause: Clause, atom: Atom, world: Term | None, notation: Notation[Condition]
) -> Condition:
    """Translate an atom into a predicate, an equation or a negated equation.

    An equation with "?" stays a predicate, since two questions may have different answers.
    """
    is_known = all(str(argument) != UNKNOWN for argument in atom.arguments)
    is_inequality = atom.relation == SBN_UNEQUAL and len(atom.arguments) == 2
    is_equality = is_known and (is_equation(atom) or is_inequality)
    arguments = clause.arguments
    written = notation.atom(
        Equal(*arguments) if is_equality else Holds(clause.relation, world, arguments)
    )
    return notation.negation(Content([], [written])) if is_inequality and is_known else written


def _inner_world(clause: Clause, scope: Scope) -> Variable | None:
    first = clause.arguments[0]
    if isinstance(first, Variable) and scope.kind in ("P", "POS", "NEC"):
        return first if scope.kind == "P" else Variable(_WORLD, first.number)
    return None


def _scope(
    clause: Clause,
    scope: Scope,
    inner: list[Content],
    world: Term | None,
    notation: Notation[Condition],
) -> Condition:
    if scope.kind in ("POS", "NEC") and (other := _inner_world(clause, scope)):
        access = notation.atom(Holds(ACCESS, world, (other,)))
        if scope.kind == "POS":
            return notation.box(
                Content([other, *inner[0].universe], [access, *inner[0].conditions])
            )
        return notation.implication(Content([other], [access]), inner[0])
    if len(inner) == 2:
        return (notation.disjunction if scope.kind == "OR" else notation.implication)(*inner)
    return notation.negation(inner[0]) if scope.kind == "NOT" else notation.box(inner[0])
