"""Builds SBN from a decoder's predictions, and ignores any that would make the SBN ill-formed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, pairwise

from drts_allennlp.errors import DrtsError
from drts_allennlp.limits import DEFAULT_LIMITS, Limits
from drts_allennlp.meaning import Constant
from drts_allennlp.meaning.dialects import CONTENT
from drts_allennlp.meaning.sbn import BoxIndex, Concept, ConceptIndex, Connector, Role, Sbn, to_tree
from drts_allennlp.meaning.sbn.sequence import FIRST_BOX, WITHIN_A_CLAUSE

MOST_ROLES = 12  # per concept; this bounds the work, however many roles a decoder predicts
_ALWAYS_SHALLOW = 15  # With at most this many boxes, the tree view is within `_WINDOW_LIMITS`.
_WINDOW_LIMITS = Limits(depth=DEFAULT_LIMITS.depth - 10)  # Joining windows adds to the depth.


class SbnBuilder:
    """Adds connector indices and roles to a sequence of nodes, always giving a well-formed SBN.

    A connector opens a box, and its index, such as ``<1``, *ties* that box to an earlier box.

    Args:
        nodes: The concepts, without their roles, and the name of each connector. A node is
            identified by its position in this sequence, as in an `Sbn`.
        ties: Maps each connector's position to the earlier box to tie it to, or to its own position
            for no tie. Any other value ties the connector to the previous box.
    """

    def __init__(self, nodes: Sequence[Concept | str], ties: dict[int, int]) -> None:
        self._nodes = nodes
        self._roles: dict[int, list[Role]] = {}  # of each concept
        self._concept_numbers: dict[int, int] = {}
        self._box_numbers = {FIRST_BOX: 0}
        self._box_of: dict[int, int] = {}
        self._ties: dict[int, int] = {}
        # For each node, the nodes that it reaches, as the bits of a number.
        self._reached: dict[int, int] = {FIRST_BOX: _bit(FIRST_BOX)}
        self._propositions: set[int] = set()  # boxes that hold a proposition, or point at one
        box = FIRST_BOX
        for position, node in enumerate(nodes):
            if isinstance(node, Concept):
                self._roles[position], self._box_of[position] = [], box
                self._concept_numbers[position] = len(self._concept_numbers)
                self._reached[position] = _bit(position)
                self._reached[box] |= _bit(position)
            else:
                box, self._box_numbers[position] = position, len(self._box_numbers)
                self._reached[box] = _bit(box)
        for previous, box in pairwise(self._box_numbers):
            if ties[box] != box:
                is_earlier = ties[box] < box and ties[box] in self._box_numbers
                self._tie(box, ties[box] if is_earlier else previous)

    def add_constant(self, source: int, name: str, value: str, tokens: Iterable[int] = ()) -> None:
        """Give the concept at ``source`` a role with a constant, copied from ``tokens``."""
        if source in self._roles:
            self._roles[source].append(Role(name, Constant(value), tuple(tokens)))

    def add_role(self, source: int, name: str, target: int, is_needed: bool = False) -> None:
        """Add the role ``name`` from the concept at position ``source`` to the node at ``target``.

        The role is silently ignored if it would close a cycle, or if the concept already has
        `MOST_ROLES` roles and ``is_needed`` is false. A ``Proposition`` role must point at a box,
        and no other role may. It is ignored if the later of the two boxes (the concept's box and
        the target) is already attached to a box by its connector.
        """
        if source not in self._roles or self._reached[target] & _bit(source):
            return
        if len(self._roles[source]) >= MOST_ROLES and not is_needed:
            return
        box = self._box_of[source]
        if target in self._roles and name != CONTENT:
            offset = self._concept_numbers[target] - self._concept_numbers[source]
            self._roles[source].append(Role(name, ConceptIndex(offset)))
        elif name == CONTENT and target in self._box_numbers:
            if max(box, target) in self._ties:
                return
            offset = self._box_numbers[target] - self._box_numbers[box]
            self._roles[source].insert(0, Role(name, BoxIndex(offset)))
            self._propositions.add(max(box, target))
        else:
            return
        self._link(source, target)

    def build(self) -> Sbn:
        """Return the finished SBN.

        A box that neither its connector nor a ``Proposition`` role attaches to an earlier box is
        attached to the previous box. If the boxes nest beyond the depth limit, which no real text
        does, all are attached to the first box.
        """
        boxes = list(self._box_numbers)
        nodes: list[Concept | Connector] = []
        for position, node in enumerate(self._nodes):
            if isinstance(node, Concept):
                roles = tuple(sorted(self._roles[position], key=_order))
                nodes.append(Concept(node.synset, roles, node.sentence, node.tokens))
                continue
            number = self._box_numbers[position]
            is_unattached = position not in self._ties and position not in self._propositions
            if is_unattached:
                self._tie(position, boxes[number - 1])
            back = number - self._box_numbers[self._ties.get(position, position)]
            nodes.append(Connector(node, back))
        sbn = Sbn(tuple(nodes))
        return sbn if len(boxes) <= _ALWAYS_SHALLOW or _is_shallow(sbn) else _unnested(sbn)

    def _tie(self, box: int, earlier: int) -> None:
        """Point the connector of ``box`` at the box ``earlier``, unless this would close a cycle.

        If ``box`` starts a new clause and ``earlier`` is under operators, the connector points at
        the box around those operators instead. After "He is not a doctor, ...", the PMB mostly
        points the next clause at the negated box, which would negate that clause too.
        """
        if self._nodes[box] not in WITHIN_A_CLAUSE:
            while earlier in self._ties and self._nodes[earlier] in WITHIN_A_CLAUSE:
                earlier = self._ties[earlier]
        if not self._reached[box] & _bit(earlier):
            self._ties[box] = earlier
            self._link(earlier, box)

    def _link(self, source: int, target: int) -> None:
        bit, gained = _bit(source), self._reached[target]
        for position, reached in self._reached.items():
            if reached & bit:
                self._reached[position] = reached | gained


def _is_shallow(sbn: Sbn) -> bool:
    try:
        to_tree(sbn, _WINDOW_LIMITS)
    except DrtsError:
        return False
    return True


def _unnested(sbn: Sbn) -> Sbn:
    nodes: list[Concept | Connector] = []
    boxes = count(1)
    for node in sbn.nodes:
        if isinstance(node, Connector):
            nodes.append(Connector(node.name, next(boxes)))
        else:
            roles = tuple(role for role in node.roles if not isinstance(role.argument, BoxIndex))
            nodes.append(replace(node, roles=roles))
    return Sbn(tuple(nodes))


def _bit(position: int) -> int:
    return 1 << (position - FIRST_BOX)


def _order(role: Role) -> tuple[int, int]:
    """Return the sort key of a role: constants and propositions first, then by target position."""
    return (1, role.argument.offset) if isinstance(role.argument, ConceptIndex) else (0, 0)
