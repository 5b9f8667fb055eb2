"""Corrects the numbers, dates and times of an SBN to the values that rules read in its text."""

import re
from collections.abc import Sequence

from drts_allennlp.meaning.dialects import CLOCK_TIME, NOW
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.slots.constants import DATE_FIELDS, TIME, Given, time_fields
from drts_allennlp.text.spelling import NUMERIC_DATE
from drts_allennlp.text.values import Expression, Kind, expression_at
from drts_allennlp.text.values.clock import nearest_time

_AMOUNT_ROLES = ("Quantity", "EQU", "Value", "APX")
_DECADE = re.compile(r"(?:mid-)?(1[0-9][1-9]|20[0-9])0['’]?s")

Anchor = tuple[int, tuple[int, ...]]  # a sentence, and tokens in it


def with_values(
    constants: Sequence[Given], labels: Sequence[str], anchors: Sequence[Anchor], passage: Passage
) -> list[Given]:
    """Return the decoder's constants, with each number, date or time set to its value in the text.

    The decoder may copy just a piece of an expression, such as the "000" of "640 000". The value of
    the whole expression, from `Passage.values`, replaces that piece.

    Args:
        constants: The constants that the decoder chose.
        labels: The label of each node.
        anchors: The sentence index and the tokens of each node.
        passage: The sentences.
    """
    result = []
    for constant in _with_clock_times(constants, labels, anchors, passage):
        sentence, place = anchors[constant.position]
        tokens, token = passage.tokens[sentence], (*constant.tokens, *place)[0]
        expression = expression_at(passage.values[sentence], token) if passage.values else None
        if value := _value(constant, expression, tokens, token):
            result.append(constant._replace(value=value))
    return _with_decades(result, labels, anchors, passage)


def _value(
    constant: Given, expression: Expression | None, tokens: Sequence[str], token: int
) -> str | None:
    """Return the value that the text gives a constant, or `None` if the constant should be dropped.

    ``expression`` is the number, date or time at the constant's ``token``, if any. A day of the
    month is dropped, for example, if the date is just "May 2020".
    """
    part = expression and expression.part_at(token)
    if constant.role == CLOCK_TIME:
        if (
            part
            and ":" in str(part.value)
            and not _is_am_pm_ambiguous(tokens, part.start, part.end)
        ):
            return str(part.value)
        if NUMERIC_DATE.fullmatch(tokens[token]):  # Only a timestamp has a time.
            return tokens[token].partition("T")[2].removesuffix("Z") or None
        return nearest_time(constant.value, tokens, token)
    if not expression or not constant.value.lstrip("-")[:1].isdigit():
        return constant.value
    if constant.role in DATE_FIELDS and part and expression.is_moment:
        return time_fields(str(part.value)).get(constant.role)
    if constant.role not in _AMOUNT_ROLES or expression.is_moment:
        return constant.value
    if part and not expression.has_bound_sign(tokens):
        return str(part.value)
    if expression.kind is Kind.UNREAD and not constant.tokens:
        return constant.value
    words = " ".join(tokens[expression.start : expression.end])
    return '"{}"'.format(words.replace('"', ""))


def _is_am_pm_ambiguous(tokens: Sequence[str], start: int, end: int) -> bool:
    """Whether a time of day is ambiguous between a.m. and p.m., so the decoder may choose."""
    return len({nearest_time(half, tokens[start:end], 0) for half in ("00:00", "12:00")}) > 1


def _with_clock_times(
    constants: Sequence[Given], labels: Sequence[str], anchors: Sequence[Anchor], passage: Passage
) -> list[Given]:
    """Add the missing clock time to a time node at words such as "half past two".

    Nothing is added if a node at or beside those words already has a clock time.
    """
    constants = list(constants)
    for sentence, expressions in enumerate(passage.values):
        for start, end, value in (p for e in expressions for p in e.parts if ":" in str(p.value)):
            firsts = {n: at[0] for n, (s, at) in enumerate(anchors) if s == sentence and at}
            near = [n for n, first in firsts.items() if start - 1 <= first <= end]
            times = [n for n in near if labels[n] == TIME and start <= firsts[n] < end]
            if times and not any(c.position in near and c.role == CLOCK_TIME for c in constants):
                constants = [constant for constant in constants if constant.position not in times]
                constants.append(Given(times[0], CLOCK_TIME, str(value), tuple(range(start, end))))
    return constants


def _with_decades(
    constants: Sequence[Given], labels: Sequence[str], anchors: Sequence[Anchor], passage: Passage
) -> list[Given]:
    """Give a time node at a word such as "1960s" its year, which the PMB writes as ``'196X'``.

    A tense is left alone. "The 1900s" is too, since it may be a century.
    """
    tenses = {constant.position for constant in constants if constant.value == NOW}
    decades = {}
    for position, (label, (sentence, at)) in enumerate(zip(labels, anchors, strict=True)):
        if label == TIME and at and position not in tenses:
            decade = _DECADE.fullmatch(passage.tokens[sentence][at[0]])
            if decade:
                decades[position] = Given(position, DATE_FIELDS[0], f"'{decade[1]}X'", at[:1])
    return [*(c for c in constants if c.position not in decades), *decades.values()]
