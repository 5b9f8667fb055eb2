"""Encodes each passage's nodes as the indices and tensors that the stage ``slots`` uses."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from allennlp.data import Vocabulary
from torch import Tensor

from drts_allennlp.dataset_readers.namespaces import labels
from drts_allennlp.dataset_readers.slot_field import NODE_LABELS, ROLE_LABELS, Label, label_of
from drts_allennlp.grammar.slots import Node, SlotGraph, graph
from drts_allennlp.meaning.clauses import NUMBER_PLACEHOLDERS
from drts_allennlp.modules.constraints import RoleNames
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.stages.slots.links import NO_SORT, RELATION_SORT, NodeBatch
from drts_allennlp.modules.tensors import pad

_SORT_NUMBERS = {kind: "XESTP".index(sort) + 1 for kind, sort in graph.SORTS.items()}
_SORT_NUMBERS[graph.RELATION] = RELATION_SORT


class Row(NamedTuple):
    """The nodes of one passage, the root first, with each node's label index and token position."""

    nodes: list[Node]
    labels: list[int]
    positions: list[int]


def node_batch(rows: Sequence[Row], slots: int, device: torch.device) -> NodeBatch:
    """Return the rows as padded tensors. A label's repeat count is capped at ``slots - 1``."""
    repeats: list[list[int]] = []
    for row in rows:
        seen: Counter[tuple[int, int]] = Counter()
        repeats.append([])
        for key in zip(row.positions, row.labels, strict=True):
            repeats[-1].append(min(seen[key], slots - 1))
            seen[key] += 1
    numbers = pad([row.labels for row in rows], device, -1)
    return NodeBatch(
        numbers.clamp(min=0),
        pad(repeats, device),
        pad([row.positions for row in rows], device, -1).clamp(min=0),
        pad([[_SORT_NUMBERS.get(n.kind, NO_SORT) for n in row.nodes] for row in rows], device),
        numbers >= 0,
        pad([graph.boxes_of(row.nodes) for row in rows], device, -1),
    )


def stated_in(lasts: Tensor, homes: Tensor, nodes: NodeBatch) -> Tensor:
    """Return a mask (batch, referents, boxes): whether a referent has a mention in a box.

    ``homes`` has the box of each node. ``lasts`` has the referent of each node, as the index of the
    last node that mentions the referent.
    """
    stated = homes.new_zeros((*homes.shape, nodes.boxes.size(1)), dtype=torch.bool)
    rows, mentions = (nodes.sorts > 0).nonzero().unbind(1)
    stated[rows, lasts[rows, mentions], homes[rows, mentions]] = True
    return stated


class Answers(NamedTuple):
    """The training targets for one passage. A box is given by its index among the passage's boxes.

    Attributes:
        row: The gold nodes.
        slot_labels: (sources, slots): the labels of the passage's start, and of each token.
        homes: The box of each node.
        depths: The `depth` of each box.
        lasts: The last mention of each node's referent.
        roles: (roles, 5): source, target, role index, box and node. If a word spells the role, the
            role index is 0 and the node is that word's node. Otherwise the node is 0.
    """

    row: Row
    slot_labels: np.ndarray
    homes: list[int]
    depths: list[int]
    lasts: Sequence[int]
    roles: np.ndarray


class Inventory:
    """The labels and the roles of a vocabulary, each numbered from 1.

    Attributes:
        labels: The labels that a slot can predict.
        concepts: The indices of the labels that copy a token's lemma or its form.
        with_constant: For each number placeholder, the indices of the labels that contain it.
        roles: The names of the roles in the vocabulary, which are not copied from a word.
        names: The same roles, in the form that the constraints use to give roles to verbs.
        pools: For each role (from 0), the index of the first role with the same name, ignoring
            letter case.
    """

    def __init__(self, vocab: Vocabulary) -> None:
        known = [tuple(json.loads(label)) for label in labels(vocab, NODE_LABELS)]
        self.labels: list[Label] = list(dict.fromkeys([("X",), *known]))
        self.roles = labels(vocab, ROLE_LABELS) or ["Theme"]
        self._labels = {label: number for number, label in enumerate(self.labels, 1)}
        self._roles = {role: number for number, role in enumerate(self.roles, 1)}
        self._in_both_cases = [
            (number, role)
            for number, role in enumerate(self.roles)
            if role != role.swapcase() and role.swapcase() in self._roles
        ]
        numbered = list(enumerate(self.labels, 1))
        self.concepts = [
            n for n, label in numbered if label[0] in ("X", "S", "E") and label[1:] in ((0,), (1,))
        ]
        self.with_constant = {
            c: [n for n, label in numbered if c in label] for c in NUMBER_PLACEHOLDERS
        }
        self.names = RoleNames(self.roles)
        self.pools = list(range(len(self.roles)))
        for number, role in self._in_both_cases:
            self.pools[number] = min(number, self._roles[role.swapcase()] - 1)

    def number(self, label: Label) -> int:
        """Return a node label's index in the vocabulary.

        An unknown label falls back to its kind without any name, such as ``("X",)``, and then to 0.
        """
        return self._labels.get(label) or self._labels.get(label[:1], 0)

    def role_names(self, passage: Passage) -> list[str]:
        """Return the name of each role, in the letter case that a passage requires.

        The GMB's sentence files write a role such as ``OF`` in lower case if and only if that word
        occurs anywhere in the sentence. This rule is applied to every role that the vocabulary has
        in both cases.
        """
        names, lemmas = (
            list(self.roles),
            {lemma for sentence in passage.lemmas for lemma in sentence},
        )
        for number, name in self._in_both_cases:
            names[number] = name.lower() if name.lower() in lemmas else name.upper()
        return names

    def answers(self, gold: SlotGraph, passage: Passage, slots: int) -> Answers:
        """Return a passage's training targets, omitting labels and roles that are unknown."""
        words = (passage.tokens, passage.lemmas)
        numbers = [0] + [self.number(label_of(node, *words)) for node in gold.nodes[1:]]
        positions = [passage.position(node.place) for node in gold.nodes]
        slot_labels = np.zeros((len(passage.room), slots), np.int16)
        filled: Counter[int] = Counter()
        for position, number in zip(positions, numbers, strict=True):
            if number and filled[position] < slots:
                slot_labels[position, filled[position]] = number
                filled[position] += 1
        columns = {box: column for column, box in enumerate(graph.boxes_of(gold.nodes))}
        roles = [
            (source, target, 0, columns[box], name)
            if isinstance(name, int)
            else (source, target, self._roles[name], columns[box], 0)
            for name, source, target, box in gold.roles
            if isinstance(name, int) or name in self._roles
        ]
        return Answers(
            Row(list(gold.nodes), numbers, positions),
            slot_labels[[0, *(position for position, room in enumerate(passage.room) if room)]],
            [columns[box] for box in gold.homes],
            [graph.depth(box, gold.homes) for box in columns],
            gold.referents,
            np.array(roles, np.int64).reshape(-1, 5),
        )
