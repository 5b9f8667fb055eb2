"""Boxes as DRT draws them, in any medium: referents above, conditions below."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from drts_allennlp.meaning import Box, Scope, Term, Variable
from drts_allennlp.meaning.binding import universes

SIGNS = {"NOT": "¬", "POS": "◇", "NEC": "□", "IMP": "⇒", "OR": "∨", "DUP": "?"}

Block = TypeVar("Block")
Piece = str | Variable


class Medium(Protocol[Block]):
    def line(self, pieces: Sequence[Piece]) -> Block: ...

    def beside(self, blocks: Sequence[Block], sign: int) -> Block:
        """The block at the place ``sign`` is an operator, and the others are its boxes."""

    def frame(self, above: Sequence[Block], below: Sequence[Block]) -> Block: ...


def printable(text: str) -> str:
    """Text that cannot steer a terminal or spoil XML: control characters are shown as escapes."""
    return text if text.isprintable() else "".join(map(_escaped, text))


def _escaped(character: str) -> str:
    return character if character.isprintable() else ascii(character)[1:-1]


def spell(piece: Piece) -> str:
    return str(piece).lower() if isinstance(piece, Variable) else printable(piece)


def lay_out(tree: Box, medium: Medium[Block]) -> Block:
    drawn: list[Block] = []
    for box, referents in reversed(list(zip(tree.boxes(), universes(tree), strict=True))):
        atoms = [
            medium.line([atom.relation, "(", *_listed(atom.arguments, ", "), ")"])
            for atom in box.atoms
        ]
        scopes = [_scope(s, [drawn.pop() for _ in s.boxes], medium) for s in box.scopes]
        if box.kind == "SDRS":
            drawn.append(medium.frame(scopes, atoms))
        else:
            drawn.append(medium.frame([medium.line(_listed(referents, " "))], atoms + scopes))
    return drawn[0]


def _listed(terms: Sequence[Term], between: str) -> list[Piece]:
    pieces = (term if isinstance(term, Variable) else term.value for term in terms)
    return [found for piece in pieces for found in (between, piece)][1:]


def _scope(scope: Scope, boxes: list[Block], medium: Medium[Block]) -> Block:
    label = scope.label
    sign: list[Piece] = [label, ":"] if isinstance(label, Variable) else [SIGNS[label]]
    if len(boxes) < 2:
        return medium.beside([medium.line([*sign, " "]), *boxes], 0)
    return medium.beside([boxes[0], medium.line([" ", *sign, " "]), *boxes[1:]], 1)
