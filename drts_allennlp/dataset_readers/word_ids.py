"""Caches the ids of each distinct word, for token indexers that do not depend on context."""

import weakref
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
import torch
from allennlp.data import TextFieldTensors, Token, TokenIndexer, Vocabulary
from allennlp.data.token_indexers import SingleIdTokenIndexer

from drts_allennlp.dataset_readers.word_features import WordFeatureIndexer
from drts_allennlp.dataset_readers.word_vectors import WordVectorIndexer
from drts_allennlp.text import respell

_CACHED_WORDS = 20_000
_tables: dict[tuple[int, int, str | None], "WordIds"] = {}


def token_of(word: str, lemma: str, dialect: str | None) -> Token:
    """Return the AllenNLP token that a model's indexers get for a word, its lemma and a dialect."""
    return Token(respell(word), lemma_=respell(lemma).lower(), tag_=dialect)


class WordIds:
    """Builds the same tensors as AllenNLP's `TextField`, but faster, by caching each word's ids."""

    def __init__(
        self, indexers: Mapping[str, TokenIndexer], vocab: Vocabulary, dialect: str | None
    ) -> None:
        self._indexers, self._vocab, self._dialect = indexers, weakref.ref(vocab), dialect
        self._row = lru_cache(_CACHED_WORDS)(self._make_row)
        self._layout = [(name, key, np.shape(ids[0])) for name, key, ids in self._indexed("a", "a")]

    @classmethod
    def of(
        cls, indexers: Mapping[str, TokenIndexer], vocab: Vocabulary, dialect: str | None
    ) -> "WordIds | None":
        """Return the cached `WordIds` for these indexers, vocabulary and dialect.

        The result is `None` if an indexer's ids for a word may depend on the neighbouring words.
        """
        key = (id(indexers), id(vocab), dialect)  # Neither is hashable.
        if key not in _tables and all(map(_is_wordwise, indexers.values())):
            _tables.setdefault(key, cls(indexers, vocab, dialect))  # Another thread may be first.
            weakref.finalize(vocab, _tables.pop, key, None)
        return _tables.get(key)

    def rows(self, words: Sequence[str], lemmas: Sequence[str]) -> list[np.ndarray]:
        """Return an array for each word of a sentence, with the word's ids from all indexers."""
        return list(map(self._row, words, lemmas))

    def tensors(self, sentences: Sequence[Sequence[np.ndarray]]) -> TextFieldTensors:
        """Pad the `rows` of some sentences into one tensor for each indexer."""
        sizes = np.array(list(map(len, sentences)))
        words = np.array([row for sentence in sentences for row in sentence])
        table = np.zeros((len(sentences), sizes.max(), words.shape[1]), np.int64)
        table[np.arange(sizes.max()) < sizes[:, None]] = words
        columns = torch.from_numpy(table).split(
            [max([1, *shape]) for *_, shape in self._layout], -1
        )
        return {
            name: {key: (ids if shape else ids[..., 0]).contiguous()}
            for (name, key, shape), ids in zip(self._layout, columns, strict=True)
        }

    def _indexed(self, word: str, lemma: str) -> list[tuple[str, str, list]]:
        tokens, vocab = [token_of(word, lemma, self._dialect)], self._vocab()
        return [
            (name, key, ids)
            for name, indexer in self._indexers.items()
            for key, ids in indexer.tokens_to_indices(tokens, vocab).items()
        ]

    def _make_row(self, word: str, lemma: str) -> np.ndarray:
        row: list[int] = []
        for *_, (ids,) in self._indexed(word, lemma):
            row += ids if isinstance(ids, list) else [ids]
        return np.array(row, np.int32)


def _is_wordwise(indexer: TokenIndexer) -> bool:
    if type(indexer) is SingleIdTokenIndexer:
        return not (
            indexer._start_tokens or indexer._end_tokens or indexer._token_min_padding_length
        )
    return type(indexer) in (WordFeatureIndexer, WordVectorIndexer)
