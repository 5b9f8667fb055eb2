"""Chooses nodes and arguments from the slot decoder's scores, and assembles them into SBN."""

from collections.abc import Sequence
from typing import NamedTuple

import torch

from drts_allennlp.grammar.sbn_building import SbnBuilder
from drts_allennlp.meaning.dialects import NAME
from drts_allennlp.meaning.sbn import Concept, Sbn
from drts_allennlp.meaning.sbn.sequence import CONNECTORS, FIRST_BOX
from drts_allennlp.modules.constraints import Edge
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.slots.arguments import ArgumentScores
from drts_allennlp.modules.slots.choices import DEFAULT_CONCEPT, Candidates, Choices
from drts_allennlp.modules.slots.constants import Given, constrained_constants
from drts_allennlp.modules.slots.names import spare_concepts, with_whole_names
from drts_allennlp.modules.slots.nodes import Slots
from drts_allennlp.modules.slots.values import with_values
from drts_allennlp.text.constants import Copy

# The probability above which a slot predicts a node. A threshold of 0.5 gives slightly better
# Smatch, but a dropped verb or negation does more harm than a doubtful one.
_NODE_THRESHOLD = 0.4
_ARGUMENT_THRESHOLD = 0.5  # for giving a pair of nodes a role, or a role a constant


class Node(NamedTuple):
    """A concept or a connector that the decoder has predicted, with its probability.

    ``slot`` is the index of the predicting slot among all slots of the passage, and ``length`` is
    the number of tokens that the node spans.
    """

    label: str
    slot: int
    length: int
    likelihood: float


def choose_nodes(
    scores: Slots, word_slot: int, choices: Choices, candidates: Sequence[Candidates]
) -> list[list[Node]]:
    """Return the nodes that the slots of each row predict. Each row gets at least one concept."""
    slots = scores.unspelt.size(2)
    is_filled = scores.unspelt[..., 0].exp() < 1 - _NODE_THRESHOLD
    places = is_filled.nonzero()
    best, columns = scores.unspelt[is_filled][:, 1:].max(-1)
    best_spelt, ranks = (part[places[:, 0], places[:, 1]] for part in scores.spelt.max(-1))
    is_spelt = (places[:, 2] == word_slot) & (best_spelt > best)
    columns = torch.where(is_spelt, ranks, columns)
    likelihoods = torch.where(is_spelt, best_spelt, best).exp()
    rows: list[list[Node]] = [[] for _ in candidates]
    predicted = (part.tolist() for part in (places, is_spelt, columns, likelihoods))
    for (row, position, slot), spelt, column, likelihood in zip(*predicted, strict=True):
        senses = candidates[row][position]
        label, length = senses.candidate(column) if spelt else (choices.nodes[column], 1)
        rows[row].append(Node(label, position * slots + slot, length, likelihood))
    for nodes in rows:
        while nodes and nodes[-1].label in CONNECTORS:  # Its box would be empty.
            nodes.pop()
    return [row or [Node(DEFAULT_CONCEPT, slots, 1, 0.0)] for row in rows]


class Arguments(NamedTuple):
    """The roles, box attachments and constants predicted for one passage.

    Node 0 is the first box, and the other nodes are numbered from 1.

    Attributes:
        roles: The roles, the likeliest first.
        ties: For every node, the earlier box that it attaches to. Only a connector's entry is used.
        constants: The probability, the node, the role index and the value index of each constant.
            Value indices count the vocabulary's constants first, and then those copied from the
            passage.
    """

    roles: list[Edge]
    ties: list[int]
    constants: list[tuple[float, int, int, int]]


def choose_arguments(scores: ArgumentScores, choices: Choices) -> list[Arguments]:
    """Return each passage's predicted roles, constants and box attachments.

    A role or a constant is predicted if the probability of having one exceeds 0.5. Each connector
    attaches to its best-scoring box.
    """
    rows = [Arguments([], ties, []) for ties in scores.ties.argmax(-1).tolist()]
    chosen = scores.roles[:, 0].exp() < 1 - _ARGUMENT_THRESHOLD
    best, names = scores.roles[chosen][:, 1:].max(-1)
    columns = (best.exp(), *(part[chosen] for part in scores.pairs), names)
    roles = sorted(zip(*(column.tolist() for column in columns), strict=True), reverse=True)
    for likelihood, row, source, target, name in roles:
        rows[row].roles.append(Edge(source, target, choices.roles[name], likelihood))

    places = (scores.constants.none.exp() < 1 - _ARGUMENT_THRESHOLD).nonzero().unbind(1)
    likelihoods, candidate_columns = scores.constants.of(*places)
    best, choice = likelihoods.max(-1)
    columns = (best.exp(), *places, candidate_columns.gather(1, choice[:, None])[:, 0])
    for likelihood, row, *constant in zip(*(column.tolist() for column in columns), strict=True):
        rows[row].constants.append((likelihood, *constant))
    return rows


def write_sbn(
    nodes: Sequence[Node],
    arguments: Arguments,
    choices: Choices,
    passage: Passage,
    copies: Sequence[Copy],
    slots: int,
) -> Sbn:
    """Return the SBN of one row, with each concept and copied constant anchored in its passage.

    Roles are added in order of decreasing probability, so a cycle loses its least likely role.
    """

    def anchor(position: int, length: int) -> tuple[int, tuple[int, ...]]:
        sentence, token = passage.place(position) or (0, 0)
        return sentence, tuple(range(token, token + length))

    listed = len(choices.constants)
    anchors = [anchor(node.slot // slots, node.length) for node in nodes]
    constants: list[Given] = []
    claimed: set[int] = set()  # the positions that a likelier name has taken
    for _, node, role, column in sorted(arguments.constants, reverse=True):
        position, name = node + FIRST_BOX, choices.constant_roles[role]
        if 0 <= position < len(nodes) and column < listed:
            constants.append(Given(position, name, choices.constants[column][1], ()))
        elif 0 <= position < len(nodes) and column - listed < len(copies):
            value, rule, start, end = copies[column - listed]
            sentence, tokens = anchor(start, end - start)
            name_positions = set(range(start, end)) if rule == "name" else set()
            if sentence == anchors[position][0] and claimed.isdisjoint(name_positions):
                claimed |= name_positions
                constants.append(Given(position, name, value, tokens))
                if nodes[position].label in choices.node_numbers:
                    anchors[position] = sentence, tokens

    constants = with_values(constants, [node.label for node in nodes], anchors, passage)
    spare: dict[int, int] = {}
    if passage.syntax:
        constants, spare = _constrained(constants, nodes, anchors, passage, choices)
    labels = [
        node.label if node.label in CONNECTORS else Concept(node.label, (), *place)
        for node, place in zip(nodes, anchors, strict=True)
    ]
    return _built(labels, arguments, constants, spare)


def _built(
    nodes: Sequence[Concept | str],
    arguments: Arguments,
    constants: Sequence[Given],
    spare: dict[int, int],
) -> Sbn:
    """Return the SBN, with each concept in ``spare`` merged into the concept that it maps to."""
    kept = [position for position in range(len(nodes)) if position not in spare]
    moved = {old: new for new, old in enumerate((FIRST_BOX, *kept), FIRST_BOX)}
    moved |= {position: moved[bearer] for position, bearer in spare.items()}
    ties = {
        moved[position]: moved.get(arguments.ties[position - FIRST_BOX] + FIRST_BOX, len(kept))
        for position in kept
    }
    builder = SbnBuilder([nodes[position] for position in kept], ties)
    for position, name, value, tokens in constants:
        builder.add_constant(moved[position], name, value, tokens)
    merged, pairs = {moved[position] for position in spare}, set()
    for edge in sorted(arguments.roles, key=lambda edge: (not edge.is_fixed, -edge.likelihood)):
        source, target = pair = moved[edge.source + FIRST_BOX], moved[edge.target + FIRST_BOX]
        if pair not in pairs or merged.isdisjoint(pair):
            builder.add_role(source, edge.name, target, edge.is_fixed)
        pairs.add(pair)
    return builder.build()


def _constrained(
    constants: list[Given],
    nodes: Sequence[Node],
    anchors: list[tuple[int, tuple[int, ...]]],
    passage: Passage,
    choices: Choices,
) -> tuple[list[Given], dict[int, int]]:
    """Correct the predicted constants, and find the duplicate concepts inside names.

    Unsupported constants are dropped, and missing names and numbers are added. Return the new
    constants, and the mapping from `spare_concepts`. ``anchors`` has each node's sentence and
    tokens, and is updated in place so that a name's concept covers all of the name's tokens.
    """
    result, spare = [], dict[int, int]()
    for number, outline in enumerate(passage.outlines):
        concepts = {
            position: Concept(node.label, (), *place)
            for position, (node, place) in enumerate(zip(nodes, anchors, strict=True))
            if place[0] == number and node.label not in CONNECTORS
        }
        sentence_constants = [constant for constant in constants if constant.position in concepts]
        corrected = constrained_constants(sentence_constants, concepts, outline)
        corrected = with_whole_names(corrected, concepts, outline)
        result += corrected
        spare |= spare_concepts(corrected, concepts, outline)
    for position, role, _, places in result:
        if role == NAME and places and nodes[position].label in choices.node_numbers:
            anchors[position] = anchors[position][0], places
    return result, spare
