"""What the slot decoder can choose from: the labels of its vocabulary, and what a text offers."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from allennlp.data import Vocabulary

from drts_allennlp.dataset_readers import sbn_field
from drts_allennlp.dataset_readers.namespaces import labels
from drts_allennlp.grammar.sbn_building import PROPOSITION_ROLE
from drts_allennlp.modules.passages import Passage
from drts_allennlp.text.constants import Copy, copies
from drts_allennlp.text.features import MOST_CONCEPT_FEATURES, concept_features
from drts_allennlp.text.senses import Entry, entries

DEFAULT_CONCEPT = "entity.n.01"
NOT_UNSPELT = -1
_CACHED_ENTRIES = 20_000


class Candidates(NamedTuple):
    """The concepts that the tokens of a passage may spell, token by token.

    Attributes:
        concepts: For each position among the encoder's states, its concepts.
        lengths: For each position, the tokens that each of its concepts spans.
        table: A row for each concept of each position: the number of the same label among the
            unspelt nodes or `NOT_UNSPELT`, the feature of its rule, and its own features.
    """

    concepts: list[list[str]]
    lengths: list[list[int]]
    table: np.ndarray


class Choices:
    """The labels of a vocabulary by number, and the candidates of a passage.

    Attributes:
        nodes: The connectors and frequent concepts that any slot may say.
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
        self.features = lru_cache(_CACHED_ENTRIES)(self._features)
        self._rows = lru_cache(_CACHED_ENTRIES)(self._entry_rows)

    def candidates(self, passage: Passage) -> Candidates:
        """Return the concepts that WordNet offers for each token of a passage."""
        concepts: list[list[str]] = [[]]
        lengths: list[list[int]] = [[]]
        tables = [np.zeros((0, 2 + MOST_CONCEPT_FEATURES), np.int32)]
        for sentence in zip(passage.tokens, passage.lemmas, strict=True):
            for starting in [*entries(*sentence), []]:  # A boundary follows each sentence.
                concepts.append([])
                lengths.append([])
                for entry in starting:
                    names, rows = self._rows(entry)
                    concepts[-1] += names
                    lengths[-1] += [entry.length] * len(names)
                    tables.append(rows)
        return Candidates(concepts, lengths, np.concatenate(tables))

    def _features(self, label: str) -> list[int]:
        ids = [self._feature_ids.get(feature, 0) for feature in concept_features(label)]
        return ids + [0] * (MOST_CONCEPT_FEATURES - len(ids))

    def _entry_rows(self, entry: Entry) -> tuple[list[str], np.ndarray]:
        names, rule = entry.concepts(), self._feature_ids.get(entry.rule, 0)
        rows = [[self.node_numbers.get(n, NOT_UNSPELT), rule, *self._features(n)] for n in names]
        return names, np.array(rows, np.int32)


def passage_copies(passage: Passage) -> list[Copy]:
    """Return the constants that can be copied, with positions among the encoder's states."""
    return [
        Copy(value, rule, boundary + 1 + start, boundary + 1 + end)
        for boundary, tokens in zip(passage.boundaries, passage.tokens, strict=False)
        for value, rule, start, end in copies(tokens)
    ]
