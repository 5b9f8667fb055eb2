"""The slot decoder's choices: labels from the vocabulary, and senses and copies from the text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from allennlp.data import Vocabulary

from drts_allennlp.dataset_readers import sbn_field
from drts_allennlp.dataset_readers.namespaces import labels
from drts_allennlp.meaning.dialects import CONTENT, NAME
from drts_allennlp.meaning.sbn.reading import SYNSET
from drts_allennlp.modules.passages import Passage
from drts_allennlp.text.constants import Copy, copies
from drts_allennlp.text.features import concept_features, sense_features, sense_rows
from drts_allennlp.text.senses import Entry, entries

DEFAULT_CONCEPT = "entity.n.01"
NOT_UNSPELT = -1
_CACHED = 20_000  # the cache size, for tokens and for labels


class Offer(NamedTuple):
    """The WordNet senses that can be predicted at one token, called its *candidates*.

    These are all senses of the words and multiword expressions that start at the token.

    Attributes:
        entries: The lexical entries that start at the token, in the order of their senses.
        table: (candidates, 3): each sense's row of `SenseFeatures`; the feature id of the rule that
            derived its lemma from the token; and its index in `Choices.nodes`, or `NOT_UNSPELT` if
            it is not there.
    """

    entries: tuple[Entry, ...]
    table: np.ndarray

    def concepts(self) -> Iterator[str]:
        """Yield the name of each candidate sense, such as ``dog.n.01``."""
        return chain.from_iterable(entry.concepts() for entry in self.entries)

    def candidate(self, number: int) -> tuple[str, int]:
        """Return the name of the candidate at an index, and the number of tokens that it spans."""
        for entry in self.entries:
            if number < (count := len(sense_rows(entry.lemma, entry.pos))):
                return entry.concept(number + 1), entry.length
            number -= count
        raise IndexError(number)


Candidates = list[Offer]  # for each position among the encoder's states


class Choices:
    """Indexes the labels of a vocabulary, and looks up the candidate senses for a passage.

    Attributes:
        nodes: The connectors and frequent concepts that any token may predict, whatever its word.
        roles: The roles between two nodes.
        constant_roles: The roles that take a constant.
        constants: The role and the value of each constant that need not be copied.
        feature_count: The number of concept feature ids, including 0, which stands for no feature.
    """

    def __init__(self, vocab: Vocabulary) -> None:
        self.nodes = list(dict.fromkeys([DEFAULT_CONCEPT, *labels(vocab, sbn_field.UNSPELT_NODES)]))
        self.roles = list(dict.fromkeys([CONTENT, *labels(vocab, sbn_field.ROLES)]))
        self.constant_roles = labels(vocab, sbn_field.CONSTANT_ROLES) or [NAME]
        pairs = (label.partition(" ")[::2] for label in labels(vocab, sbn_field.UNCOPIED_CONSTANTS))
        self.constants = [pair for pair in pairs if pair[0] in self.constant_roles]
        self.node_numbers = {label: number for number, label in enumerate(self.nodes)}
        self._unspelt_words = {
            m.group("lemma", "pos") for m in map(SYNSET.fullmatch, self.nodes) if m
        }
        features = labels(vocab, sbn_field.CONCEPT_FEATURES)
        self._feature_ids = {feature: number for number, feature in enumerate(features, 1)}
        self.feature_count = 1 + len(features)
        self._ids_by_number = np.array(
            [self._feature_ids.get(n, 0) for n in sense_features().names]
        )
        self._label_ids = lru_cache(_CACHED)(self._make_label_ids)
        self._offer = lru_cache(_CACHED)(self._make_offer)

    def candidates(self, passage: Passage) -> Candidates:
        """Return the candidate WordNet senses at each position. A sentence boundary has none."""
        offers = [self._offer(())]
        for sentence in zip(passage.tokens, passage.lemmas, strict=True):
            offers += (*map(self._offer, entries(*sentence)), offers[0])
        return offers

    def candidate_features(self, table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the feature ids of candidate senses, computing them only once for duplicates.

        Two candidates are duplicates if they have the same sense and the same lemmatisation rule.

        Args:
            table: (candidates, 3): rows of `Offer.table`.

        Returns:
            The feature ids (distinct, features), and each candidate's row in that array.
        """
        keys, places = np.unique(
            table[:, 0] * self.feature_count + table[:, 1], return_inverse=True
        )
        senses, rules = np.divmod(keys, self.feature_count)
        return np.column_stack([rules, self._ids_by_number[sense_features().rows[senses]]]), places

    def label_features(self, rows: Sequence[Sequence[str]]) -> np.ndarray:
        """Return the feature ids (labels, features) of the labels of all rows, concatenated."""
        return np.array(list(map(self._label_ids, chain(*rows))))

    def _make_label_ids(self, label: str) -> np.ndarray:
        ids = [self._feature_ids.get(feature, 0) for feature in concept_features(label)]
        return np.array(ids + [0] * (sense_features().rows.shape[1] - len(ids)))

    def _make_offer(self, starting: tuple[Entry, ...]) -> Offer:
        cells: list[int] = []
        for entry in starting:
            rule, may_be_unspelt = (
                self._feature_ids.get(entry.rule, 0),
                entry[:2] in self._unspelt_words,
            )
            for rank, row in enumerate(sense_rows(entry.lemma, entry.pos), 1):
                concept = entry.concept(rank) if may_be_unspelt else ""
                cells += (row, rule, self.node_numbers.get(concept, NOT_UNSPELT))
        return Offer(starting, np.array(cells, np.int64).reshape(-1, 3))


def passage_copies(passage: Passage) -> list[Copy]:
    """Return the constants, such as names and numbers, that can be copied from a passage.

    The start and end of each are positions among the encoder's states, not token indices.
    """
    return [
        copy
        for boundary, tokens in zip(passage.boundaries, passage.tokens, strict=False)
        for copy in copies(tokens, boundary + 1)
    ]
