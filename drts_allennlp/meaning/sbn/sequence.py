"""SBN as an immutable value: a sequence of concepts and connectors."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from drts_allennlp.meaning.tree import Constant

NEGATION = "NEGATION"
# The connectors that put their box under an operator, with the operator's name in a tree.
OPERATOR_CONNECTORS = {NEGATION: "NOT", "POSSIBILITY": "POS", "NECESSITY": "NEC"}
MODAL_CONNECTORS = frozenset(OPERATOR_CONNECTORS) - {NEGATION}
CONJUNCTION, ALTERNATION, CONTRAST = "CONJUNCTION", "ALTERNATION", "CONTRAST"
# These go on within the clause that they are tied to. Every other connector joins whole clauses.
WITHIN_A_CLAUSE = frozenset({*OPERATOR_CONNECTORS, CONJUNCTION, ALTERNATION})
CONDITION, PRECONDITION, CONSEQUENCE = "CONDITION", "PRECONDITION", "CONSEQUENCE"
CONNECTORS = frozenset(
    {*OPERATOR_CONNECTORS, CONJUNCTION, ALTERNATION, CONDITION, PRECONDITION, CONSEQUENCE}
    | {"ATTRIBUTION", "COMMENTARY", "CONTINUATION", "CONTRAST", "ELABORATION", "EXPLANATION"}
    | {"BACKGROUND", "NARRATION", "PARALLEL", "RESULT", "SOURCE", "TOPIC"}
)


@dataclass(frozen=True, slots=True)
class ConceptIndex:
    """An argument such as ``-1``: the concept that is ``offset`` concepts further on."""

    offset: int

    def __str__(self) -> str:
        return f"{self.offset:+}"


@dataclass(frozen=True, slots=True)
class BoxIndex:
    """An argument such as ``>1``: the box that opens ``offset`` boxes after the concept's own."""

    offset: int

    def __str__(self) -> str:
        return f">{self.offset}" if self.offset > 0 else f"<{-self.offset}"


@dataclass(frozen=True, slots=True)
class Role:
    """A role or a comparison of a concept, such as ``Agent -1`` or ``TPR now``.

    Attributes:
        name: The role or the comparison.
        argument: Another concept, a box, or a constant. A name keeps its quotes.
        tokens: The tokens that a constant was copied from, if known. Comparisons ignore them.
    """

    name: str
    argument: ConceptIndex | BoxIndex | Constant
    tokens: tuple[int, ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        return f"{self.name} {self.argument}"


@dataclass(frozen=True, slots=True)
class Concept:
    """A WordNet synset with its roles. It brings a referent into the box that opened last.

    Attributes:
        synset: A lemma, a part of speech and a sense, as in ``bow.v.03``.
        roles: In written order.
        sentence: The sentence (from 0) that it comes from, if known. Comparisons ignore it.
        tokens: Its tokens in that sentence, if known. Comparisons ignore them.
    """

    synset: str
    roles: tuple[Role, ...] = ()
    sentence: int | None = field(default=None, compare=False)
    tokens: tuple[int, ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        return " ".join([self.synset, *map(str, self.roles)])


@dataclass(frozen=True, slots=True)
class Connector:
    """Opens a box, as ``NEGATION <1`` does, and ties it to the box that opened ``back`` earlier.

    With ``back`` 0 the box is tied to none. One that points before the first box is tied to that.
    """

    name: str
    back: int

    def __str__(self) -> str:
        return f"{self.name} <{self.back}"


class Edge(NamedTuple):
    """A role between two nodes of an `Sbn`, each given by its position."""

    source: int
    role: Role
    target: int | None  # `None` for a constant, and for an index that points at nothing


FIRST_BOX = -1  # the position of the box that is open from the start, which has no connector


@dataclass(frozen=True, slots=True)
class Sbn:
    """A meaning in SBN. `read_sbn` makes one from text, and ``str`` writes it on one line.

    A node is known by its position in ``nodes``. A box has the position of the connector that
    opens it, and the first box has `FIRST_BOX`.
    """

    nodes: tuple[Concept | Connector, ...]
    # Its tree view for each limit on depth, which `to_tree` makes once.
    _views: dict[int, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    def concepts(self) -> dict[int, Concept]:
        """Return the concepts by their positions, in order."""
        return {place: node for place, node in enumerate(self.nodes) if isinstance(node, Concept)}

    def connectors(self) -> dict[int, Connector]:
        """Return the connectors by their positions, in order."""
        return {place: node for place, node in enumerate(self.nodes) if isinstance(node, Connector)}

    def boxes(self) -> dict[int, list[int]]:
        """Return the positions of the concepts in each box, for all boxes in order."""
        members: dict[int, list[int]] = {FIRST_BOX: []}
        box = FIRST_BOX
        for position, node in enumerate(self.nodes):
            if isinstance(node, Connector):
                box, members[position] = position, []
            else:
                members[box].append(position)
        return members

    def ties(self) -> dict[int, int]:
        """Return, for each box that its connector ties to an earlier one, that earlier box."""
        connectors = self.connectors()
        boxes = [FIRST_BOX, *connectors]
        return {
            box: boxes[max(0, number - connector.back)]
            for number, (box, connector) in enumerate(connectors.items(), 1)
            if connector.back
        }

    def edges(self) -> Iterator[Edge]:
        """Yield every role in written order, with the node that its index points at."""
        members, concepts = self.boxes(), self.concepts()
        boxes, positions = dict(enumerate(members)), dict(enumerate(concepts))
        number = 0
        for box_number, box in boxes.items():
            for source in members[box]:
                for role in concepts[source].roles:
                    target = None
                    if isinstance(role.argument, ConceptIndex):
                        target = positions.get(number + role.argument.offset)
                    elif isinstance(role.argument, BoxIndex):
                        target = boxes.get(box_number + role.argument.offset)
                    yield Edge(source, role, target)
                number += 1

    def shifted(self, sentences: int) -> "Sbn":
        """Return the same SBN as it is aligned when so many other sentences come before it."""
        if not sentences:
            return self
        moved = {
            position: replace(concept, sentence=(concept.sentence or 0) + sentences)
            for position, concept in self.concepts().items()
        }
        return Sbn(tuple(moved.get(position, node) for position, node in enumerate(self.nodes)))

    def __str__(self) -> str:
        return " ".join(map(str, self.nodes))
