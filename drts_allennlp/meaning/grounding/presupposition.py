"""Splits and builds trees in the layout of GMB 1.0.0: a presupposed box and an asserted box."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from drts_allennlp.meaning.accessibility import ROOT, Contexts
from drts_allennlp.meaning.clauses import is_numbered
from drts_allennlp.meaning.naming import CONTINUATION, renumber, variables
from drts_allennlp.meaning.tree import SEGMENT, Atom, Box, Drs, Scope, Sdrs, Variable

PRESUPPOSITION = "PRESUPPOSITION"


def presupposed_boxes(tree: Box) -> list[Box]:
    """Return the boxes that hold a tree's presuppositions, such as names and definite nouns.

    These are the segments of the root that are the first argument of a ``PRESUPPOSITION``.
    """
    labels = {a.arguments[0] for a in tree.atoms if a.relation.upper() == PRESUPPOSITION}
    return [scope.boxes[0] for scope in tree.scopes if scope.label in labels]


def take_apart(tree: Box) -> tuple[Box, Box]:
    """Split a tree into its presupposed DRS (empty if there is none) and its main box."""
    if len(tree.scopes) == 2 and len(set(tree.atoms)) == 1:
        first, second = (scope.boxes[0] for scope in tree.scopes)
        if isinstance(first, Drs) and any(first is box for box in presupposed_boxes(tree)):
            return first, second
    return Drs(sentence=tree.sentence), tree


def put_together(presupposed: Box, mains: Sequence[Box]) -> Box:
    """Build a tree from a presupposed box and main boxes, which ``CONTINUATION`` chains together.

    An empty presupposed box is omitted.
    """
    boxes = (presupposed, *mains)
    taken = Counter[str]()
    taken[SEGMENT] = max((v.number for box in boxes for v in variables(box)), default=0)

    def chain(relation: str, segments: Sequence[Box]) -> Box:
        if len(segments) == 1:
            return segments[0]
        labels = [Variable(SEGMENT, taken[SEGMENT] + 1 + place) for place in range(len(segments))]
        taken[SEGMENT] += len(segments)
        return Sdrs(
            tuple(Atom(relation, pair) for pair in pairwise(labels)),
            tuple(Scope(label, (box,)) for label, box in zip(labels, segments, strict=True)),
            segments[0].sentence,
        )

    main = chain(CONTINUATION, mains)
    filled = presupposed.atoms or presupposed.scopes
    return chain(PRESUPPOSITION, [presupposed, main]) if filled else main


def without_restatements(tree: Box) -> Box:
    """Return the tree without the presupposed atoms that the main box also asserts.

    Atoms with a number placeholder are always kept.
    """
    presupposed, main = take_apart(tree)
    if not presupposed.atoms:
        return tree
    contexts = Contexts(main)
    boxes = (
        box for box, context in zip(contexts.boxes, contexts.of, strict=True) if context == ROOT
    )
    asserted = {atom for box in boxes for atom in box.atoms if not is_numbered(atom)}
    not_asserted = tuple(atom for atom in presupposed.atoms if atom not in asserted)
    return put_together(replace(presupposed, atoms=not_asserted), [main])


def merge(trees: Sequence[Box]) -> Box:
    """Merge the trees of a document's sentences into one tree, and renumber its variables.

    The trees may share referents, but not the labels of propositions or segments. Their main boxes
    are chained by ``CONTINUATION``. All presuppositions go into one box, except for the atoms that
    an earlier sentence has already stated.
    """
    atoms: list[Atom] = []
    scopes: list[Scope] = []
    stated: set[Atom] = set()
    mains = []
    for tree in trees:
        presupposed, main = take_apart(tree)
        atoms += (atom for atom in presupposed.atoms if atom not in stated)
        scopes += presupposed.scopes
        mains.append(main)
        stated.update(atom for box in tree.boxes() for atom in box.atoms)
    return renumber(put_together(Drs(tuple(atoms), tuple(scopes), trees[0].sentence), mains))
