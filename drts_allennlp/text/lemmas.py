"""Lemmatizes with a table learnt from a corpus, falling back to a library for unseen words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from drts_allennlp.corpora import Document
from drts_allennlp.text.spelling import plain_tokens, respell

_CACHED_WORDS = 20_000


def table_entries(document: Document) -> Iterator[str]:
    """Yield a string ``token lemma`` for each token of a document.

    These entries, ranked by their frequency in a corpus, form the lemmatizer's lookup table.
    """
    for tokens, lemmas in zip(document.sentences, document.lemmas or (), strict=False):
        for token, lemma in zip(tokens, lemmas, strict=True):
            yield f"{respell(token)} {'_'.join(lemma.split())}"


class Lemmatizer:
    """A lookup-table lemmatizer. If a token has several ``entries``, the first is used."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        """Build the table from ``token lemma`` strings, keeping the first entry for each token."""
        self._table: dict[str, str] = {}
        for entry in entries:
            token, _, lemma = entry.partition(" ")
            self._table.setdefault(token, lemma)

    def __call__(self, document: Document) -> Document:
        """Return the document with ``lemmas`` added. Existing lemmas are left unchanged."""
        if document.lemmas is not None:
            return document
        return replace(document, lemmas=tuple(map(self.lemmas, document.sentences)))

    def lemmas(self, tokens: Sequence[str]) -> tuple[str, ...]:
        """Return the lemmas of one sentence."""
        return tuple(self._lemma(token, n == 0) for n, token in enumerate(plain_tokens(tokens)))

    def _lemma(self, token: str, first: bool) -> str:
        normalized, lower = respell(token), token.lower()
        if normalized in self._table:
            return self._table[normalized]
        if token != lower and not first:
            return lower  # A name: the GMB leaves "Nations" in the plural.
        return self._table.get(normalized.lower()) or _unseen(lower)


@lru_cache(_CACHED_WORDS)
def _unseen(word: str) -> str:
    import simplemma

    return simplemma.lemmatize(word, lang="en").lower()
