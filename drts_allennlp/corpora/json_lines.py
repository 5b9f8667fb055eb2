"""JSON Lines: one object a line."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from drts_allennlp.corpora.columns import with_id
from drts_allennlp.corpora.lines import Line, encoding_problem
from drts_allennlp.corpora.record import Record
from drts_allennlp.errors import Location


def read_json_lines(lines: Iterable[Line]) -> Iterator[Record]:
    """Yield a record for each line."""
    for line in lines:
        if problem := encoding_problem(line):
            yield Record(line.location, {}, problem=problem)
        else:
            yield read_json(line.text, line.location)


def read_json(text: str, location: Location) -> Record:
    """Parse one line of JSON into a record. Anything but a JSON object gives a ``problem``."""
    try:
        return json_record(json.loads(text), location)
    except json.JSONDecodeError as error:
        problem = f"not JSON: {error.msg} at column {error.colno}"
        if (text[:1], text[-1:]) != ("{", "}"):
            problem += "; JSON Lines has one whole object on each line, and no array around them"
        return Record(location, {}, problem=problem)
    except (RecursionError, ValueError) as error:
        return Record(location, {}, problem=f"this JSON cannot be read: {error}")


def json_record(value: Any, location: Location) -> Record:
    """Convert a JSON value to a record, which has a ``problem`` unless the value is an object."""
    if isinstance(value, dict):
        return Record(location, with_id(value))
    return Record(location, {}, problem='a line must be a JSON object, like {"text": "Max fell."}')
