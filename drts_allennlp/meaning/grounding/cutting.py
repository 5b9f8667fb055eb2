"""Cuts the tree of a document into a tree for each of its sentences."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

from drts_allennlp.meaning.grounding.presupposition import presupposed_boxes
from drts_allennlp.meaning.naming import CONTINUATION
from drts_allennlp.meaning.tree import Atom, Box, Drs, Scope, Sdrs, Variable

Condition = Atom | Scope


def cut(tree: Box) -> dict[int, Box]:
    """Split an aligned tree by sentence, and return a map from sentence index to partial tree.

    Variables keep their names. A root DRS and a presupposed DRS hold conditions from all sentences,
    so their conditions are distributed among the sentences. Any other DRS stays whole. For each
    sentence, an SDRS keeps the segments with content from that sentence, and the relations between
    those segments.
    """
    shared = presupposed_boxes(tree) if isinstance(tree, Sdrs) else [tree]
    sentences_using: dict[Variable, set[int]] = defaultdict(set)

    def record_uses(box: Box) -> None:
        if isinstance(box, Sdrs):
            for scope in box.scopes:
                record_uses(scope.boxes[0])
        elif not any(box is other for other in shared):
            for variable in _variables(Scope("", (box,))):
                sentences_using[variable].add(box.sentence or 0)

    def parts(box: Box) -> dict[int, Box]:
        if isinstance(box, Sdrs):
            return _regroup(box, [parts(scope.boxes[0]) for scope in box.scopes])
        if any(box is other for other in shared):
            return _distribute(box, sentences_using)
        return {box.sentence or 0: box}

    record_uses(tree)
    return dict(sorted(parts(tree).items()))


def _regroup(box: Box, segments: list[dict[int, Box]]) -> dict[int, Box]:
    grouped: dict[int, list[Scope]] = defaultdict(list)
    for scope, parts in zip(box.scopes, segments, strict=True):
        for sentence, part in parts.items():
            grouped[sentence].append(Scope(scope.label, (part,)))
    trees = {}
    for sentence, scopes in grouped.items():
        labels = [scope.label for scope in scopes if isinstance(scope.label, Variable)]
        relations = [atom for atom in box.atoms if set(atom.arguments) <= set(labels)]
        relations = relations or [Atom(CONTINUATION, pair) for pair in pairwise(labels)]
        several = len(scopes) > 1
        trees[sentence] = (
            Sdrs(tuple(relations), tuple(scopes), sentence) if several else scopes[0].boxes[0]
        )
    return trees


def _distribute(box: Box, sentences_using: Mapping[Variable, set[int]]) -> dict[int, Box]:
    """Distribute the conditions of a box among the sentences, and return a DRS per sentence.

    An unaligned condition gets the sentence of the nearest aligned condition that shares a variable
    with it. Failing that, the condition is copied to every sentence that uses its variables, as
    happens to ``now( T1 )``. ``sentences_using`` gives these sentences for each variable.
    """
    conditions: list[Condition] = [*box.atoms, *box.scopes]
    variables = [set(_variables(condition)) for condition in conditions]
    anchors = [c.sentence if isinstance(c, Atom) else c.boxes[0].sentence for c in conditions]
    sentences_of = {number: {anchor} for number, anchor in enumerate(anchors) if anchor is not None}
    settled = False
    while not settled:
        settled = True
        for number in sorted(set(range(len(conditions))) - set(sentences_of)):
            if near := [other for other in sentences_of if variables[other] & variables[number]]:
                sentences_of[number] = sentences_of[
                    min((abs(other - number), other) for other in near)[1]
                ]
                settled = False
    grouped: dict[int, list[Condition]] = defaultdict(list)
    for number, condition in enumerate(conditions):
        using = {
            sentence
            for variable in variables[number]
            for sentence in sentences_using.get(variable, ())
        }
        for sentence in sentences_of.get(number) or using or [box.sentence or 0]:
            grouped[sentence].append(condition)
    return {
        sentence: Drs(
            tuple(condition for condition in group if isinstance(condition, Atom)),
            tuple(condition for condition in group if isinstance(condition, Scope)),
            sentence,
        )
        for sentence, group in grouped.items()
    }


def _variables(condition: Condition) -> Iterator[Variable]:
    if isinstance(condition, Atom):
        terms = list(condition.arguments)
    else:
        boxes = [box for child in condition.boxes for box in child.boxes()]
        terms = [term for box in boxes for atom in box.atoms for term in atom.arguments]
    return (term for term in terms if isinstance(term, Variable))
