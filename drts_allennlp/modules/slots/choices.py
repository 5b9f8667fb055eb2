"""What the slot decoder can choose from: the labels of its vocabulary, and what a text offers."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from allennlp.data import Vocabulary

from drts_allennlp.dataset_readers import sbn_field
from drts_allennlp.dataset_readers.namespaces import labels
from drts_allennlp.grammar.sbn_building import PROPOSITION_ROLE
from drts_allennlp.modules.passages import Passage
from drts_allennlp.text.constants import Copy, copies
from drts_allennlp.text.features import MOST_CONCEPT_FEATURES, concept_features, sense_features
from drts_allennlp.text.senses import Entry, entries

DEFAULT_CONCEPT = "entity.n.01"
NOT_UNSPELT = -1
_CACHED_ENTRIES = 20_000


class Senses(NamedTuple):
    """The senses of one entry, in order.

    Attributes:
        entry: The entry.
        concepts: Their names.
        table: A row for each: the number of the same label among the unspelt nodes, or else
            `NOT_UNSPELT`; the feature of the entry's rule; and its own features.
    """

    entry: Entry
    concepts: list[str]
    table: np.ndarray


# For each position among the encoder's states, the entries that start there. The *candidates* of
# a position are all their senses in turn.
Candidates = list[Sequence[Senses]]


class Choices:
    """The labels of a vocabulary by number, and the candidates of a passage.

    Attributes:
        nodes: The connectors and frequent concepts that need no word.
        roles: The roles between two nodes.
        constant_roles: The roles that take a constant.
        constants: The role and the value of each constant that need not be copied.
        feature_count: The number of ids of concept features, with 0 for none.
    """

    def __init__(self, vocab: Vocabulary) -> None:
        self.nodes = list(dict.fromkeys([DEFAULT_CONCEPT, *labels(vocab, sbn_field.UNSPELT_NODES)]))
        self.roles = list(dict.fromkeys([PROPOSITION_ROLE, *labels(vocab, sbn_field.ROLES)]))
        self.constant_roles = labels(vocab, sbn_field.CONSTANT_ROLES) or ["Name"]
        pairs = (label.partition(" ")[::2] for label in labels(vocab, sbn_field.UNCOPIED_CONSTANTS))
        self.constants = [pair for pair in pairs if pair[0] in self.constant_roles]
        self.node_numbers = {label: number for number, label in enumerate(self.nodes)}
        features = labels(vocab, sbn_field.CONCEPT_FEATURES)
        self._feature_ids = {feature: number for number, feature in enumerate(features, 1)}
        self.feature_count = 1 + len(features)
        self._label_ids = lru_cache(_CACHED_ENTRIES)(self._make_label_ids)
        self._senses = lru_cache(_CACHED_ENTRIES)(self._make_senses)

    def candidates(self, passage: Passage) -> Candidates:
        """Return what WordNet offers at each position of a passage."""
        rows: Candidates = [()]
        for sentence in zip(passage.tokens, passage.lemmas, strict=True):
            rows += (list(map(self._senses, starting)) for starting in entries(*sentence))
            rows.append(())  # A boundary follows each sentence.
        return rows

    def features(self, rows: Sequence[Sequence[str]]) -> np.ndarray:
        """Return the ids (labels, features) of the labels in all these rows, in turn."""
        return np.array(list(map(self._label_ids, chain(*rows))))

    def _ids(self, features: Sequence[str]) -> list[int]:
        ids = list(filter(None, map(self._feature_ids.get, features)))
        return ids + [0] * (MOST_CONCEPT_FEATURES - len(ids))

    def _make_label_ids(self, label: str) -> np.ndarray:
        return np.array(self._ids(concept_features(label)))

    def _make_senses(self, entry: Entry) -> Senses:
        concepts, rule = entry.concepts(), self._feature_ids.get(entry.rule, 0)
        rows = [
            [self.node_numbers.get(concept, NOT_UNSPELT), rule, *self._ids(features)]
            for concept, features in zip(concepts, sense_features(*entry[:2]), strict=True)
        ]
        return Senses(entry, concepts, np.array(rows, np.int32))


def candidate(offered: Sequence[Senses], number: int) -> tuple[str, int]:
    """Return a position's candidate with this number, and the tokens that it spans."""
    for senses in offered:
        if number < len(senses.concepts):
            return senses.concepts[number], senses.entry.length
        number -= len(senses.concepts)
    raise IndexError(number)


def passage_copies(passage: Passage) -> list[Copy]:
    """Return the constants that can be copied, with positions among the encoder's states."""
    return [
        copy
        for boundary, tokens in zip(passage.boundaries, passage.tokens, strict=False)
        for copy in copies(tokens, boundary + 1)
    ]
