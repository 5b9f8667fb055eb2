"""Translates dates and times of day into numeric bounds on an event's time."""

from collections.abc import Iterator
from fractions import Fraction

from drts_allennlp.logic.formulas import Compare, Formula, Measure, Term

PARTS = ("date", "day of the year", "day", "clock")
_YEAR, _MONTH = 10_000, 100  # A date is a number such as 19980503.
# Each preposition's sign, and whether it compares with the start (0) or the end (1) of the period.
_LIMITS = {"before": ("<", 0), "by": ("<", 1), "after": (">=", 1)}


def bounds(event: Term, preposition: str, value: str) -> Iterator[Formula]:
    """Yield the comparisons that bound an event's time, given a preposition and a date or time.

    A time of day is compared as seconds since midnight, and a date as a number such as 19980503.
    "Before", "by" and "after" give one bound; any other preposition gives a lower and an upper one.

    Examples:
        >>> [(bound.sign, int(bound.other)) for bound in bounds(None, "before", "07:30")]
        [('<', 27000)]
    """
    if ":" in value:
        hours, minutes, *seconds = map(int, value.split(":"))
        start = 3600 * hours + 60 * minutes + sum(seconds)
        yield from _between("clock", event, preposition, start, start + (1 if seconds else 60))
        return
    year, *rest = value.split("-")
    numbers = [int(part) if part.isdecimal() else 0 for part in rest]
    if not year.isdecimal():  # a day of any year
        start = _MONTH * numbers[0] + sum(numbers[1:])
        name = "day of the year" if numbers[0] else "day"
        yield from _between(name, event, preposition, start, start + (1 if numbers[1:] else _MONTH))
        return
    start = _YEAR * int(year) + sum(n * unit for n, unit in zip(numbers, (_MONTH, 1), strict=False))
    yield from _between("date", event, preposition, start, start + (_YEAR, _MONTH, 1)[len(rest)])
    if numbers and preposition not in _LIMITS:
        yield from bounds(event, preposition, "-".join(["", *rest]))


def _between(part: str, event: Term, preposition: str, *ends: int) -> Iterator[Formula]:
    measured = Measure(part, (event,))
    for sign, end in [_LIMITS[preposition]] if preposition in _LIMITS else [(">=", 0), ("<", 1)]:
        yield Compare(sign, measured, Fraction(ends[end]))
