"""Reads dates from their tokens."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache

from dateutil import parser as dates

from drts_allennlp.english.lists import any_of
from drts_allennlp.english.numbers import ORDINAL_ENDINGS
from drts_allennlp.text.numbers import read_ordinal
from drts_allennlp.text.spelling import NUMERIC_DATE

_DAY, YEAR = f"[0-3]?[0-9]({any_of(ORDINAL_ENDINGS)})?", r"[0-9]{4}"
_DATE = re.compile(rf"({_DAY} (of )?)?(?P<month>[a-z]+)( ?\.)?(( the)? {_DAY})?(( ,| of)? {YEAR})?")
_DEFAULTS = (datetime(4, 1, 1), datetime(8, 3, 3))  # leap years, which differ in every field
_NAMES = dates.parserinfo()


@lru_cache(20_000)
def is_month(token: str) -> bool:
    """Return whether a token is the name of a month, or short for one."""
    return _NAMES.month(token.rstrip(".")) is not None


def read_date(tokens: Sequence[str]) -> str | None:
    """Return the date in these tokens as ``2004``, ``2004-07`` or ``2004-07-04``, or else `None`.

    A year that is not given is ``XXXX``. Digits that may be two dates are none.

    Examples:
        >>> [read_date(t.split()) for t in ("third of March 2011", "28/11/2019", "03/04/2011")]
        ['2011-03-03', '2019-11-28', None]
    """
    text = " ".join(map(_with_digits, tokens)).lower()
    if re.fullmatch(YEAR, text):
        return text
    if NUMERIC_DATE.fullmatch(text):
        return _numeric(*map(int, re.split("[-/.]", text)), year_first=text[:4].isdigit())
    match = _DATE.fullmatch(text)
    if not match or text.endswith(" .") or not is_month(match["month"]):
        return None
    try:
        plain = re.sub(r"\b(the|of) ", "", text)
        one, other = (dates.parse(plain, default=default) for default in _DEFAULTS)
    except ValueError:
        return None
    has_year = one.year == other.year
    if has_year and f"{one.year:04}" not in text:
        return None
    day = f"-{one.day:02}" if one.day == other.day else ""
    return f"{f'{one.year:04}' if has_year else 'XXXX'}-{one.month:02}{day}"


def _with_digits(token: str) -> str:
    rank = token.endswith(ORDINAL_ENDINGS) and read_ordinal(token)
    return f"{rank}th" if rank else token


def _numeric(*numbers: int, year_first: bool) -> str | None:
    orders = [numbers] if year_first else [numbers[::-1], (numbers[2], *numbers[:2])]
    readings = set()
    for order in orders:
        with suppress(ValueError):
            readings.add(date(*order).isoformat())
    return readings.pop() if len(readings) == 1 else None
