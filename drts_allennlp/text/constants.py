"""The constants of SBN that can be copied from a sentence: names, numbers, dates and times."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from drts_allennlp.english.lists import any_of
from drts_allennlp.english.numbers import CARDINAL, DAYS, FIRST_ORDINALS, MONTHS
from drts_allennlp.meaning.sbn.reading import is_constant
from drts_allennlp.text import wordnet
from drts_allennlp.text.senses import lemmas_by_pos, plain_form
from drts_allennlp.text.values.clock import HALF_A_DAY
from drts_allennlp.text.values.numbers import read_cardinal, read_ordinal

# Model archives refer to these rules by index.
RULES = ("name", "place", "word", "number", "ordinal", "month", "morning", "evening")
_LONGEST_NAME = 8  # tokens
_LONGEST_NUMBER = 7
_NAME_LINKS = 2  # the most words in a row without a capital, as in "Lord of the Rings"
_MONTH_NUMBERS = {
    form: number
    for number, month in enumerate(MONTHS, 1)
    for form in (month, month[:3], f"{month[:3]}.", f"{month[:4]}.")
}
_WEEKDAY = re.compile(f"({any_of(DAYS)})s?")
_VALUE_WORD = re.compile(
    rf"{CARDINAL.pattern}|nought|{any_of(FIRST_ORDINALS)}|\w+th|{_WEEKDAY.pattern}"
)
_CLOCK = re.compile(r"([01]?[0-9]|2[0-4])([:.]([0-5][0-9]))?([ap]\.?m\.?)?")
_SPACED = re.compile(r" (?=['’,.!?])")
_ALIKE = 4  # the prefix length that a place name must share with its demonym to count as similar
_CACHED_WORDS = 20_000


class Copy(NamedTuple):
    """A constant that the SBN decoder may copy from the text, such as ``2000000`` or ``"sweden"``.

    ``value`` is the constant as SBN writes it, and ``rule`` is the one of `RULES` that derives it
    from the tokens ``start`` to ``end`` (exclusive).
    """

    value: str
    rule: str
    start: int
    end: int


def copies(tokens: Sequence[str], first: int = 0) -> list[Copy]:
    """Return every name, number, date or time in a sentence that could be an SBN constant.

    Token indices in the result are offset by ``first``.

    Examples:
        >>> {copy.value for copy in copies(["two", "million", "Swedes"])} >= {"2000000", '"sweden"'}
        True
    """
    candidates: list[Copy] = []
    for start, token in enumerate(tokens):
        longer: list[tuple[str, str, int]] = []
        for value, rule in _of_token(token):
            candidates.append(Copy(value, rule, first + start, first + start + 1))
            if rule == "number":
                longer += _long_numbers(tokens, start)
        if token[0].isupper():
            longer[:0] = _long_names(tokens, start)
        for value, rule, end in longer:
            candidates.append(Copy(value, rule, first + start, first + end))
    return candidates


def same_constant(one: str, other: str) -> bool:
    """Return whether two constants differ at most in letter case, quotes and spacing."""
    return re.sub(r'[\s"~]', "", one).lower() == re.sub(r'[\s"~]', "", other).lower()


@lru_cache(_CACHED_WORDS)
def _of_token(token: str) -> tuple[tuple[str, str], ...]:
    # The plain form of 10³ or 1½ would be another number.
    word, values = token.lower() if token[0].isdigit() else plain_form(token), []
    if any(map(str.isalnum, token)):
        values.append((f'"{token}"', "name"))
    if token.isalpha() and token.islower() and not _may_be_a_value(token):
        return tuple(values)
    parts = [word, word.partition("-")[0]]
    if token[0].isupper() and (places := _places(word) or _places(parts[1])):
        values.append((f'"{places[0].replace("_", " ")}"', "place"))
    if weekday := _WEEKDAY.fullmatch(word):
        values.append((weekday[1], "word"))
    elif (len(token) == 1 and token.isupper()) or re.search(r"[0-9][-/]", token):
        values.append((token, "word"))
    digits = re.sub(r"(?<=[0-9])[a-z%]+$", "", parts[1])  # as in "60km"
    numbers = (read_cardinal([part]) for part in (word, digits) if part and "/" not in part)
    if (number := next((n for n in numbers if n is not None), None)) is not None:
        values.append((str(number), "number"))
    if ordinal := read_ordinal(word):
        values.append((str(ordinal), "ordinal"))
    if word in _MONTH_NUMBERS:
        values.append((str(_MONTH_NUMBERS[word]), "month"))
    if clock := _CLOCK.fullmatch(word) or _CLOCK.fullmatch(str(number)):
        hour, minutes = int(clock[1]) % HALF_A_DAY, clock[3] or "00"
        values += [
            (f"{hour:02}:{minutes}", "morning"),
            (f"{hour + HALF_A_DAY}:{minutes}", "evening"),
        ]
    return tuple((value, rule) for value, rule in values if is_constant(value))


def _may_be_a_value(word: str) -> bool:
    """Return whether a lower-case word could be a number, a month or a weekday.

    This quick check lets most words skip the number parsers.
    """
    return word in _MONTH_NUMBERS or _VALUE_WORD.fullmatch(word) is not None


@lru_cache(_CACHED_WORDS)
def homeland(token: str) -> str | None:
    """Return the place that a nationality word or a similar word refers to, or `None`.

    If WordNet links the word to several places, the place that shares the longest prefix with the
    word is chosen.

    Examples:
        >>> homeland("Chinese"), homeland("Americans"), homeland("Dutch"), homeland("Green")
        ('china', 'america', 'netherlands', None)
        >>> homeland("Italian")
        'italy'
    """
    word = plain_form(token)
    places = _places(word) or _places(word.partition("-")[0])
    synsets = {synset for place in places for synset in _synsets(place)}
    stems = (word[:-length] for length in (1, 2, 3))  # "America" is another name of its place.
    if not any(_shared_start(place, word) >= _ALIKE for place in places):
        places += (stem for stem in stems if not synsets.isdisjoint(_synsets(stem)))
    best = max(places, key=lambda place: _shared_start(place, word), default=None)
    return best and best.replace("_", " ")


def _shared_start(first: str, second: str) -> int:
    return sum(1 for _ in takewhile(bool, map(eq, first, second)))


def _synsets(noun: str) -> list[int]:
    return [wordnet.table().synsets.item(sense) for sense in wordnet.senses(noun, "n")]


def _places(word: str) -> list[str]:
    table = wordnet.table()
    places = (
        table.places.get(table.synsets.item(sense))
        for pos in "an"
        for lemma in lemmas_by_pos(word).get(pos, ())
        for sense in wordnet.senses(lemma, pos)
    )
    return list(filter(None, places))


def _long_names(tokens: Sequence[str], start: int) -> Iterator[tuple[str, str, int]]:
    links = 0
    for end in range(start + 1, min(len(tokens), start + _LONGEST_NAME)):
        first = tokens[end][0]
        links = 0 if first.isupper() or first.isdigit() else links + 1
        if links > _NAME_LINKS or '"' in tokens[end]:
            return
        name = "" if links else _SPACED.sub("", " ".join(tokens[start : end + 1]))
        if name and is_constant(f'"{name}"'):
            yield f'"{name}"', "name", end + 1


def _long_numbers(tokens: Sequence[str], start: int) -> Iterator[tuple[str, str, int]]:
    for end in range(start + 1, min(len(tokens), start + _LONGEST_NUMBER)):
        number = read_cardinal(tokens[start : end + 1])
        if number is not None and is_constant(str(number)):
            yield str(number), "number", end + 1
        elif tokens[end].lower() != "and":
            return
