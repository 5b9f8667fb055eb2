"""A file that is one JSON value: an array of items, or one item."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace

from drts_allennlp.corpora.columns import with_text
from drts_allennlp.corpora.json_lines import json_record
from drts_allennlp.corpora.record import Record
from drts_allennlp.errors import Location

_SPACE = re.compile(r"[ \t\r\n]*")


def read_json_array(text: str, file: str, column: str | None) -> Iterator[Record]:
    """Yield a record for each object or string in an array, or for one object.

    An item without an ``id`` gets its number, from 1.
    """
    try:
        items = json.loads(text)
    except json.JSONDecodeError as error:
        raise Location(file, error.lineno).error(
            f"not JSON: {error.msg} at column {error.colno}"
        ) from None
    except (RecursionError, ValueError) as error:
        raise Location(file).error(f"this JSON cannot be read: {error}") from None
    lines = _item_lines(text) if isinstance(items, list) else [1]
    for number, (item, line) in enumerate(
        zip(items if isinstance(items, list) else [items], lines, strict=False), 1
    ):
        is_text = isinstance(item, str)
        record = json_record({"text": item} if is_text else item, Location(file, line))
        if record.problem:
            record = replace(record, problem=f"item {number} is neither an object nor a string")
        yield replace(record if is_text else with_text(record, column), title=number)


def _item_lines(array: str) -> Iterator[int]:
    """Yield the line number at which each item of a valid JSON array starts."""
    decoder, line, counted, place = json.JSONDecoder(), 1, 0, array.index("[")
    while array[place] != "]":
        start = _skip_space(array, place + 1)
        line, counted = line + array.count("\n", counted, start), start
        yield line
        place = _skip_space(array, decoder.raw_decode(array, start)[1])


def _skip_space(text: str, place: int) -> int:
    space = _SPACE.match(text, place)
    return space.end() if space else place
