"""Encodes a gold SBN as the indices that the slot decoder is trained to predict."""

from typing import NamedTuple

import numpy as np

from drts_allennlp.meaning import Constant
from drts_allennlp.meaning.sbn import Concept, Sbn
from drts_allennlp.meaning.sbn.sequence import FIRST_BOX
from drts_allennlp.modules.slots.choices import Candidates, Choices
from drts_allennlp.text.constants import Copy, same_constant


class Answers(NamedTuple):
    """The training targets for one passage.

    Node 0 is the first box, and the other nodes are numbered from 1.

    Attributes:
        labels: The synset or connector of each node after the first box.
        columns: (labels, positions): the index of each label among the choices at each encoder
            position, or 0 if the label cannot be predicted there. Indices start at 1, with the
            vocabulary's nodes first and the senses of the position's word after them.
        strays: (labels, positions): whether the position is outside the tokens from which the
            node's name or number is copied.
        roles: The source, the target and the number (from 1) of each role.
        ties: Each connector's node, paired with the earlier box that the connector's box attaches
            to. A connector that attaches to no box is paired with itself.
        constants: The node, the role index and the column of each correct constant. Column 0 means
            no constant. The vocabulary's constants come next, and then the passage's copies.
    """

    labels: list[str]
    columns: np.ndarray
    strays: np.ndarray
    roles: list[tuple[int, int, int]]
    ties: list[tuple[int, int]]
    constants: list[tuple[int, int, int]]


def answers(sbn: Sbn, choices: Choices, candidates: Candidates, copies: list[Copy]) -> Answers:
    """Encode a passage's gold SBN as the slot decoder's training targets.

    ``choices`` is the decoder's vocabulary, ``candidates`` has the word senses at each position,
    and ``copies`` has the constants that can be copied from the text. A role or a constant that the
    decoder cannot predict is left out.
    """
    labels = [node.synset if isinstance(node, Concept) else node.name for node in sbn.nodes]
    columns = np.array([[1 + choices.node_numbers.get(label, -1)] for label in labels], np.int16)
    columns = columns.repeat(len(candidates), 1)
    for position, senses in enumerate(candidates):
        concepts = list(senses.concepts())
        for node, label in enumerate(labels):
            if label in concepts:
                columns[node, position] = 1 + len(choices.nodes) + concepts.index(label)

    near = np.zeros(columns.shape, bool)
    roles = []
    constants: list[tuple[int, int, int]] = []
    for source, role, target in sbn.edges():
        if target is not None and role.name in choices.roles:
            roles.append((_node(source), _node(target), 1 + choices.roles.index(role.name)))
        elif isinstance(role.argument, Constant) and role.name in choices.constant_roles:
            gold_columns, value = [], role.argument.value
            if (role.name, value) in choices.constants:
                gold_columns.append(1 + choices.constants.index((role.name, value)))
            for column, copy in enumerate(copies, 1 + len(choices.constants)):
                if same_constant(value, copy.value):
                    gold_columns.append(column)
                    near[source, copy.start : copy.end] = True
            number = choices.constant_roles.index(role.name)
            constants += ((_node(source), number, column) for column in gold_columns)
    strays = ~near & near.any(1, keepdims=True) & (columns <= len(choices.nodes))
    tied = sbn.ties()
    ties = [(_node(box), _node(tied.get(box, box))) for box in sbn.connectors()]
    return Answers(labels, columns, strays, roles, ties, constants)


def _node(position: int) -> int:
    return position - FIRST_BOX
