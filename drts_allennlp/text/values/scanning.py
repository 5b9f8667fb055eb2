"""Finds the value expressions of a sentence, and ties them to its tokens."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TypeVar

from drts_allennlp.english.lists import any_of
from drts_allennlp.english.numbers import MONTHS, SCALES, SMALL_NUMBERS, STREETS
from drts_allennlp.english.times import NAMED_HOURS
from drts_allennlp.text.spelling import MARK, plain_tokens
from drts_allennlp.text.values.clock import as_written, clock_times
from drts_allennlp.text.values.combining import combined
from drts_allennlp.text.values.dates import dates
from drts_allennlp.text.values.expressions import Expression, Kind, Part
from drts_allennlp.text.values.quantities import TAKEN, quantities

_Placed = TypeVar("_Placed", Expression, Part)
_CACHED_SENTENCES = 4096
# What makes a value part of a longer word or code: "B-52", "10^3", "5x", "7-Eleven", "5'2".
_JOINED_BEFORE = re.compile(r"(?:[^\W_]|[^\W_][-–/^×*+_'](?<!mid-)|[0-9][.,:])$")
_JOINED_AFTER = re.compile(
    r"[^\W_⁰¹²³⁴⁵⁶⁷⁸⁹]|[-–/.,:^×*+_'][0-9]|-[A-Z][a-z]|['\"′″](?<=[0-9].)[0-9]"
)
_FIRST_LETTERS = {word[:3] for word in (*MONTHS, *SMALL_NUMBERS, *SCALES, *NAMED_HOURS)}
# Most sentences have no word that can start a value.
_ANY_VALUE = re.compile(rf"[0-9¼½¾⅐-⅞]|\b(?:{any_of(_FIRST_LETTERS)}|thirt|forty|fift|zero|half)")
_TIMESTAMP = re.compile(r"(?<=[0-9]{4}-[0-9]{2}-[0-9]{2})T[0-9:]{5,8}Z?")
_ADDRESS = re.compile(rf"(?: [A-Z][a-z]+){{1,3}} (?=[A-Z])(?i:{any_of(STREETS)})\b")


def scan(text: str) -> list[Expression]:
    """Return the value expressions of a sentence in order, located by character offsets.

    Examples:
        >>> [(e.value, e.unit, e.currency) for e in scan("Pay HK$40M on 4 May for 3 1/2 acres.")]
        [(40000000, 'dollar', 'HKD'), ('XXXX-05-04', None, None), (3.5, 'acre', None)]
    """
    if not _ANY_VALUE.search(text.lower()):
        return []
    text = _TIMESTAMP.sub(lambda match: re.sub("[TZ]", " ", match[0]), text)
    moments, rest = [], text
    for moment in _moments(text):
        if TAKEN not in rest[moment.start : moment.end]:
            moments.append(moment)
            rest = (
                f"{rest[: moment.start]}{TAKEN * (moment.end - moment.start)}{rest[moment.end :]}"
            )
    singles = sorted([*moments, *quantities(rest)], key=lambda expression: expression.start)
    return [
        Expression(e.start, e.end, Kind.UNREAD) if _is_fragment(text, e) else e
        for e in combined(text, singles)
    ]


def sentence_values(tokens: Sequence[str], spaces: Sequence[bool] = ()) -> tuple[Expression, ...]:
    """Return the value expressions of a sentence in order, located by token indices.

    Args:
        tokens: The sentence's tokens.
        spaces: Whether white space follows each token in the text. By default it does.
    """
    return _sentence_values(tuple(tokens), tuple(spaces) or (True,) * len(tokens))


@lru_cache(_CACHED_SENTENCES)
def _sentence_values(tokens: tuple[str, ...], spaces: tuple[bool, ...]) -> tuple[Expression, ...]:
    # List markers and citations such as "[4]" are not values.
    words = ("*" if MARK.fullmatch(token) else token for token in plain_tokens(tokens))
    pieces = [word + " " * space for word, space in zip(words, spaces, strict=True)]
    starts = [0, *accumulate(map(len, pieces))]

    def in_tokens(item: _Placed) -> _Placed:
        first, last = (bisect_right(starts, place) - 1 for place in (item.start, item.end - 1))
        return item._replace(start=first, end=last + 1)

    return tuple(
        in_tokens(expression._replace(parts=tuple(map(in_tokens, expression.parts))))
        for expression in scan("".join(pieces).rstrip())
    )


def _moments(text: str) -> Iterator[Expression]:
    yield from dates(text)
    for time in clock_times(text):
        if time.is_certain:
            yield Expression.single(time.start, time.end, Kind.MOMENT, as_written(time, text))


def _is_fragment(text: str, expression: Expression) -> bool:
    """Whether an expression is only a piece of a word, a code or an address."""
    start, end = expression.start, expression.end
    is_joined = _JOINED_BEFORE.search(text, max(0, start - 4), start) and text[start] not in "<>≤≥"
    return bool(is_joined or _JOINED_AFTER.match(text, end) or _ADDRESS.match(text, end))
