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
# These continue the clause that they are tied to. Every other connector joins whole clauses.
WITHIN_A_CLAUSE = frozenset({*OPERATOR_CONNECTORS, CONJUNCTION, ALTERNATION})
CONDITION, PRECONDITION, CONSEQUENCE = "CONDITION", "PRECONDITION", "CONSEQUENCE"
CONNECTORS = frozenset(
    {*OPERATOR_CONNECTORS, CONJUNCTION, ALTERNATION, CONDITION, PRECONDITION, CONSEQUENCE}
    | {"ATTRIBUTION", "COMMENTARY", "CONTINUATION", "CONTRAST", "ELABORATION", "EXPLANATION"}
    | {"BACKGROUND", "NARRATION", "PARALLEL", "RESULT", "SOURCE", "TOPIC"}
)


@dataclass(frozen=True, slots=True)
class ConceptIndex:
    """A role's argument that points at a concept: ``-1`` is the previous one, ``+1`` the next."""

    offset: int

    def __str__(self) -> str:
        return f"{self.offset:+}"


@dataclass(frozen=True, slots=True)
class BoxIndex:
    """A role's argument that points at a box: ``>1`` is the next box and ``<1`` the previous box.

    ``offset`` is counted from the box that holds the role, and is negative for ``<``.
    """

    offset: int

    def __str__(self) -> str:
        return f">{self.offset}" if self.offset > 0 else f"<{-self.offset}"


@dataclass(frozen=True, slots=True)
class Role:
    """A role or a comparison operator of a concept, such as ``Agent -1`` or ``TPR now``.

    Attributes:
        name: The name of the role or operator.
        argument: Another concept, a box, or a constant. A name keeps its quotes.
        tokens: The tokens that a constant was copied from, if known. Equality ignores them.
    """

    name: str
    argument: ConceptIndex | BoxIndex | Constant
    tokens: tuple[int, ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        return f"{self.name} {self.argument}"


@dataclass(frozen=True, slots=True)
class Concept:
    """A WordNet synset with its roles. It introduces a referent in the most recently opened box.

    Attributes:
        synset: A lemma, a part of speech and a sense, as in ``bow.v.03``.
        roles: The concept's roles, in written order.
        sentence: The index (from 0) of the concept's sentence, if known. Equality ignores it.
        tokens: The concept's token indices in that sentence, if known. Equality ignores them.
    """

    synset: str
    roles: tuple[Role, ...] = ()
    sentence: int | None = field(default=None, compare=False)
    tokens: tuple[int, ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        return " ".join([self.synset, *map(str, self.roles)])


@dataclass(frozen=True, slots=True)
class Connector:
    """A node such as ``NEGATION <1``, which opens a box and ties it to an earlier box.

    ``back`` is the distance to the earlier box, counted in boxes. If ``back`` is 0, the new box is
    not tied to any box. An index that points before the first box ties the new box to the first
    box.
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
    """A meaning representation in SBN. `read_sbn` parses it, and ``str`` writes it on one line.

    A node is identified by its position in ``nodes``. A box is identified by the position of the
    connector that opens it, and the first box by `FIRST_BOX`.
    """

    nodes: tuple[Concept | Connector, ...]
    # The tree view for each depth limit, cached by `to_tree`.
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
        """Map each connector's box to the earlier box that its index, such as ``<1``, points at.

        Both boxes are given by position. A connector with the index ``<0`` is left out.
        """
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
        """Return the SBN with ``sentences`` added to the sentence index of every concept."""
        if not sentences:
            return self
        moved = {
            position: replace(concept, sentence=(concept.sentence or 0) + sentences)
            for position, concept in self.concepts().items()
        }
        return Sbn(tuple(moved.get(position, node) for position, node in enumerate(self.nodes)))

    def __str__(self) -> str:
        return " ".join(map(str, self.nodes))
