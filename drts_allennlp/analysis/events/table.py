"""Writes event rows as JSON Lines or CSV, together with extra fields from the user's input."""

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
    """Return the event rows of one document as JSON Lines, with one line for each event.

    Each line has ``name`` as its ``id``, and a copy of ``own``, the extra fields of the user's
    input record. An extra field whose key an event row also uses gets the prefix ``input_``.
    """
    start = {"id": name, **set_aside(own, _KEYS)}
    return "".join(f"{json.dumps(start | dict(event))}\n" for event in events)


def csv_lines(pieces: Iterable[str]) -> Iterator[str]:
    """Convert the output of `event_lines` to CSV lines: the `COLUMNS`, then the user's columns.

    A later line may add a column, so rows are buffered in a temporary file until the input ends or
    is interrupted. A table with non-ASCII text starts with a byte-order mark, which Excel needs in
    order to read UTF-8.
    """
    user_columns: dict[str, None] = {}
    is_ascii = True
    with TemporaryFile("w+", encoding="ascii") as buffer:
        try:
            for row in (json.loads(line) for piece in pieces for line in piece.splitlines()):
                cells = _cells(row)
                user_cells = set_aside({k: v for k, v in row.items() if k not in _KEYS}, COLUMNS)
                user_columns |= dict.fromkeys(user_cells)
                is_ascii = (
                    is_ascii and json.dumps([cells, user_cells], ensure_ascii=False).isascii()
                )
                buffer.write(f"{json.dumps([cells, user_cells])}\n")
        finally:
            buffer.seek(0)
            yield _BYTE_ORDER_MARK * (not is_ascii) + _csv_line([*COLUMNS, *user_columns])
            for cells, user_cells in map(json.loads, buffer):
                yield _csv_line([*cells, *map(user_cells.get, user_columns)])


def role_cells(event: Mapping[str, Any]) -> dict[str, str]:
    """Map each role of an event row to the text of its filler.

    A pronoun is followed by its antecedent in brackets, as in ``{"Agent": "he (Tom)"}``.
    """
    return {
        role: filler["words"] + (f" ({filler['refers_to']})" if filler.get("refers_to") else "")
        for role, filler in event["roles"].items()
    }


def _cells(event: Mapping[str, Any]) -> list[Any]:
    """Return the CSV cells of an event row, in the order of `COLUMNS`."""
    roles = role_cells(event)
    others = "; ".join(f"{role}: {words}" for role, words in roles.items() if role not in _ROLES)
    cells = [*map(event.get, _FIRST), *(event["characters"] or (None, None))]
    cells += [*map(roles.get, _ROLES), others, event["roles"], *map(event.get, _LATER)]
    return [*cells, "; ".join(event["warnings"]), *_values(event)]


def _values(event: Mapping[str, Any]) -> list[Any]:
    """Return the ``value``, ``unit``, ``min``, ``max`` and ``currency`` cells of an event row.

    The cells describe the object if it is a numeric amount, as in "paid $5", or else the first role
    filler that is. They are all `None` if the event has no amount.
    """
    fillers = (member for role in event["roles"].values() for member in role.get("members", [role]))
    keys = ("value", "min", "max")
    amounts = (f for f in fillers if any(isinstance(f.get(key), int | float) for key in keys))
    amount: Mapping[str, Any] = min(
        amounts, key=lambda f: f["entity"] != event["object_entity"], default={}
    )
    return list(map(amount.get, ("value", "unit", "min", "max", "currency")))


def _csv_line(cells: Iterable[Any]) -> str:
    """Return a CSV line, with ``'`` before any cell that a spreadsheet would run as a formula."""
    texts = (json.dumps(c, ensure_ascii=False) if isinstance(c, dict | list) else c for c in cells)
    line = io.StringIO()
    csv.writer(line).writerow(
        f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in texts
    )
    return line.getvalue().removesuffix("\r\n") + "\n"
