"""Tables of texts: CSV, TSV, and a JSON array."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

from drts_allennlp.corpora.json_lines import json_record
from drts_allennlp.corpora.lines import Line, encoding_problem
from drts_allennlp.corpora.record import Record, set_aside
from drts_allennlp.corpora.tree_lines import looks_like_tree
from drts_allennlp.errors import Location
from drts_allennlp.meaning.sbn import looks_like_sbn

_SEPARATORS = ",;\t"
_STATED_SEPARATOR = re.compile(r"sep=(.)\s*", re.IGNORECASE)  # a first line that Excel knows
_LONGEST_CELL = 2**31 - 1  # `Limits` has the say.
_SPACE = re.compile(r"[ \t\r\n]*")


def read_csv(lines: Iterable[str], file: str, column: str | None) -> Iterator[Record]:
    """Yield a record for each row under the header. ``lines`` have their line ends.

    The separator is the comma, semicolon or tab with which the header has the ``column``.
    """
    numbered = enumerate(lines, 1)
    number, header = next(((n, line) for n, line in numbered if line.strip()), (0, ""))
    separators = _SEPARATORS
    if stated := _STATED_SEPARATOR.fullmatch(header):
        separators, (number, header) = stated[1], next(numbered, (number, ""))
    if not header:
        return
    place = Location(file, number)
    if problem := encoding_problem(Line(place, header, True)):
        raise place.error(problem)
    splits = {
        s: next(csv.reader([header], delimiter=s, skipinitialspace=s != "\t")) for s in separators
    }
    separator = max(splits, key=lambda s: (bool(_named(splits[s], column)), len(splits[s])))
    names = [name.strip() or f"column_{n}" for n, name in enumerate(splits[separator], 1)]
    if not _named(names, column):
        raise place.error(_no_column(names, column))
    if repeated := next((name for n, name in enumerate(names) if name in names[:n]), None):
        raise place.error(f"the header has the column {repeated!r} twice")
    for start, cells in _rows((line for _, line in numbered), separator):
        location = Location(file, number + start)
        if isinstance(cells, str):
            yield Record(location, {}, problem=cells)
        elif any(cell.strip() for cell in cells):
            yield with_text(_row(location, names, cells), column)


def _rows(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str] | str]]:
    """Each row's first line, with its cells or its problem."""
    csv.field_size_limit(_LONGEST_CELL)
    options: dict[str, Any] = {"delimiter": separator, "skipinitialspace": separator != "\t"}
    if separator == "\t":  # A spreadsheet quotes such cells, and most programs do not.
        lines = list(lines)
        options |= {} if _is_quoted(lines) else {"quoting": csv.QUOTE_NONE}
    reader = csv.reader(lines, strict=True, **options)
    while True:
        start = reader.line_num + 1
        try:
            yield start, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            lost = f" up to {reader.line_num - start} line(s) on" * (reader.line_num > start)
            yield start, f"a quotation mark does not enclose its cell{lost}: {error}"


def _is_quoted(lines: list[str]) -> bool:
    try:
        rows = list(csv.reader(lines, delimiter="\t", strict=True))
    except csv.Error:
        return False
    return not any("\t" in cell and "\n" in cell for cell in chain(*rows))


def _row(location: Location, names: list[str], cells: list[str]) -> Record:
    problem = encoding_problem(Line(location, "".join(cells), True))
    if any(cell.strip() for cell in cells[len(names) :]):
        counts = f"the row has {len(cells)} cells, and the header {len(names)}"
        problem = f"{counts}; a cell with a separator in it needs quotation marks"
    fields = dict(zip(names, cells + [""] * len(names), strict=False))
    gold = fields.get("gold", "")
    is_meaning = looks_like_tree(Line(location, gold, True)) or looks_like_sbn(gold)
    fields = set_aside(fields, ["sentences", "lemmas", *["gold"] * (not is_meaning)])
    return Record(location, fields, problem=problem)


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
    decoder, line, counted, place = json.JSONDecoder(), 1, 0, array.index("[")
    while array[place] != "]":
        start = _skip_space(array, place + 1)
        line, counted = line + array.count("\n", counted, start), start
        yield line
        place = _skip_space(array, decoder.raw_decode(array, start)[1])


def _skip_space(text: str, place: int) -> int:
    space = _SPACE.match(text, place)
    return space.end() if space else place


def with_text(record: Record, column: str | None) -> Record:
    """Return the record with ``text`` from the key ``column``, or from "text" in any letter case.

    That key stays too. Another ``text`` is kept as ``input_text``.
    """
    fields: Mapping[str, Any] = record.fields
    if record.problem or (column is None and record.has_text):
        return record
    keys = _named(fields, column)
    if len(keys) > 1:
        return replace(
            record,
            problem=f"both {keys[0]!r} and {keys[1]!r} may be the text; name one with --column",
        )
    if not keys:
        return replace(record, problem=_no_column(fields, column)) if column else record
    if keys == ["text"]:
        return record
    others = (
        fields if "clause_spans" in fields else set_aside(fields, ["text", "sentences", "lemmas"])
    )
    return replace(record, fields={**others, "text": fields[keys[0]]})


def _named(names: Iterable[str], column: str | None) -> list[str]:
    wanted = (column or "text").strip()
    fitting = [name for name in names if name.strip().casefold() == wanted.casefold()]
    return [wanted] if wanted in fitting else fitting


def _no_column(names: Iterable[str], column: str | None) -> str:
    listed = ", ".join(repr(name[:40]) for name in names)
    return f"there is no column {column or 'text'!r}, only {listed}; name the text's with --column"
