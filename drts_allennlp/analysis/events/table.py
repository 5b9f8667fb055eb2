"""Events as JSON Lines, and as CSV for a spreadsheet."""

import csv
import io
import json
from collections.abc import Iterable, Mapping
from typing import Any

_ROLES = (
    "Agent",
    "Theme",
    "Patient",
    "Experiencer",
    "Stimulus",
    "Recipient",
    "Topic",
    "Location",
    "Time",
)
_KEYS = (
    "id",
    "sentence",
    "predicate",
    "sense",
    "words",
    "negated",
    "modality",
    "conditional",
    "reported_by",
    "tense",
)
COLUMNS = (*_KEYS, "start", "end", *_ROLES, "other_roles", "roles")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


CSV_HEADER = ",".join(COLUMNS)


def event_lines(name: Any, events: Iterable[Mapping[str, Any]], as_csv: bool) -> str:
    """Return a line for each event, with ``name`` as its id: of JSON, or under the `CSV_HEADER`."""
    rows = ({"id": name, **event} for event in events)
    return "".join(f"{_csv_line(_cells(row)) if as_csv else json.dumps(row)}\n" for row in rows)


def role_cells(event: Mapping[str, Any]) -> dict[str, str]:
    """Return the words of each role of an event, with what a pronoun refers to in brackets."""
    return {
        role: filler["words"] + (f" ({filler['refers_to']})" if filler.get("refers_to") else "")
        for role, filler in event["roles"].items()
    }


def _cells(event: Mapping[str, Any]) -> list[Any]:
    """An event's cell for each of the `COLUMNS`. The last has all roles in full, as JSON."""
    roles = role_cells(event)
    others = "; ".join(f"{role}: {words}" for role, words in roles.items() if role not in _ROLES)
    places = event["characters"] or (None, None)
    whole = json.dumps(event["roles"], ensure_ascii=False)
    return [*map(event.get, _KEYS), *places, *map(roles.get, _ROLES), others, whole]


def _csv_line(cells: Iterable[Any]) -> str:
    """Return a line of CSV. A text that a spreadsheet would run as a formula gets a ``'`` first."""
    line = io.StringIO()
    csv.writer(line).writerow(
        f"'{cell}"
        if isinstance(cell, str)
        and (cell[:1] in _FORMULA_STARTS or cell.lstrip()[:1] in _FORMULA_STARTS)
        else cell
        for cell in cells
    )
    return line.getvalue().removesuffix("\r\n")
