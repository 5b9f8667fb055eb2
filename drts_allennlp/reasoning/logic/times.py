"""Tenses, and dates and times of day as bounds on a moment."""

from drts_allennlp.english.verbs import PAST_AUXILIARIES
from drts_allennlp.meaning.dialects import PAST, PRESENT
from drts_allennlp.reasoning.logic.formulas import Term, atom, measure, number
from drts_allennlp.syntax import predicates
from drts_allennlp.syntax.dependencies import Dependencies

_YEAR, _MONTH = 10_000, 100  # A date is a number such as 19980503.
_ONGOING = "ongoing"  # "Was building a house" does not give "built a house".
_WITHIN = ("", "in", "on", "at", "during")


def at(event: Term, moment: Term) -> str:
    """Return that an event is at a moment."""
    return atom("time", event, moment)


def earlier(one: Term, other: Term) -> str:
    """Return that one moment is before another."""
    return f"(< {measure('date', one)} {measure('date', other)})"


def same(one: Term, other: Term) -> str:
    """Return that two moments agree in all that a text may say of them."""
    parts = ("date", "month", "day", "clock")
    return f"(and {' '.join(f'(= {measure(part, one)} {measure(part, other)})' for part in parts)})"


def bounds(moment: Term, preposition: str, value: str) -> list[str] | None:
    """Return what a preposition with a date or a time says of a moment, if that is known.

    Examples:
        >>> bounds("c_t", "before", "07:30")
        ['(< (f_clock_1 c_t) (/ 450.0 1.0))']
    """
    if ":" in value:
        hours, minutes, *seconds = map(int, value.split(":"))
        start = 60 * hours + minutes
        return (
            None if seconds else _between(measure("clock", moment), preposition, start, start + 1)
        )
    year, *rest = value.split("-")
    parts = zip(("month", "day"), map(int, rest), strict=False)
    within = [f"(= {measure(part, moment)} {number(n)})" for part, n in parts]
    if not year.isdecimal():
        return within if preposition in _WITHIN else None
    start = int("".join([year, *rest, "00", "00"][:3]))
    found = _between(
        measure("date", moment), preposition, start, start + (_YEAR, _MONTH, 1)[len(rest)]
    )
    return found and found + within * (preposition in _WITHIN)


def _between(measured: str, preposition: str, start: int, end: int) -> list[str] | None:
    if preposition in _WITHIN:
        return [f"(<= {number(start)} {measured})", f"(< {measured} {number(end)})"]
    limits = {"before": ("<", start), "by": ("<", end), "after": (">=", end)}
    sign, limit = limits.get(preposition, (None, 0))
    return [f"({sign} {measured} {number(limit)})"] if sign else None


def tense_of(tree: Dependencies, head: int) -> str:
    """Return a clause's tense. One without any has that of the clause above it."""
    while not (tree.is_clause(head) and predicates.is_finite(tree, head)):
        if (above := tree.heads[head]) is None:
            break
        head = above
    helpers = predicates.auxiliaries(tree, head) or [tree.words[head]]
    is_perfect = helpers != [tree.words[head]] and not {"has", "have", "'ve"}.isdisjoint(helpers)
    if not (
        predicates.is_past(tree, head) or is_perfect or helpers[0] in (*PAST_AUXILIARIES, "could")
    ):
        return PRESENT
    is_unfinished = predicates.form(tree, head) == predicates.ING and tree.dependents(head, "obj")
    return _ONGOING if is_unfinished else PAST
