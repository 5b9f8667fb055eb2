"""Turns sentences into a model's input tensors, and caches the ids of each distinct word."""

import weakref
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import torch
from allennlp.data import TextFieldTensors, Token, TokenIndexer, Vocabulary
from allennlp.data.token_indexers import (
    PretrainedTransformerMismatchedIndexer,
    SingleIdTokenIndexer,
)
from allennlp.nn.util import batch_tensor_dicts

from drts_allennlp.dataset_readers.word_features import WordFeatureIndexer
from drts_allennlp.dataset_readers.word_vectors import WordVectorIndexer
from drts_allennlp.text import respell

_CACHED_WORDS = 20_000
_tables: dict[tuple[int, int, str | None], "WordIds"] = {}


def token_of(word: str, lemma: str, dialect: str | None) -> Token:
    """Return the AllenNLP token that a model's indexers get for a word, its lemma and a dialect."""
    return Token(respell(word), lemma_=respell(lemma).lower(), tag_=dialect)


class IndexedSentence(NamedTuple):
    """A sentence's ids.

    Attributes:
        words: For each word, its ids from all the indexers that give a word a fixed number of ids.
        others: The output of each remaining indexer, by its name.
    """

    words: list[np.ndarray]
    others: dict[str, dict[str, list]]


class WordIds:
    """Builds the same tensors as AllenNLP's `TextField`, but faster, by caching each word's ids."""

    def __init__(
        self, indexers: Mapping[str, TokenIndexer], vocab: Vocabulary, dialect: str | None
    ) -> None:
        self._indexers, self._vocab, self._dialect = indexers, weakref.ref(vocab), dialect
        self._others = {name: i for name, i in indexers.items() if not _is_wordwise(i)}
        self._row = lru_cache(_CACHED_WORDS)(self._make_row)
        self._layout = [(name, key, np.shape(ids[0])) for name, key, ids in self._indexed("a", "a")]

    @classmethod
    def of(
        cls, indexers: Mapping[str, TokenIndexer], vocab: Vocabulary, dialect: str | None
    ) -> "WordIds":
        """Return the cached `WordIds` for these indexers, vocabulary and dialect."""
        key = (id(indexers), id(vocab), dialect)  # Neither is hashable.
        if key not in _tables:
            _tables.setdefault(key, cls(indexers, vocab, dialect))  # Another thread may be first.
            weakref.finalize(vocab, _tables.pop, key, None)
        return _tables[key]

    def index(self, words: Sequence[str], lemmas: Sequence[str]) -> IndexedSentence:
        """Return the ids of a sentence."""
        others = {}
        for name, indexer in self._others.items():
            if _is_piecewise(indexer):
                others[name] = _word_pieces(indexer._allennlp_tokenizer, words)
            else:
                tokens = [token_of(*w, self._dialect) for w in zip(words, lemmas, strict=True)]
                others[name] = indexer.tokens_to_indices(tokens, self._vocab())
        return IndexedSentence(list(map(self._row, words, lemmas)), others)

    def tensors(self, sentences: Sequence[IndexedSentence]) -> TextFieldTensors:
        """Pad the ids of some sentences into tensors, with a row for each sentence."""
        sizes = np.array([len(sentence.words) for sentence in sentences])
        words = np.array([row for sentence in sentences for row in sentence.words])
        table = np.zeros((len(sentences), sizes.max(), words.shape[1]), np.int64)
        table[np.arange(sizes.max()) < sizes[:, None]] = words
        columns = torch.from_numpy(table).split(
            [max([1, *shape]) for *_, shape in self._layout], -1
        )
        return {
            name: {key: (ids if shape else ids[..., 0]).contiguous()}
            for (name, key, shape), ids in zip(self._layout, columns, strict=True)
        } | {
            name: _padded(indexer, [sentence.others[name] for sentence in sentences])
            for name, indexer in self._others.items()
        }

    def _indexed(self, word: str, lemma: str) -> list[tuple[str, str, list]]:
        tokens, vocab = [token_of(word, lemma, self._dialect)], self._vocab()
        return [
            (name, key, ids)
            for name, indexer in self._indexers.items()
            if name not in self._others
            for key, ids in indexer.tokens_to_indices(tokens, vocab).items()
        ]

    def _make_row(self, word: str, lemma: str) -> np.ndarray:
        row: list[int] = []
        for *_, (ids,) in self._indexed(word, lemma):
            row += ids if isinstance(ids, list) else [ids]
        return np.array(row, np.int32)


def _is_wordwise(indexer: TokenIndexer) -> bool:
    """Whether an indexer gives each word a fixed number of ids, whatever its neighbours are."""
    if type(indexer) is SingleIdTokenIndexer:
        return not (
            indexer._start_tokens or indexer._end_tokens or indexer._token_min_padding_length
        )
    return type(indexer) in (WordFeatureIndexer, WordVectorIndexer)


def _is_piecewise(indexer: TokenIndexer) -> bool:
    """Whether this is a transformer's indexer that splits each word alone, with no windows."""
    is_mismatched = type(indexer) is PretrainedTransformerMismatchedIndexer
    return is_mismatched and indexer._matched_indexer._max_length is None


def _word_pieces(tokenizer: Any, words: Sequence[str]) -> dict[str, list]:
    """Return the subword ids of some words, and the span of subwords that each word has.

    The result equals that of AllenNLP's indexer ``pretrained_transformer_mismatched``, but each
    distinct word is tokenised only once.
    """
    start, end = tokenizer.single_sequence_start_tokens, tokenizer.single_sequence_end_tokens
    ids, offsets = [token.text_id for token in start], []
    for word in words:
        pieces = _pieces(tokenizer.tokenizer, word)
        offsets.append((len(ids), len(ids) + len(pieces) - 1) if pieces else (-1, -1))
        ids += pieces
    types = [tokenizer.single_sequence_token_type_id] * (len(ids) - len(start))
    ids += (token.text_id for token in end)
    return {
        "token_ids": ids,
        "mask": [True] * len(words),
        "type_ids": [*(t.type_id for t in start), *types, *(t.type_id for t in end)],
        "offsets": offsets,
        "wordpiece_mask": [True] * len(ids),
    }


@lru_cache(_CACHED_WORDS)
def _pieces(tokenizer: Any, word: str) -> list[int]:
    """Return the ids of a word's subword pieces, cached for all models with this tokenizer."""
    return tokenizer.encode(respell(word), add_special_tokens=False)


def _padded(indexer: TokenIndexer, rows: Sequence[dict[str, list]]) -> dict[str, torch.Tensor]:
    lengths = list(map(indexer.get_padding_lengths, rows))
    longest = {key: max(of_row[key] for of_row in lengths) for key in lengths[0]}
    return batch_tensor_dicts([indexer.as_padded_tensor_dict(row, longest) for row in rows])
