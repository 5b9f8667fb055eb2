"""Decides which box of an SBN stands in which, as a tree needs it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from drts_allennlp.meaning.naming import CONTINUATION
from drts_allennlp.meaning.sbn.sequence import (
    CONJUNCTION,
    FIRST_BOX,
    OPERATOR_CONNECTORS,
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
    """

    position: int
    connector: str
    concepts: list[int]
    tied: list["NestedBox"] = field(default_factory=list)
    propositions: list["NestedBox"] = field(default_factory=list)
    parent: "NestedBox | None" = None


def nest(sbn: Sbn, edges: Sequence[Edge]) -> list[NestedBox]:
    """Return the outermost boxes of an SBN that has these ``edges``: as a rule, only one.

    A box that a role points at belongs to the role's box, not to the one that it is tied to.
    In "It rains, he said", the role points back from a box that is tied to none. That box then
    takes the place of the earlier one, so that what follows is not part of what he said.
    """
    members, ties, connectors = sbn.boxes(), sbn.ties(), sbn.connectors()
    box_of = {concept: box for box, concepts in members.items() for concept in concepts}
    pointed_from = {
        target: box_of[source]
        for source, _, target in reversed(edges)
        if target is not None and target in members
    }
    points_back_at = {box: target for target, box in pointed_from.items() if target < box}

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
            box.parent.tied.append(box)
        elif position in points_back_at and name not in OPERATOR_CONNECTORS:
            earlier = boxes[points_back_at[position]]
            _take_place(box, earlier, outermost)
            boxes[points_back_at[position]] = box
        else:
            outermost.append(box)
    return outermost


def _take_place(box: NestedBox, earlier: NestedBox, outermost: list[NestedBox]) -> None:
    """Put ``box`` where ``earlier`` stands, and make ``earlier`` its proposition."""
    parent = box.parent = earlier.parent
    siblings = outermost
    if parent:
        siblings = parent.tied if earlier in parent.tied else parent.propositions
    siblings[siblings.index(earlier)] = box
    box.connector, earlier.connector = earlier.connector, CONTINUATION
    box.propositions.append(earlier)
    earlier.parent = box
