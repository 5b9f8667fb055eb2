"""The slot graph: the representation of a tree that the ``slots`` stage predicts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from drts_allennlp.grammar.stages import Place
from drts_allennlp.meaning.tree import OPERATORS, PROPOSITION, REFERENT_SORTS

# The kinds of node beside the sorts of referents, and the operators.
ROOT, RELATION, PROPOSITION_SCOPE, SEGMENTS = "root", "relation", "proposition", "SDRS"
BOX_COUNTS = {ROOT: 2, SEGMENTS: 2, PROPOSITION_SCOPE: 1, **OPERATORS}
SORTS = {**{sort: sort for sort in (*REFERENT_SORTS, PROPOSITION)}, PROPOSITION_SCOPE: PROPOSITION}
MAIN_BOX, PRESUPPOSED_BOX = 0, 1  # those of the root


class Node(NamedTuple):
    """A node of a slot graph, predicted at a token: a mention, a scope or a relation.

    Attributes:
        place: The sentence and token, or `None` for a node without a token, such as ``now``.
        kind: A referent's sort, for a *mention* of the referent; an operator; `PROPOSITION_SCOPE`,
            which is also a mention; `SEGMENTS`, for an SDRS of two segments; or `RELATION`, for a
            relation that is named after its token, such as a preposition.
        names: For a mention: its concept, or a relation and a constant, or nothing. For the other
            kinds: the names of the node's relations.
        is_head: Whether the token is known to be a noun or a verb. The roles of a referent are
            anchored to such a head.
    """

    place: Place
    kind: str
    names: tuple[str, ...] = ()
    is_head: bool = False


class Role(NamedTuple):
    """A relation between two referents in a box. Each referent is given by its last mention.

    ``name`` is the relation's name, or the index of the `RELATION` node that holds the name.
    """

    name: str | int
    source: int
    target: int
    box: int


@dataclass(frozen=True, slots=True)
class SlotGraph:
    """A tree represented as a list of nodes in text order. Nodes are identified by index.

    Node 0 is the root. Node ``n`` may open the boxes ``2 * n`` and ``2 * n + 1``. A box that
    contains a `SEGMENTS` node is an SDRS, and contains nothing else.

    Attributes:
        nodes: The nodes.
        homes: The box that each node is in.
        referents: For each mention, the index of the last mention of the same referent. For any
            other node, the node's own index.
        roles: The relations between referents.
    """

    nodes: Sequence[Node]
    homes: Sequence[int]
    referents: Sequence[int]
    roles: list[Role]


def boxes_of(nodes: Sequence[Node]) -> list[int]:
    """Return the boxes that these nodes open, in order."""
    counts = (BOX_COUNTS.get(node.kind, 0) for node in nodes)
    return [2 * number + side for number, count in enumerate(counts) for side in range(count)]


def depth(box: int, homes: Sequence[int] | Mapping[int, int]) -> int:
    """Return a box's depth, which is greater than the depth of any other box accessible from it."""
    steps = 0
    while box > PRESUPPOSED_BOX:
        steps, box = steps + 1 + box % 2, homes[box // 2]
    return steps + (box == MAIN_BOX)
