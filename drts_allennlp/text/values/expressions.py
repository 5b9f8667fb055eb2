"""The types of value expressions: the numbers, amounts, dates and times found in a sentence."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

Value = int | float | str  # A date or a time of day is a string.


class Kind(Enum):
    """The type of a value expression."""

    NUMBER = auto()  # "12", "$5M", "over 40 km"
    YEAR = auto()  # "2012": a year or a number, as its phrase decides
    MOMENT = auto()  # "4 May", "8 p.m."
    SUM = auto()  # "2 hours and 30 minutes"
    RATIO = auto()  # "one in five"
    RANGE = auto()  # "10 to 20", "12-15 October"
    UNREAD = auto()  # "1,5", "29 February 2023", "several hundred"


class Part(NamedTuple):
    """A single number, date or time within an expression, without any unit."""

    start: int
    end: int
    value: Value


class Expression(NamedTuple):
    """A complete value expression, such as "over 40 km" or "12-15 October".

    Attributes:
        start: The start character offset or, in a result of `sentence_values`, the start token
            index.
        end: The exclusive end, in the same unit as ``start``.
        kind: The type of the expression.
        value: The normalized value. It is `None` for a range, and for text that could not be
            understood (`Kind.UNREAD`).
        parts: The individual numbers, dates or times. The parts of a range are its two endpoints.
        unit: The noun of its unit or currency, such as ``kilometer`` or ``dollar``.
        currency: An ISO 4217 code, if the text identifies one.
        bound: ``<``, ``<=``, ``>`` or ``>=``, if the value is only a limit, as in "over 40".
    """

    start: int
    end: int
    kind: Kind
    value: Value | None = None
    parts: tuple[Part, ...] = ()
    unit: str | None = None
    currency: str | None = None
    bound: str = ""

    @classmethod
    def single(cls, start: int, end: int, kind: Kind, value: Value | None) -> "Expression":
        """Return the expression for one number, date or time, as opposed to a range or a sum.

        If ``value`` is `None`, the result has the kind `Kind.UNREAD` and no parts.
        """
        if value is None:
            return cls(start, end, Kind.UNREAD)
        return cls(start, end, kind, value, (Part(start, end, value),))

    @property
    def is_moment(self) -> bool:
        """Whether the expression is a date, a time of day, or a range of dates or times."""
        return bool(self.parts) and isinstance(self.parts[0].value, str)

    def part_at(self, place: int) -> Part | None:
        """Return the part that contains the token at index ``place``, or else the nearest part.

        Return `None` if one token contains two parts, as "10-20" does.
        """
        inside = [part for part in self.parts if part.start <= place < part.end]
        if inside:
            return inside[0] if len(inside) == 1 else None
        if len({part.start for part in self.parts}) < len(self.parts):
            return None
        return min(self.parts, key=lambda p: max(p.start - place, place + 1 - p.end), default=None)

    def has_bound_sign(self, tokens: Sequence[str]) -> bool:
        """Return whether the expression is a limit written with a symbol, as in "<500" or "18+".

        A DRS has a concept for a word such as "over", but none for such a symbol.
        """
        return bool(self.bound) and not set("<>≤≥+").isdisjoint(
            "".join(tokens[self.start : self.end])
        )

    def as_years(self) -> "Expression":
        """Return a number or a range of numbers as dates: the number 1999 becomes ``"1999"``.

        Call this only if `may_be_years` is true.
        """
        parts = tuple(part._replace(value=str(part.value)) for part in self.parts)
        if self.kind is Kind.RANGE:
            return self._replace(parts=parts)
        return self._replace(kind=Kind.MOMENT, value=str(self.value), parts=parts)

    def may_be_years(self) -> bool:
        """Return whether the expression can be read as a year or a range of years.

        That reading applies only if the number does not count something, as in "2012 people".
        """
        is_range = self.kind is Kind.RANGE and not self.unit
        return self.kind is Kind.YEAR or (is_range and all(is_year(p.value) for p in self.parts))


def is_year(value: Value | None) -> bool:
    """Return whether a number is in the range that texts use for years."""
    return isinstance(value, int) and 1000 <= value < 2200


_STAMP = [False, True]  # a date, and then a time of day


def expression_at(expressions: Iterable[Expression], token: int) -> Expression | None:
    """Return the expression that covers a token, or `None`.

    If several expressions share the token, as in "5kg/$3", the result is `Kind.UNREAD` and has no
    value. The exception is a timestamp (a date followed by a time), for which the date is returned.
    """
    covering = [e for e in expressions if e.start <= token < e.end]
    if len(covering) > 1 and [":" in str(e.value) for e in covering if e.is_moment] != _STAMP:
        return Expression(covering[0].start, covering[-1].end, Kind.UNREAD)
    return covering[0] if covering else None
