"""Reads two neighbouring values as the ends of a range."""

import re
from fractions import Fraction

from drts_allennlp.english import numbers as english
from drts_allennlp.english.lists import any_of
from drts_allennlp.text.values.clock import HALF_A_DAY, clock_times
from drts_allennlp.text.values.dates import NO_YEAR, iso_date
from drts_allennlp.text.values.expressions import Expression, Kind, is_year
from drts_allennlp.text.values.numbers import exact, plain_number

_DASHES = ("-", "–")
_LOOKBACK = 60  # characters, for the verb of "rose from 10 to 20"
_SCALE = re.compile(rf"(?i)(?:{any_of(english.SCALES, english.SHORT_SCALES)}|(?<=[0-9])[kmb])$")
_TELEPHONE = re.compile(r"[0-9]{3}-[0-9]{3}[1-9]")
_Ends = tuple[Expression, Expression]


def as_range(text: str, one: Expression, other: Expression) -> list[Expression] | None:
    """Combine two adjacent values linked by a word such as "to", or return `None` if unlinked.

    The returned list replaces both values. It holds a range, or one expression without a value
    (`Kind.UNREAD`) for a score such as "3-2". The values in a change ("rose from 2 to 3 million")
    or a list ("4 and 5 May") stay separate, but the first inherits the scale, unit or month of the
    second.
    """
    gap = text[one.end : other.start]
    link = gap.strip().lower().removesuffix(" the").replace("-to-", "to")
    if link not in english.RANGES:
        return None
    is_unread = Kind.UNREAD in (one.kind, other.kind)
    ends = None if is_unread else (_moments if other.is_moment else _amounts)(text, one, other)
    if not ends:
        is_single_value = gap in _DASHES or (is_unread and link == "to")
        return [Expression(one.start, other.end, Kind.UNREAD)] if is_single_value else None
    low, high = ends
    earlier = text[max(0, one.start - _LOOKBACK) : one.start]
    opener = "".join(earlier.lower().removesuffix("the ").split()[-1:])
    is_dated = low.is_moment or low.kind is Kind.YEAR
    is_change = opener == "from" and not is_dated and english.CHANGES.search(earlier)
    if is_change or (link == "and" and opener != "between") or (link == "or" and is_dated):
        return [low, high]
    parts = low.parts + high.parts
    return [Expression(one.start, other.end, Kind.RANGE, None, parts, low.unit, low.currency)]


def _moments(text: str, left: Expression, right: Expression) -> _Ends | None:
    if right.kind is not Kind.MOMENT:
        return None
    value = (_earlier_time if ":" in str(right.value) else _earlier_date)(
        text, left, str(right.value)
    )
    return (Expression.single(left.start, left.end, Kind.MOMENT, value), right) if value else None


def _amounts(text: str, left: Expression, right: Expression) -> _Ends | None:
    """Return two amounts as the endpoints of an increasing range, or `None` if they are not.

    An endpoint inherits a missing unit or scale from the other, as in "2 to 3 million".
    """
    if not {left.kind, right.kind} <= {Kind.NUMBER, Kind.YEAR} or not _share_a_unit(left, right):
        return None
    left_written, right_written = (text[e.parts[0].start : e.parts[0].end] for e in (left, right))
    low, high = exact(left.value), exact(right.value)
    is_tight = text[left.end : right.start] in _DASHES
    if left.kind is Kind.YEAR and is_tight and len(right_written) == 2 and high > 12:  # "1990-95"
        high += low // 100 * 100
    if (scale := _SCALE.search(right_written)) and not _SCALE.search(
        left_written
    ):  # "2 to 3 million"
        word = english.SHORT_SCALES.get(scale[0].lower(), scale[0].lower())
        scaled = low * (english.SCALES.get(word) or english.SCALE_SUFFIXES[word])
        low = scaled if scaled < high else low
    # In "paid in 2010 to 4,512 people", the two numbers have nothing to do with each other.
    is_unlike = left.kind is Kind.YEAR and not is_year(plain_number(high)) and bool(low % 100)
    if not low < high or is_unlike or _TELEPHONE.fullmatch(text, left.start, right.end):
        return None
    unit, currency = left.unit or right.unit, left.currency or right.currency

    def completed(end: Expression, value: Fraction) -> Expression:
        part = end.parts[0]._replace(value=plain_number(value))
        return end._replace(value=part.value, parts=(part,), unit=unit, currency=currency)

    return completed(left, low), completed(right, high)


def _share_a_unit(left: Expression, right: Expression) -> bool:
    """Return whether the units of two amounts allow them to form a range.

    A currency sign also applies to the next number ("$5-10"), and a trailing unit also applies to
    the previous number ("5 to 10 km").
    """
    if left.unit and right.unit:
        return left.unit == right.unit and len({left.currency, right.currency} - {None}) < 2
    if left.unit:
        return left.start < left.parts[0].start
    return not right.unit or right.start == right.parts[0].start


def _earlier_date(text: str, start: Expression, last: str) -> str | None:
    """Return the start date of a range that ends at the date ``last``, or `None`.

    In "12 to 15 October 2021", "12" takes its month and year from ``last``.
    """
    year, month, *day = last.split("-")
    if start.kind is Kind.NUMBER:
        is_day = (
            day and not start.unit and text[start.start].isdigit() and isinstance(start.value, int)
        )
        first = iso_date(year, int(month), int(start.value or 0)) if is_day else None
    elif start.kind is Kind.MOMENT and ":" not in (first := str(start.value)):
        if first.startswith(NO_YEAR) and year != NO_YEAR:  # "from December to March 2020"
            _, start_month, *start_day = first.split("-")
            start_year = int(year) - (first[4:] > last[4:])
            first = iso_date(
                f"{start_year:04}", int(start_month), int(start_day[0]) if start_day else None
            )
        elif year == NO_YEAR:
            return first
    else:
        return None
    return first if first and first < last else None


def _earlier_time(text: str, start: Expression, last: str) -> str | None:
    """Return the start time of a range that ends at the time ``last``, or `None`.

    In "9 to 5 pm", "9" is 09:00.
    """
    written = text[start.start : start.end]
    time = next(clock_times(written), None)
    if not time or time.end - time.start != len(written):
        return None
    earlier = [value for value in time.values if value < last]
    is_open = len(time.values) > 1 and int(last[:2]) < HALF_A_DAY and start.kind is Kind.MOMENT
    return str(start.value) if is_open else earlier[-1] if earlier else time.values[-1]
