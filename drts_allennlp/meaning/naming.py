"""Renames variables, and joins trees whose variables must stay apart."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from operator import ne

from drts_allennlp.meaning.tree import SEGMENT, Atom, Box, Scope, Sdrs, Variable, traverse

CONTINUATION = "CONTINUATION"


def rename(tree: Box, new_name: Callable[[Variable], Variable]) -> Box:
    """Return the tree with each variable replaced by ``new_name(variable)``."""

    def rename_box(_: int, box: Box) -> Box:
        atoms = []
        for atom in box.atoms:
            terms = [new_name(t) if isinstance(t, Variable) else t for t in atom.arguments]
            atoms.append(Atom(atom.relation, tuple(terms), atom.sentence, atom.tokens))
        scopes = tuple(
            Scope(new_name(scope.label), scope.boxes)
            if isinstance(scope.label, Variable)
            else scope
            for scope in box.scopes
        )
        return type(box)(tuple(atoms), scopes, box.sentence, box.token)

    return tree.rebuild(rename_box)


def variables(tree: Box) -> list[Variable]:
    """Return a tree's distinct variables: labels in order of opening, then others by first use."""
    labels = [node.label for node in traverse(tree) if isinstance(node, Scope)]
    used = [term for box in tree.boxes() for atom in box.atoms for term in atom.arguments]
    return [term for term in dict.fromkeys([*labels, *used]) if isinstance(term, Variable)]


def renumber(tree: Box, taken: Counter[str] | None = None) -> Box:
    """Return the tree with the variables of each sort numbered from 1.

    If ``taken`` is given, numbering continues from its count for each sort, and the counts are
    updated in place.
    """
    taken = Counter() if taken is None else taken
    names = {}
    for variable in variables(tree):
        taken[variable.sort] += 1
        names[variable] = Variable(variable.sort, taken[variable.sort])
    return rename(tree, names.__getitem__) if any(map(ne, names, names.values())) else tree


def join(trees: Sequence[Box]) -> Box:
    """Return the trees as the segments of one SDRS, chained by ``CONTINUATION``.

    Variables are renumbered so that no two segments share a variable. A single tree is returned
    unchanged.
    """
    if len(trees) == 1:
        return trees[0]
    taken: Counter[str] = Counter()
    labels, segments = [], []
    for tree in trees:
        taken[SEGMENT] += 1
        labels.append(Variable(SEGMENT, taken[SEGMENT]))
        segments.append(Scope(labels[-1], (renumber(tree, taken),)))
    relations = tuple(Atom(CONTINUATION, pair) for pair in pairwise(labels))
    return Sdrs(relations, tuple(segments), trees[0].sentence)
