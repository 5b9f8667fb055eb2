"""Works out how the boxes of an SBN nest inside each other, for conversion to a tree."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from drts_allennlp.meaning.naming import CONTINUATION
from drts_allennlp.meaning.sbn.sequence import (
    CONJUNCTION,
    FIRST_BOX,
    NEGATION,
    OPERATOR_CONNECTORS,
    WITHIN_A_CLAUSE,
    Edge,
    Sbn,
)


@dataclass(slots=True, eq=False)
class NestedBox:
    """An SBN box with its child boxes.

    A connector such as ``NEGATION <1`` opens a box and *ties* it to the earlier box that its index
    points at.

    Attributes:
        position: The box's position in the SBN.
        connector: The connector that ties the box to its parent.
        concepts: The positions of the box's concepts, including the concepts of its ``CONJUNCTION``
            boxes.
        tied: The children that are attached by a connector, in order.
        propositions: The children that are the argument of a role of one of the box's concepts.
        parent: The box that lists this box in its ``tied`` or ``propositions``.
        is_tied: Whether the parent lists this box in ``tied``.
    """

    position: int
    connector: str
    concepts: list[int]
    tied: list["NestedBox"] = field(default_factory=list)
    propositions: list["NestedBox"] = field(default_factory=list)
    parent: "NestedBox | None" = None
    is_tied: bool = False


def nest(sbn: Sbn, edges: Sequence[Edge]) -> list[NestedBox]:
    """Arrange the boxes of an SBN in a hierarchy, and return the outermost boxes (usually one).

    ``edges`` are the SBN's roles. Normally a box is a child of the box that its connector points
    at. There are three exceptions.

    A box that is the argument of a role becomes a child of the box that holds the role.

    In "It rains, he said", the role points backwards from an unconnected box. The box of "he said"
    then replaces the box of "It rains" in the hierarchy, so that the following text is not part of
    what he said.

    A new clause whose connector points at a box under an operator, such as a negation, becomes a
    child of the box around that operator.
    """
    members, ties, connectors = sbn.boxes(), sbn.ties(), sbn.connectors()
    box_of = {concept: box for box, concepts in members.items() for concept in concepts}
    pointed_from = {
        target: box_of[source]
        for source, _, target in reversed(edges)
        if target is not None and target in members
    }
    points_back_at = {box: target for target, box in pointed_from.items() if target < box}
    used = _used_boxes(sbn, edges, box_of)

    boxes: dict[int, NestedBox] = {}  # what stands for each position
    outermost: list[NestedBox] = []
    for position, concepts in members.items():
        name = CONTINUATION if position == FIRST_BOX else connectors[position].name
        box = boxes[position] = NestedBox(position, name, concepts)
        if pointed_from.get(position, position) < position:
            box.parent = boxes[pointed_from[position]]
            box.parent.propositions.append(box)
        elif position in ties and name == CONJUNCTION:
            boxes[position] = boxes[ties[position]]
            boxes[position].concepts += concepts
        elif position in ties:
            box.parent = boxes[ties[position]]
            if name not in WITHIN_A_CLAUSE:
                box.parent = _parent_for_clause(box.parent, {boxes[b] for b in used[position]})
            box.parent.tied.append(box)
            box.is_tied = True
        elif position in points_back_at and name not in OPERATOR_CONNECTORS:
            earlier = boxes[points_back_at[position]]
            _take_place(box, earlier, outermost)
            boxes[points_back_at[position]] = box
        else:
            outermost.append(box)
    return outermost


def _used_boxes(sbn: Sbn, edges: Sequence[Edge], box_of: Mapping[int, int]) -> dict[int, set[int]]:
    """Map each clause to the earlier boxes that hold a concept that one of its roles points at.

    A clause is a box together with the negated, modal, conjoined and alternative boxes attached to
    it, and is identified by that first box. ``box_of`` gives the box of each concept.
    """
    connectors, clause_of = sbn.connectors(), dict[int, int]()
    for box, earlier in sbn.ties().items():
        if connectors[box].name in WITHIN_A_CLAUSE:
            clause_of[box] = clause_of.get(earlier, earlier)
    used = defaultdict(set)
    for source, _, target in edges:
        clause = clause_of.get(box_of[source], box_of[source])
        if target is not None and box_of.get(target, clause) < clause:
            used[clause].add(box_of[target])
    return used


def _parent_for_clause(box: NestedBox, used: Collection[NestedBox]) -> NestedBox:
    """Return the parent for a new clause whose connector points at ``box``.

    If ``box`` is under operators, the parent is the box around them. In "If he is not ill, he will
    come", the PMB connects the consequence to the negated box, although it is not negated.

    The exception is a universal quantifier, which is written as two negations. ``used`` holds the
    boxes whose concepts the new clause refers to. If the quantifier's restrictor is among them, the
    clause stays in the quantifier's scope: "Every child came, and he sang".
    """
    path = [box]
    while path[-1].is_tied and path[-1].connector in WITHIN_A_CLAUSE and path[-1].parent:
        path.append(path[-1].parent)
    clause = path.pop()
    while len(path) > 1 and path[-1].connector == path[-2].connector == NEGATION:
        restrictor, nucleus = path.pop(), path.pop()
        if restrictor in used:
            clause = nucleus
    return clause


def _take_place(box: NestedBox, earlier: NestedBox, outermost: list[NestedBox]) -> None:
    """Put ``box`` where ``earlier`` is in the hierarchy, and nest ``earlier`` inside ``box``.

    In "It rains, he said", ``earlier`` is "It rains" and becomes a proposition of "he said". If
    ``earlier`` has no parent, the list ``outermost`` is updated in place.
    """
    parent = box.parent = earlier.parent
    siblings = outermost
    if parent:
        siblings = parent.tied if earlier.is_tied else parent.propositions
    siblings[siblings.index(earlier)] = box
    box.connector, earlier.connector = earlier.connector, CONTINUATION
    box.is_tied, earlier.is_tied = earlier.is_tied, False
    box.propositions.append(earlier)
    earlier.parent = box
