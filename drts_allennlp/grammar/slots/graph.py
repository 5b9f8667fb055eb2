"""The form in which the stage ``slots`` sees a tree."""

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
    """Something that a token predicts.

    Attributes:
        place: The token. `None` is for what no token predicts, such as ``now``.
        kind: A sort, for a *mention* of a referent. Or an operator; `PROPOSITION_SCOPE`, which is
            also a mention; `SEGMENTS`, for an SDRS of two; or `RELATION`, for one that its token
            spells, as a preposition does.
        names: For a mention, its concept, or a relation with a constant, or nothing. For the other
            kinds, their relations.
        is_head: Whether it is known to be a noun or a verb, which anchors its referent's roles.
    """

    place: Place
    kind: str
    names: tuple[str, ...] = ()
    is_head: bool = False


class Role(NamedTuple):
    """A relation between two referents, each given by its last mention, in a box.

    ``name`` is the relation's, or the number of the `RELATION` node that spells it.
    """

    name: str | int
    source: int
    target: int
    box: int


@dataclass(frozen=True, slots=True)
class SlotGraph:
    """A tree as nodes in the order of the text, which are known by their numbers.

    Node 0 is the root. Node ``n`` may open the boxes ``2 * n`` and ``2 * n + 1``. A box that holds
    a node of the kind `SEGMENTS` is that SDRS, and holds nothing else.

    Attributes:
        nodes: The nodes.
        homes: The box that each node is in.
        referents: For each mention, the last one of the same referent. Other nodes have themselves.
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
    """Return a number that is larger for a box than for any that is accessible from it."""
    steps = 0
    while box > PRESUPPOSED_BOX:
        steps, box = steps + 1 + box % 2, homes[box // 2]
    return steps + (box == MAIN_BOX)
