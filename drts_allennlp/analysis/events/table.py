"""Events with the user's own columns: as JSON Lines, and as CSV for a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from tempfile import TemporaryFile
from typing import Any

from drts_allennlp.corpora.record import set_aside

_ROLES = "Agent Theme Patient Experiencer Stimulus Recipient Topic Location Time".split()
_FIRST = (
    "id status subject predicate object when where why text event_date event_time obligation "
    "sentence sense words negated modality conditional reported_by tense mood"
).split()
_LATER = "subject_entity object_entity confidence".split()
_VALUES = [f"event_{key}" for key in "value unit min max currency".split()]
_KEYS = frozenset((*_FIRST, *_LATER, "characters", "roles", "warnings"))
COLUMNS = (*_FIRST, "start", "end", *_ROLES, "other_roles", "roles", *_LATER, "warnings", *_VALUES)

_FORMULA = re.compile(r"[\t\r\n]|\s*(?!-[0-9]+(\.[0-9]+)?\Z)[-=+@\uff1d\uff0b\uff0d\uff20]")
_BYTE_ORDER_MARK = "\ufeff"


def event_lines(name: Any, events: Iterable[Mapping[str, Any]], own: Mapping[str, Any]) -> str:
    """Return JSON Lines with one line for each event.

    Each line has ``name`` as its id, and the user's extra keys from ``own``.
    """
    start = {"id": name, **set_aside(own, _KEYS)}
    return "".join(f"{json.dumps(start | dict(event))}\n" for event in events)


def csv_lines(pieces: Iterable[str]) -> Iterator[str]:
    """Convert the output of `event_lines` to CSV lines: the `COLUMNS`, then the user's columns.

    A later line may add a column, so rows are buffered in a temporary file until the input ends or
    is interrupted. A table with non-ASCII text starts with a byte-order mark, which Excel needs in
    order to read UTF-8.
    """
    own: dict[str, None] = {}
    is_ascii = True
    with TemporaryFile("w+", encoding="ascii") as waiting:
        try:
            for row in (json.loads(line) for piece in pieces for line in piece.splitlines()):
                cells = _cells(row)
                others = set_aside({k: v for k, v in row.items() if k not in _KEYS}, COLUMNS)
                own |= dict.fromkeys(others)
                is_ascii = is_ascii and json.dumps([cells, others], ensure_ascii=False).isascii()
                waiting.write(f"{json.dumps([cells, others])}\n")
        finally:
            waiting.seek(0)
            yield _BYTE_ORDER_MARK * (not is_ascii) + _csv_line([*COLUMNS, *own])
            for cells, others in map(json.loads, waiting):
                yield _csv_line([*cells, *map(others.get, own)])


def role_cells(event: Mapping[str, Any]) -> dict[str, str]:
    """Return the words that fill each role of an event, with a pronoun's antecedent in brackets."""
    return {
        role: filler["words"] + (f" ({filler['refers_to']})" if filler.get("refers_to") else "")
        for role, filler in event["roles"].items()
    }


def _cells(event: Mapping[str, Any]) -> list[Any]:
    """An event's cell for each of the `COLUMNS`."""
    roles = role_cells(event)
    others = "; ".join(f"{role}: {words}" for role, words in roles.items() if role not in _ROLES)
    cells = [*map(event.get, _FIRST), *(event["characters"] or (None, None))]
    cells += [*map(roles.get, _ROLES), others, event["roles"], *map(event.get, _LATER)]
    return [*cells, "; ".join(event["warnings"]), *_values(event)]


def _values(event: Mapping[str, Any]) -> list[Any]:
    """Return the value, unit, limits and currency of the object's amount, or the first amount."""
    fillers = (member for role in event["roles"].values() for member in role.get("members", [role]))
    keys = ("value", "min", "max")
    amounts = (f for f in fillers if any(isinstance(f.get(key), int | float) for key in keys))
    amount: Mapping[str, Any] = min(
        amounts, key=lambda f: f["entity"] != event["object_entity"], default={}
    )
    return list(map(amount.get, ("value", "unit", "min", "max", "currency")))


def _csv_line(cells: Iterable[Any]) -> str:
    """Return a line of CSV. A text that a spreadsheet would run as a formula gets a ``'`` first."""
    texts = (json.dumps(c, ensure_ascii=False) if isinstance(c, dict | list) else c for c in cells)
    line = io.StringIO()
    csv.writer(line).writerow(
        f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in texts
    )
    return line.getvalue().removesuffix("\r\n") + "\n"
