"""The slot graph: a tree as a list of nodes, each predicted at a token by the ``slots`` stage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from drts_allennlp.grammar.stages import Place
from drts_allennlp.meaning.tree import OPERATORS, PROPOSITION, REFERENT_SORTS

# A node's kind is one of these, the sort of a referent, or an operator.
ROOT, RELATION, PROPOSITION_SCOPE, SEGMENTS = "root", "relation", "proposition", "SDRS"
BOX_COUNTS = {ROOT: 2, SEGMENTS: 2, PROPOSITION_SCOPE: 1, **OPERATORS}
SORTS = {**{sort: sort for sort in (*REFERENT_SORTS, PROPOSITION)}, PROPOSITION_SCOPE: PROPOSITION}
MAIN_BOX, PRESUPPOSED_BOX = 0, 1  # the two boxes that the root opens


class Node(NamedTuple):
    """A node of a slot graph: a mention of a referent, a scope, or a relation named by a word.

    In "It never rains", "never" gives a node of kind ``NOT``, and "rains" gives a mention of kind
    ``E`` with the name ``rain``.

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
    """A relation between two referents in a slot graph, such as ``Agent( E1 X1 )``.

    Attributes:
        name: The relation's name. For a relation named by a word, such as a preposition, the index
            of the `RELATION` node that holds the name.
        source: The first argument, as the index of the last node that mentions the referent.
        target: The second argument, given in the same way.
        box: The number of the box that contains the relation.
    """

    name: str | int
    source: int
    target: int
    box: int


@dataclass(frozen=True, slots=True)
class SlotGraph:
    """A DRS tree represented as a list of nodes in text order, and the roles between them.

    Nodes are identified by index. Boxes are numbered after the node that opens them: node ``n``
    opens box ``2 * n`` if it is a ``NOT``, and also box ``2 * n + 1`` if it is an ``IMP``. Node 0
    is the root, which opens the main box (0) and the box of presuppositions (1). A box that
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
    """Return the numbers of all the boxes that a graph's nodes open, in increasing order.

    Node ``n`` opens no box, box ``2 * n``, or boxes ``2 * n`` and ``2 * n + 1``, depending on its
    kind.
    """
    counts = (BOX_COUNTS.get(node.kind, 0) for node in nodes)
    return [2 * number + side for number, count in enumerate(counts) for side in range(count)]


def depth(box: int, homes: Sequence[int] | Mapping[int, int]) -> int:
    """Return how deeply a box is nested. ``homes`` gives the box that contains each node.

    The box of presuppositions has depth 0 and the main box depth 1. A scope's second box counts as
    one deeper than its first, so a box is deeper than every other box that is accessible from it.
    """
    steps = 0
    while box > PRESUPPOSED_BOX:
        steps, box = steps + 1 + box % 2, homes[box // 2]
    return steps + (box == MAIN_BOX)
