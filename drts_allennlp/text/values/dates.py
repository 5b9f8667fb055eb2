"""Reads the dates of a text as ``2004-07-04`` or ``2004-07``, with ``XXXX`` for a missing year."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from drts_allennlp.english import numbers as english
from drts_allennlp.english.lists import any_of
from drts_allennlp.text.values.expressions import Expression, Kind, Part
from drts_allennlp.text.values.numbers import read_ordinal

NO_YEAR = "XXXX"
_LEAP_YEAR = 2000
_NUMBERS = {
    form: number for number, name in enumerate(english.MONTHS, 1) for form in (name, name[:3])
} | {"sept": 9}
_SHORT = _NUMBERS.keys() - set(english.MONTHS)
_MONTH = (
    rf"(?P<month>{any_of(english.MONTHS)}|(?:{any_of(_SHORT)})(?:\.|\ \.(?=\ [0-9]))?)(?![a-z])"
)
_DIGIT_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?(?![\w%]|[.,:][0-9]{1,3}\b)"
_SPELT_DAY = r"(?:(?:twenty|thirty)[-\ ])?(?:first|second|third|[a-z]{2,8}th)\b"
_ORDINAL_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)"
_DAY = rf"(?P<day>{_DIGIT_DAY}|{_SPELT_DAY})"
_YEAR = r"(?P<year>[0-9]{4})(?![\w%]|[.,][0-9])"
_AND_YEAR = rf"(?:(?:\ ?,\ ?|\ of\ |\ in\ |[-/\ ]){_YEAR})?"
_PATTERNS = [
    re.compile(rf"(?<![\w$€£]){pattern}", re.VERBOSE | re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}[-/]{_MONTH}[-/]{_DAY}",
        rf"(?:(?P<first>{_ORDINAL_DAY})(?:\ ?[-–]\ ?|\ (?:to|until)\ (?:the\ )?))?"
        rf"{_DAY}(?:(?:\ day)?\ of\ |[-/.\ ]|\.\ ){_MONTH}{_AND_YEAR}",
        r"(?P<day>[0-9]{1,2})" + _MONTH + _YEAR,
        rf"""{_MONTH}(?:\ the\ |\ ?,\ (?=[0-9]+[a-z])|[-/\ ])?{_DAY}
            (?:(?:\ ?[-–]\ ?|\ (?:to|through|until)\ )(?P<last>{_DIGIT_DAY})(?!\ [ap]\.?m\b))?
            {_AND_YEAR}""",
        _MONTH + _AND_YEAR,
    )
]
_NUMERIC = re.compile(
    r"(?<![\w.,/])(?:[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}|[0-9]{1,2}([-/.])[0-9]{1,2}\2[0-9]{4})"
    r"(?![0-9])"
)
_ANY_MONTH = re.compile(rf"(?<![a-z]){_MONTH}", re.VERBOSE | re.IGNORECASE)
_STREET = re.compile(rf" (?=[A-Z])(?i:{any_of(english.STREETS)})\b")
_LOOKBACK = 20  # characters, for the word before a month


def dates(text: str) -> Iterator[Expression]:
    """Yield the dates in a text. Where dates overlap, the first to be yielded takes precedence.

    An ambiguous numeric date, or a day that does not exist in its month, is yielded as
    `Kind.UNREAD`, without a value.

    Examples:
        >>> texts = ("the third of March 2011", "28/11/2019", "03/04/2011", "29 February 2023")
        >>> [next(dates(text)).value for text in texts]
        ['2011-03-03', '2019-11-28', None, None]
    """
    for match in _NUMERIC.finditer(text):
        yield Expression.single(*match.span(), Kind.MOMENT, _numeric(match[0]))
    for pattern in _PATTERNS if _ANY_MONTH.search(text) else ():
        yield from filter(None, map(_date, pattern.finditer(text)))


def iso_date(year: str, month: int, day: int | None) -> str | None:
    """Format a date as ``2004-07-04`` or ``2004-07``, or return `None` if it does not exist."""
    with suppress(ValueError):
        date(_LEAP_YEAR if year == NO_YEAR else int(year), month, 1 if day is None else day)
        return f"{year}-{month:02}" + ("" if day is None else f"-{day:02}")
    return None


def day_number(word: str) -> int | None:
    """Return the number of a day such as "3", "03rd" or "twenty-first", or else `None`."""
    digits = re.fullmatch("([0-9]{1,2})(?:st|nd|rd|th)?", word.lower())
    return int(digits[1]) if digits else read_ordinal(word.replace(" ", "-"))


def _date(match: re.Match[str]) -> Expression | None:
    fields, text = match.groupdict(), match.string
    name, year, written_day = fields["month"].rstrip(" ."), fields.get("year"), fields.get("day")
    day = day_number(written_day) if written_day else None
    if written_day and (day is None or day > 31):
        return None  # "In July 39 people died"
    if not year and (name in english.MONTHS_ALSO_VERBS or (name.islower() and name in _SHORT)):
        return None
    if _STREET.match(text, match.end()):
        return Expression(*match.span(), Kind.UNREAD)
    if not (year or written_day or _is_month_alone(match)):
        return None
    # "In July 12 people died" has no day, and "On July 12 people died" has.
    ends_in_a_day = written_day and not year and text[match.end() - 1].isdigit()
    if ends_in_a_day and _word_before(match) == "in":
        return None
    days = [group for group in ("first", "day", "last") if fields.get(group)]
    numbers = [day_number(match[group]) for group in days] or [None]
    low, *others = (iso_date(year or NO_YEAR, _NUMBERS[name.lower()], n) for n in numbers)
    if not others:
        return Expression.single(*match.span(), Kind.MOMENT, low)
    if not (low and (high := others[0]) and low < high):
        return Expression(*match.span(), Kind.UNREAD)
    ends = (
        Part(match.start(), match.end(days[0]), low),
        Part(match.start(days[1]), match.end(), high),
    )
    return Expression(*match.span(), Kind.RANGE, parts=ends)


def _word_before(match: re.Match[str]) -> str:
    words = re.findall(r"\w+", match.string[max(0, match.start() - _LOOKBACK) : match.start()])
    return words[-1].lower() if words else ""


def _is_month_alone(match: re.Match[str]) -> bool:
    """Return whether a month name without a day or a year is a date.

    The month names in "April Jones" and "May I" are not dates.
    """
    name, before = match["month"].rstrip(" .").lower(), _word_before(match)
    if name in english.MONTHS_ALSO_NAMES or name in _SHORT:
        is_in_a_name = re.match(r" [A-Z][a-z]|'s", match.string[match.end() : match.end() + 3])
        earlier = match.string[max(0, match.start() - _LOOKBACK) : match.start()]
        is_second = before in english.RANGES and _ANY_MONTH.search(earlier)
        return bool((before in english.BEFORE_A_MONTH or is_second) and not is_in_a_name)
    return True


def _numeric(text: str) -> str | None:
    first, second, third = re.split("[-/.]", text)
    orders = (
        [(first, second, third)]
        if len(first) == 4
        else [(third, second, first), (third, first, second)]
    )
    readings = {iso_date(year, int(month), int(day)) for year, month, day in orders} - {None}
    return readings.pop() if len(readings) == 1 else None
