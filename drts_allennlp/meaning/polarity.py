"""Whether a tree affirms or denies each of its conditions."""

from collections.abc import Iterator
from typing import NamedTuple

from drts_allennlp.meaning.tree import Atom, Box


class Stance(NamedTuple):
    """An atom, and where it stands.

    Attributes:
        atom: The atom.
        denied: Whether it is under an odd number of negations. The left side of an ``IMP`` is one.
        operators: The kinds of the scopes around it, from the outermost.
    """

    atom: Atom
    denied: bool
    operators: tuple[str, ...]


def stances(tree: Box) -> Iterator[Stance]:
    """Yield the stance of every atom of a tree.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> tree = read_tree("DRS( IMP( DRS( dog( X1 ) ) DRS( bark( E1 ) ) ) )")
        >>> sorted((stance.atom.relation, stance.denied) for stance in stances(tree))
        [('bark', False), ('dog', True)]
    """
    waiting: list[tuple[Box, bool, tuple[str, ...]]] = [(tree, False, ())]
    while waiting:
        box, denied, operators = waiting.pop()
        yield from (Stance(atom, denied, operators) for atom in box.atoms)
        for scope in box.scopes:
            for side, held in enumerate(scope.boxes):
                flips = scope.kind == "NOT" or (scope.kind == "IMP" and side == 0)
                waiting.append((held, denied != flips, (*operators, scope.kind)))
