"""Reads the numbers and dates that a tree only has placeholders for."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from fractions import Fraction

from dateutil import parser as dates
from text_to_num import alpha2digit, text2num

Value = int | float | str
Reading = Callable[[Sequence[str]], Value | None]

_LONGEST = 12  # tokens
_LONGEST_GAP = 3  # Further back than this, a token that has no value alone ends the search.
_DIGITS = re.compile(
    r"-?([0-9]{1,3}(,[0-9]{3}){1,9}|[0-9]{1,30})(\.[0-9]{1,30})?|[0-9]{1,9}/[1-9][0-9]{0,8}"
)
_ORDINAL = re.compile(r"([0-9]{1,9})(st|nd|rd|th)")
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3}
_SCALES |= {"million": 10**6, "billion": 10**9, "trillion": 10**12}
_DAY, _YEAR = r"[0-3]?[0-9](st|nd|rd|th)?", r"[0-9]{4}"
_DATE = re.compile(rf"({_DAY} )?(?P<month>[a-z]+)( ?\.)?( {_DAY})?(( ,)? {_YEAR})?")
_DEFAULTS = (datetime(4, 1, 1), datetime(8, 3, 3))  # leap years, which differ in every field


def read_cardinal(tokens: Sequence[str]) -> int | float | None:
    """Return the number in tokens such as ``640,000`` or ``2.5 million``, or else `None`."""
    value = _amount([token.lower() for token in tokens])
    return None if value is None else int(value) if value.denominator == 1 else float(value)


def read_ordinal(word: str) -> int | None:
    """Return the number of an ordinal such as ``3rd`` or ``twenty-first``, or else `None`."""
    match = _ORDINAL.fullmatch(alpha2digit(word.lower(), "en", threshold=0))
    return int(match[1]) if match else None


def _amount(words: list[str]) -> Fraction | None:
    if _DIGITS.fullmatch(text := " ".join(words)):
        return Fraction(text.replace(",", ""))
    # The library reads "hundreds" as 100, and lets a number begin or end with "and".
    if not any(word.endswith("s") for word in words) and "and" not in (words[0], words[-1]):
        with suppress(ValueError):
            return Fraction(text2num(text, "en"))
    if words[-1] not in _SCALES:
        return None
    amount = _amount(words[:-1]) if words[:-1] else Fraction(1)
    return amount and amount * _SCALES[words[-1]]


def read_date(tokens: Sequence[str]) -> str | None:
    """Return the date in these tokens as ``2004``, ``2004-07`` or ``2004-07-04``, or else `None`.

    A year that is not given is ``XXXX``.
    """
    text = " ".join(tokens).lower()
    if re.fullmatch(_YEAR, text):
        return text
    match = _DATE.fullmatch(text)
    if not match or text.endswith(" .") or not dates.parserinfo().month(match["month"]):
        return None
    try:
        one, other = (dates.parse(text, default=default) for default in _DEFAULTS)
    except ValueError:
        return None
    has_year = one.year == other.year
    if has_year and f"{one.year:04}" not in text:
        return None
    day = f"-{one.day:02}" if one.day == other.day else ""
    return f"{f'{one.year:04}' if has_year else 'XXXX'}-{one.month:02}{day}"


READINGS: dict[str, Reading] = {"CARD_NUMBER": read_cardinal, "TIME_NUMBER": read_date}


def phrase_at(tokens: Sequence[str], place: int, read: Reading) -> tuple[int, int, Value | None]:
    """Return the start, end and value of the longest run around ``place`` that ``read`` can read.

    If there is none, the run is that one token and the value is `None`.
    """
    best: tuple[int, int, Value | None] = (place, place + 1, None)
    for start in range(place, max(-1, place - _LONGEST), -1):
        if read(tokens[start : start + 1]) is None and start < place - _LONGEST_GAP:
            break
        for end in range(min(len(tokens), start + _LONGEST), place, -1):
            if best[2] is not None and end - start <= best[1] - best[0]:
                break
            if (value := read(tokens[start:end])) is not None:
                best = (start, end, value)
    return best
