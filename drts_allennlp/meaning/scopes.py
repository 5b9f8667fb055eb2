"""The shared traversal of a tree's scopes, which gives the position and polarity of each box."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from drts_allennlp.meaning.tree import Atom, Box, Scope

_BINDING = ("IMP", "DUP")  # the first box's referents are accessible in the second


@dataclass(frozen=True, slots=True, eq=False)
class Position:
    """A box and its position in the tree.

    Attributes:
        box: The box.
        number: The box's index in order of opening, from 0.
        scope: The scope that holds the box, or `None` at the root.
        side: The box's index among the boxes of ``scope``, from 0.
        outer: The position of the box that contains ``scope``.
        accessible: The position of the nearest other box whose referents are accessible. This is
            ``outer``, except that the consequent of an implication has the antecedent.
        denied: Whether the box is under an odd number of negations. The antecedent of an ``IMP``
            counts as one negation.
        operators: The kinds of the enclosing scopes, outermost first.
    """

    box: Box
    number: int = 0
    scope: Scope | None = None
    side: int = 0
    outer: "Position | None" = None
    accessible: "Position | None" = None
    denied: bool = False
    operators: tuple[str, ...] = ()

    @property
    def kind(self) -> str | None:
        """The kind of the scope that holds the box, or ``None`` at the root."""
        return self.scope.kind if self.scope else None

    @property
    def negations(self) -> list[Scope]:
        """The ``NOT`` scopes directly in the box, without those of nested boxes.

        They help to recognise "every" and "or", which SBN writes as negations inside a negation.
        """
        return [scope for scope in self.box.scopes if scope.kind == "NOT"]


def positions(tree: Box) -> Iterator[Position]:
    """Yield the position of each box, in order of opening. The tree need not be well-formed."""
    position, number = Position(tree), 0
    waiting: list[tuple[Position, Scope, int, Position]] = []  # outer, scope, side, accessible
    while True:
        yield position
        if position.scope and position.outer and position.accessible:
            scope, side = position.scope, position.side + 1
            if side < len(scope.boxes):
                binds = side == 1 and scope.kind in _BINDING
                waiting.append(
                    (position.outer, scope, side, position if binds else position.accessible)
                )
        waiting += ((position, s, 0, position) for s in reversed(position.box.scopes) if s.boxes)
        if not waiting:
            return
        outer, scope, side, accessible = waiting.pop()
        kind, number = scope.kind, number + 1
        denied = outer.denied != (kind == "NOT" or (kind == "IMP" and side == 0))
        operators = (*outer.operators, kind)
        position = Position(
            scope.boxes[side], number, scope, side, outer, accessible, denied, operators
        )


class Stance(NamedTuple):
    """An atom with its polarity and enclosing operators, taken from its box's `Position`."""

    atom: Atom
    denied: bool
    operators: tuple[str, ...]


def stances(tree: Box) -> Iterator[Stance]:
    """Yield every atom of a tree with its polarity and enclosing operators.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> tree = read_tree("DRS( IMP( DRS( dog( X1 ) ) DRS( bark( E1 ) ) ) )")
        >>> [(stance.atom.relation, stance.denied) for stance in stances(tree)]
        [('dog', True), ('bark', False)]
    """
    for position in positions(tree):
        for atom in position.box.atoms:
            yield Stance(atom, position.denied, position.operators)
