"""Merges adjacent values into sums, ratios and ranges, and marks bounds such as "over 40"."""

import re
from collections.abc import Callable, Iterable, Sequence

from drts_allennlp.english import numbers as english
from drts_allennlp.english.lists import any_of
from drts_allennlp.text.values.expressions import Expression, Kind
from drts_allennlp.text.values.numbers import exact, plain_number
from drts_allennlp.text.values.ranges import as_range
from drts_allennlp.text.values.units import unit_named

# Takes the text and two neighbours, and returns what replaces the two, or `None` to keep both.
Rule = Callable[[str, Expression, Expression], Sequence[Expression] | None]

_BOUNDS_BEFORE, _BOUNDS_AFTER = (
    {phrase: bound for bound, phrases in table.items() for phrase in phrases.split(", ")}
    for table in (english.BOUNDS_BEFORE, english.BOUNDS_AFTER)
)
_BEFORE = re.compile(rf"(?<![\w<>=-])({any_of(_BOUNDS_BEFORE)})(?: a)? ?$", re.IGNORECASE)
_AFTER = re.compile(rf"(?: (?=\w))?({any_of(_BOUNDS_AFTER)})(?![\w+])", re.IGNORECASE)
_ENDS_AN_AMOUNT = re.compile(r" ?(?:$|[.,;!?)]|(?:and|each|for|a|per)\b)")


def combined(text: str, expressions: Iterable[Expression]) -> list[Expression]:
    """Merge adjacent values that form one expression, and return all expressions in text order."""
    for rule in (_sum, _ratio, as_range, _clash):
        expressions = _joined(text, expressions, rule)
    return [_bounded(text, expression) for expression in expressions]


def _joined(text: str, expressions: Iterable[Expression], rule: Rule) -> list[Expression]:
    result: list[Expression] = []
    for expression in expressions:
        if result and (replacement := rule(text, result[-1], expression)):
            result[-1:] = replacement
        else:
            result.append(expression)
    return result


def _between(text: str, left: Expression, right: Expression) -> str:
    return text[left.end : right.start].strip().lower()


def _unread(left: Expression, right: Expression) -> list[Expression]:
    return [Expression(left.start, right.end, Kind.UNREAD)]


def _sum(text: str, left: Expression, right: Expression) -> list[Expression] | None:
    """Add up one amount in two units: "8 dollars and 20 cents", "5 ft 2 in"."""
    link = _between(text, left, right)
    if not left.unit or left.kind not in (Kind.NUMBER, Kind.SUM) or right.kind is not Kind.NUMBER:
        return None
    if link not in ("", "and", ",", ", and") or exact(left.value) < 0:
        return None
    unit, end, main = right.unit, right.end, unit_named(left.unit)
    is_money = bool(main and main.is_money) or bool(left.currency)
    if not unit and not link and _ENDS_AN_AMOUNT.match(text, end):  # "15 dollars 50", "5 foot 2"
        unit = "cent" if is_money else "inch"
    elif not unit and left.unit == "foot" and re.match(r" in\b", text[end : end + 4]):
        unit, end = "inch", end + len(" in")
    size = _subunits(left.unit, unit or "")
    if is_money and unit in english.CENTS.values() and left.unit not in english.CENTS:
        size = 100
    is_whole = exact(left.parts[-1].value).denominator == 1
    if size and is_whole and 0 < exact(right.value) < size:
        value = plain_number(exact(left.value) + exact(right.value) / size)
        return [left._replace(end=end, kind=Kind.SUM, value=value, parts=left.parts + right.parts)]
    is_cents = is_money and link == "and" and not right.unit and exact(right.value) < 100
    if is_cents and is_whole and _ENDS_AN_AMOUNT.match(text, end):  # "$100 and fifty"
        return _unread(left, right)
    is_measure = (
        not link and right.unit and not is_money and "-" not in text[left.start : right.end]
    )
    return _unread(left, right) if is_measure else None  # "12 m 2 dm"


def _subunits(unit: str, smaller: str) -> int | None:
    """Return how many of the ``smaller`` unit make one ``unit``, or `None` if unknown.

    Several conversions from `SUBUNITS` may be chained.
    """
    for (whole, part), size in english.SUBUNITS.items():
        if whole == unit and (rest := 1 if part == smaller else _subunits(part, smaller)):
            return size * rest
    return None


def _ratio(text: str, left: Expression, right: Expression) -> list[Expression] | None:
    """Merge two numbers into a ratio, as in "one in five" or "two out of three".

    Return a list with the merged expression, or `None` if the numbers are no ratio. An ambiguous
    case such as "two in five games" is merged as `Kind.UNREAD`, without a value.
    """
    link = _between(text, left, right)
    if (
        link not in ("in", "in every", "out of", "out of every", "of every")
        or left.unit
        or right.unit
    ):
        return None
    if link != "in" and Kind.UNREAD in (left.kind, right.kind):
        return _unread(left, right)
    if (left.kind, right.kind) != (Kind.NUMBER,) * 2 or not 0 < exact(left.value) < exact(
        right.value
    ):
        return None
    if link == "in" and left.value != 1 and right.value not in (10, 100, 1000):
        return _unread(left, right)
    value = plain_number(exact(left.value) / exact(right.value))
    return [Expression(left.start, right.end, Kind.RATIO, value, left.parts + right.parts)]


def _clash(text: str, left: Expression, right: Expression) -> list[Expression] | None:
    """Merge two adjacent numbers, as in "423 0000" or "six thirty", into one with no value.

    Such a pair is probably a single value that was not understood. Return a list with one
    `Kind.UNREAD` expression, or `None` if the numbers are separate.
    """
    if left.is_moment or right.is_moment or left.end != (left.parts or [left])[-1].end:
        return None
    link, written = _between(text, left, right), text[right.start : right.end]
    if link in ("x", "×", "*", "^", "/", "point") or (link == "." and written[0].isdigit()):
        return _unread(left, right)
    if link == "," and written.startswith("0") and right.kind is Kind.UNREAD:  # "80 , 000"
        return _unread(left, right)
    is_modifier = "-" in text[right.parts[0].end : right.end + 1] if right.parts else False
    is_alike = text[left.end - 1].isdigit() == written[0].isdigit() and written[0].isalnum()
    has_year = Kind.YEAR in (left.kind, right.kind) and Kind.UNREAD not in (left.kind, right.kind)
    return _unread(left, right) if not link and is_alike and not (is_modifier or has_year) else None


def _bounded(text: str, expression: Expression) -> Expression:
    """Return an amount extended over the words that make it a limit, with its ``bound`` set.

    Examples are "over 40", "<500" and "18+". Any other expression is returned unchanged.
    """
    if expression.is_moment or expression.kind is Kind.UNREAD:
        return expression
    start, end = expression.start, expression.end
    if before := _BEFORE.search(text, max(0, start - 20), start):
        start, bound = before.start(), _BOUNDS_BEFORE[before[1].lower()]
    elif after := _AFTER.match(text, end):
        end, bound = after.end(), _BOUNDS_AFTER[after[1].lower()]
    else:
        return expression
    if expression.kind is Kind.RANGE:
        return Expression(start, end, Kind.UNREAD)
    return expression._replace(start=start, end=end, bound=bound)
