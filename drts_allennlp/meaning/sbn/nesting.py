"""Decides which box of an SBN stands in which, as a tree needs it."""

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
    """A box with everything that depends on it.

    Attributes:
        position: Its position in the SBN.
        connector: The connector that ties it to its parent.
        concepts: The positions of its concepts, with those of its ``CONJUNCTION`` boxes.
        tied: The boxes that a connector ties to it, in order.
        propositions: The boxes that a role of one of its concepts holds.
        parent: The box in whose ``tied`` or ``propositions`` it is.
        is_tied: Whether it is in that box's ``tied``.
    """

    position: int
    connector: str
    concepts: list[int]
    tied: list["NestedBox"] = field(default_factory=list)
    propositions: list["NestedBox"] = field(default_factory=list)
    parent: "NestedBox | None" = None
    is_tied: bool = False


def nest(sbn: Sbn, edges: Sequence[Edge]) -> list[NestedBox]:
    """Return the outermost boxes of an SBN that has these ``edges``: as a rule, only one.

    A box that a role points at belongs to the role's box, not to the one that it is tied to.
    In "It rains, he said", the role points back from a box that is tied to none. That box then
    takes the place of the earlier one, so that what follows is not part of what he said.
    A clause that is tied to a box under an operator belongs to the box around that operator.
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
                box.parent = _whole_clause(box.parent, {boxes[b] for b in used[position]})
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
    """For the first box of each clause, the earlier boxes whose concepts its roles point at."""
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


def _whole_clause(box: NestedBox, used: Collection[NestedBox]) -> NestedBox:
    """Return the box around the operators that ``box`` is under, where a further clause belongs.

    In "If he is not ill, he will come" the PMB ties the consequence to the negated box, though the
    negation does not reach it. Only a universal quantifier, which is two negations, keeps a clause
    that has ``used`` its referent: "Every child came, and he sang".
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
    """Put ``box`` where ``earlier`` stands, and make ``earlier`` its proposition."""
    parent = box.parent = earlier.parent
    siblings = outermost
    if parent:
        siblings = parent.tied if earlier.is_tied else parent.propositions
    siblings[siblings.index(earlier)] = box
    box.connector, earlier.connector = earlier.connector, CONTINUATION
    box.is_tied, earlier.is_tied = earlier.is_tied, False
    box.propositions.append(earlier)
    earlier.parent = box
