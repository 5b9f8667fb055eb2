"""Lays out a tree in DRT's box notation (referents above conditions) for any drawing backend."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from drts_allennlp.meaning import Atom, Box, Scope, Term, Variable
from drts_allennlp.meaning.binding import universes

SIGNS = {"NOT": "¬", "POS": "◇", "NEC": "□", "IMP": "⇒", "OR": "∨", "DUP": "?"}

Block = TypeVar("Block")
Piece = str | Variable


class Medium(Protocol[Block]):
    """A drawing backend, such as HTML or SVG. A block is a finished part of a drawing."""

    def line(self, pieces: Sequence[Piece]) -> Block:
        """Return the block of one line of text and variables."""

    def beside(self, blocks: Sequence[Block], sign: int) -> Block:
        """Join blocks side by side, to draw a complex condition such as box ⇒ box.

        ``sign`` is the index in ``blocks`` of the operator or the label.
        """

    def frame(self, above: Sequence[Block], below: Sequence[Block]) -> Block:
        """Return a rectangle that is split in two by a horizontal line.

        The blocks ``above`` (usually the referents) are stacked in its upper part, and the blocks
        ``below`` (the conditions) in its lower part.
        """


def printable(text: str) -> str:
    """Return text with its control characters escaped, so that it is safe in a terminal or XML."""
    return text if text.isprintable() else "".join(map(_escaped, text))


def _escaped(character: str) -> str:
    return character if character.isprintable() else ascii(character)[1:-1]


def spell(piece: Piece) -> str:
    """Return the display text of a variable (``X1`` is ``x1``), or a string made `printable`."""
    return str(piece).lower() if isinstance(piece, Variable) else printable(piece)


def lay_out(
    tree: Box,
    medium: Medium[Block],
    finish: Callable[[Block, int, int], Block] = lambda block, *_: block,
) -> Block:
    """Draw a tree in a medium, and return the block of its outermost box.

    ``finish`` may change the block of each condition. It is called with the block, the number of
    the condition's box, and the condition's index in that box.
    """
    drawn: list[Block] = []
    numbered = list(enumerate(zip(tree.boxes(), universes(tree), strict=True)))
    for number, (box, referents) in reversed(numbered):
        blocks = [medium.line(atom_pieces(atom)) for atom in box.atoms]
        blocks += [_scope(s, [drawn.pop() for _ in s.boxes], medium) for s in box.scopes]
        blocks = [finish(block, number, place) for place, block in enumerate(blocks)]
        atoms, scopes = blocks[: len(box.atoms)], blocks[len(box.atoms) :]
        if box.kind == "SDRS":
            drawn.append(medium.frame(scopes, atoms))
        else:
            drawn.append(medium.frame([medium.line(_listed(referents, " "))], atoms + scopes))
    return drawn[0]


def atom_pieces(atom: Atom) -> list[Piece]:
    """Split a condition's text, such as ``Agent(e1, x1)``, into strings and variables."""
    return [atom.relation, "(", *_listed(atom.arguments, ", "), ")"]


def _listed(terms: Sequence[Term], between: str) -> list[Piece]:
    pieces = (term if isinstance(term, Variable) else term.value for term in terms)
    return [part for piece in pieces for part in (between, piece)][1:]


def _scope(scope: Scope, boxes: list[Block], medium: Medium[Block]) -> Block:
    label = scope.label
    sign: list[Piece] = [label, ":"] if isinstance(label, Variable) else [SIGNS[label]]
    if len(boxes) < 2:
        return medium.beside([medium.line([*sign, " "]), *boxes], 0)
    return medium.beside([boxes[0], medium.line([" ", *sign, " "]), *boxes[1:]], 1)
