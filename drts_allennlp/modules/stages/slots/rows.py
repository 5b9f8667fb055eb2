"""The nodes of each passage in the numbers that the stage ``slots`` computes with."""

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
    """The nodes of one passage, the root first, with the label and the position of each."""

    nodes: list[Node]
    labels: list[int]
    positions: list[int]


def node_batch(rows: Sequence[Row], slots: int, device: torch.device) -> NodeBatch:
    """Return the rows as tensors. A token predicts a label at most ``slots`` times."""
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
    """Return (batch, nodes, columns): whether a box has a mention of the referent at a node."""
    stated = homes.new_zeros((*homes.shape, nodes.boxes.size(1)), dtype=torch.bool)
    rows, mentions = (nodes.sorts > 0).nonzero().unbind(1)
    stated[rows, lasts[rows, mentions], homes[rows, mentions]] = True
    return stated


class Answers(NamedTuple):
    """The right choices for one passage. Boxes are given by their columns.

    Attributes:
        row: Its nodes.
        slot_labels: (sources, slots): the labels of the passage's start, and of each token.
        homes: The box of each node.
        depths: The `depth` of each box.
        lasts: The last mention of each node's referent.
        roles: (roles, 5): source, target, role, box and node. A role is 0 if a word spells it, and
            only then has a node.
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
        labels: What a slot can predict.
        concepts: The numbers of the labels that are a token's lemma or its form.
        with_constant: Those of the labels that have each placeholder of a number.
        roles: The relations that need no word.
        names: The same, as they are given to verbs.
        pools: For each role (from 0), the first that differs from it at most in letter case.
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
        """Return the number of a label, or else that of its kind alone, or else 0."""
        return self._labels.get(label) or self._labels.get(label[:1], 0)

    def role_names(self, passage: Passage) -> list[str]:
        """Return the name of each role in a passage.

        The sentence files write a role such as ``OF`` in lower case just if the sentence has that
        word, wherever that stands. So a role that is known in both cases goes by this rule.
        """
        names, lemmas = (
            list(self.roles),
            {lemma for sentence in passage.lemmas for lemma in sentence},
        )
        for number, name in self._in_both_cases:
            names[number] = name.lower() if name.lower() in lemmas else name.upper()
        return names

    def answers(self, gold: SlotGraph, passage: Passage, slots: int) -> Answers:
        """Return the right choices for a passage, without what the vocabulary lacks."""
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
