"""Finds the numbers and dates of a sentence, which a GMB tree has only placeholders for."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from drts_allennlp.english.lists import any_of
from drts_allennlp.english.numbers import (
    CARDINAL,
    MONTHS_ALSO_VERBS,
    RANGES,
    SCALES,
    SIGNS,
    WITHIN_A_NUMBER,
)
from drts_allennlp.text.dates import YEAR, is_month, read_date
from drts_allennlp.text.numbers import read_cardinal

Value = int | float | str

_LONGEST_NUMBER, _LONGEST_DATE, _BEFORE_A_MONTH = 12, 6, 2  # tokens
_NUMBER_WORD = re.compile(f".*[0-9¼½¾⅐-⅞].*|half|{any_of(SIGNS)}|{CARDINAL.pattern}")
CURRENCIES = ("$", "£", "€")


class Phrase(NamedTuple):
    """A number or a date, with the start and the end of its tokens. A date's value is a string."""

    start: int
    end: int
    value: Value


def value_phrases(tokens: Sequence[str]) -> list[Phrase]:
    """Return the dates and numbers in a sentence's `plain_tokens`, in order. None overlap.

    Four digits alone are a number, though they may be a year.

    Examples:
        >>> [phrase.value for phrase in value_phrases("2 to 3 million left on May 4".split())]
        [2000000, 3000000, 'XXXX-05-04']
    """
    words = [token.lower() for token in tokens]
    phrases = list(_dates(tokens))
    for phrase in phrases:
        words[phrase.start : phrase.end] = [""] * (phrase.end - phrase.start)
    numbers = list(_numbers(words))
    for place, (low, high) in enumerate(pairwise(numbers)):
        numbers[place] = _in_range(low, high, words)
    return sorted(phrases + numbers)


def as_year(phrase: Phrase, tokens: Sequence[str]) -> Value | None:
    """Return the value of a phrase that a tree says is a time, or `None` if it cannot be one."""
    if isinstance(phrase.value, str):
        return phrase.value
    text = " ".join(tokens[phrase.start : phrase.end])
    return text if re.fullmatch(YEAR, text) else None


def _dates(tokens: Sequence[str]) -> Iterator[Phrase]:
    free = 0
    for place, token in enumerate(tokens):
        if place >= free and (token[0].isdigit() or is_month(token)):
            starts = (
                [place]
                if token[0].isdigit()
                else range(max(free, place - _BEFORE_A_MONTH), place + 1)
            )
            last = place + 1 if token[0].isdigit() else min(len(tokens), place + _LONGEST_DATE)
            runs = sorted(
                ((s, e) for s in starts for e in range(place + 1, last + 1)),
                key=lambda r: r[0] - r[1],
            )
            for start, end in runs:
                # "May" and "march" in lower case are verbs, unless a year follows.
                is_verb = token in MONTHS_ALSO_VERBS and not re.fullmatch(YEAR, tokens[end - 1])
                if not is_verb and (value := read_date(tokens[start:end])) and "-" in value:
                    yield Phrase(start, end, value)
                    free = end
                    break


def _numbers(words: Sequence[str]) -> Iterator[Phrase]:
    """The longest from left to right. "Two hundred and three" is none before "hundred"."""
    free = 0
    for start, word in enumerate(words):
        is_part = word == "a" and words[start + 1 : start + 3] == ["quarter", "of"]
        if start < free or not (is_part or _NUMBER_WORD.fullmatch(word)):
            continue
        last = start + 1
        while last < min(len(words), start + _LONGEST_NUMBER) and _may_go_on(words[last]):
            last += 1
        if _is_millions(words[max(0, start - 1) : start + 2]):
            yield Phrase(start, free := start + 2, read_cardinal([word, "million"]) or 0)
            continue
        for end in range(last, start, -1):
            is_cut = end < len(words) and words[end] in SCALES and "and" in words[start:end]
            if not is_cut and (value := read_cardinal(words[start:end])) is not None:
                yield Phrase(start, free := end, value)
                break


def _is_millions(words: Sequence[str]) -> bool:
    """An "m" is for a million after a sum of money, and for metres elsewhere."""
    is_money = len(words) == 3 and words[0] in CURRENCIES and words[2] == "m"
    return is_money and read_cardinal(words[1:2]) is not None


def _may_go_on(word: str) -> bool:
    return bool(_NUMBER_WORD.fullmatch(word) or WITHIN_A_NUMBER.fullmatch(word))


def _in_range(low: Phrase, high: Phrase, words: Sequence[str]) -> Phrase:
    """In "2 to 3 million", the first number has the scale of the second."""
    between = [word for word in words[low.end : high.start] if word not in CURRENCIES]
    if len(between) != 1 or between[0] not in RANGES or words[high.end - 1] not in SCALES:
        return low
    scaled = read_cardinal([*words[low.start : low.end], words[high.end - 1]])
    is_scaled = scaled and words[low.end - 1] not in SCALES and 0 < scaled < float(high.value)
    return low._replace(value=scaled) if scaled and is_scaled else low
