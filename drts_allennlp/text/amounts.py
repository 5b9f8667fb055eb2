"""The value of a noun phrase: an amount with its unit, a date, or a time of day."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from drts_allennlp.english.numbers import UNIT_SIGNS
from drts_allennlp.english.times import NAMED_HOURS
from drts_allennlp.text import wordnet
from drts_allennlp.text.clock import plain_times
from drts_allennlp.text.dates import is_month
from drts_allennlp.text.dependencies import Dependencies
from drts_allennlp.text.senses import lemmas_by_pos
from drts_allennlp.text.spelling import plain_tokens
from drts_allennlp.text.values import Phrase, Value, value_phrases

_YEAR = re.compile("1[0-9]{3}|2[01][0-9]{2}")
_MEASURES = {23, 28}  # WordNet's lexicographer files of quantities and of times
_CACHED_WORDS = 5000


class Amount(NamedTuple):
    """A value, with the start and the end of its tokens. A date's or a time's is a string."""

    start: int
    end: int
    value: Value
    unit: str | None = None


class Amounts:
    """The values in a sentence, whose syntax may be unknown."""

    def __init__(self, tokens: Sequence[str], tree: Dependencies | None) -> None:
        self._tokens, self._tree = tokens, tree

    def of(self, head: int, start: int, end: int) -> Amount | None:
        """Return the value of the noun phrase that has this head and these tokens, if it has one.

        Examples:
            >>> tokens = "He paid $ 5 million at 7:15 pm".split()
            >>> [Amounts(tokens, None).of(*at)[2:] for at in ((2, 2, 3), (7, 6, 8))]
            [(5000000, 'dollar'), ('19:15', None)]
        """
        tree, word = self._tree, self._tokens[head].lower()
        numbers = tree.dependents(head, "nummod") if tree else list(range(start, end))
        if tree and word.isalpha() and not (word in NAMED_HOURS or is_month(word) or numbers):
            tags = (tree.tags[token] for token in (head, *tree.children[head]))
            if "NUM" not in tags:
                return None
        if time := _at(self._times, head):
            return Amount(*time)
        if own := _at(self._phrases, head):
            return self._alone(own)
        is_sign = _sign(word) is not None
        numbers += [head + 1, head - 1] * is_sign
        for phrase in filter(None, (_at(self._phrases, n) for n in numbers if n < head or is_sign)):
            is_year = self._is_year(phrase) and word in lemmas_by_pos(word).get("n", (word,))[-1:]
            if not isinstance(phrase.value, str) and (is_sign or _unit(word) or not is_year):
                extent = min(phrase.start, head), max(phrase.end, head + 1)
                return Amount(*extent, phrase.value, _sign(word) or _unit(word))
        return None

    def _alone(self, phrase: Phrase) -> Amount:
        """A number that heads its phrase may have a sign beside it, or be a year."""
        start, end, value = phrase
        before, after = ("".join(self._tokens[max(n, 0) : n + 1]) for n in (start - 1, end))
        if isinstance(value, str):
            return Amount(*phrase)
        if before != "%" and (unit := _sign(before)):
            return Amount(start - 1, end, value, unit)
        if unit := _sign(after):
            return Amount(start, end + 1, value, unit)
        is_dated = self._is_year(phrase) and (
            not self._tree or self._tree.relations[start] in ("obl", "nmod", "conj")
        )
        return Amount(start, end, str(value) if is_dated else value)

    def _is_year(self, phrase: Phrase) -> bool:
        return bool(_YEAR.fullmatch(" ".join(self._tokens[phrase.start : phrase.end])))

    @cached_property
    def _phrases(self) -> list[Phrase]:
        phrases = value_phrases(plain_tokens(self._tokens))
        return [p._replace(value=_whole(p.value)) for p in phrases]

    @cached_property
    def _times(self) -> list[Phrase]:
        found = plain_times(plain_tokens(self._tokens))
        return [Phrase(tokens.start, tokens.stop, values[0]) for tokens, values in found]


def _at(phrases: Sequence[Phrase], token: int) -> Phrase | None:
    return next((phrase for phrase in phrases if phrase.start <= token < phrase.end), None)


def _whole(value: Value) -> Value:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _sign(word: str) -> str | None:
    return UNIT_SIGNS.get(word.lower()) or UNIT_SIGNS.get(word[-1:])  # as in "US$"


@lru_cache(_CACHED_WORDS)
def _unit(word: str) -> str | None:
    """A noun's lemma, if one of its first two senses is a measure."""
    lemmas = reversed(lemmas_by_pos(word).get("n", ()))
    return next((n for n in lemmas if wordnet.first_classes(n, "n", 2) & _MEASURES), None)
