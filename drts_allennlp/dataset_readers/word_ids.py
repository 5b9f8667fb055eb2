"""Indexes each distinct word once, where no indexer looks beyond a word."""

import weakref
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
import torch
from allennlp.data import TextFieldTensors, Token, TokenIndexer, Vocabulary
from allennlp.data.token_indexers import SingleIdTokenIndexer

from drts_allennlp.dataset_readers.word_features import WordFeatureIndexer
from drts_allennlp.text import respell

_CACHED_WORDS = 20_000
_tables: dict[tuple[int, int, str | None], "WordIds"] = {}


def token_of(word: str, lemma: str, dialect: str | None) -> Token:
    """Return a word as a model's indexers see it."""
    return Token(respell(word), lemma_=respell(lemma).lower(), tag_=dialect)


class WordIds:
    """Gives the tensors that AllenNLP's `TextField` would, in a fraction of the time."""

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
        """Return the one for these indexers, or `None` if any of them may look beyond a word."""
        key = (id(indexers), id(vocab), dialect)  # Neither is hashable.
        if key not in _tables and all(map(_is_wordwise, indexers.values())):
            _tables.setdefault(key, cls(indexers, vocab, dialect))  # Another thread may be first.
            weakref.finalize(vocab, _tables.pop, key, None)
        return _tables.get(key)

    def rows(self, words: Sequence[str], lemmas: Sequence[str]) -> list[np.ndarray]:
        """Return all ids of each word of a sentence."""
        return list(map(self._row, words, lemmas))

    def tensors(self, sentences: Sequence[Sequence[np.ndarray]]) -> TextFieldTensors:
        """Return the `rows` of some sentences as each indexer's padded tensor."""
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
    return type(indexer) is WordFeatureIndexer
