"""Tables as text: CSV and TSV."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from drts_allennlp.corpora.columns import ID, TEXT, named
from drts_allennlp.corpora.record import Record
from drts_allennlp.corpora.tables import (
    COLUMN_NAME,
    HEADER_ROWS,
    Row,
    Wanted,
    find_header,
    table_records,
)
from drts_allennlp.errors import Location

HEAD_LINES = 2 * HEADER_ROWS  # A row may span several lines.
TAB = "\t"
_SEPARATORS = ",;\t"
_STATED_SEPARATOR = re.compile(r"sep=(.)\s*", re.IGNORECASE)  # a first line that Excel knows
_LONGEST_CELL = 2**31 - 1  # The real size limit is enforced by `Limits`.
_QUOTED_QUOTE = re.compile(r'"[^"]*(""[^"]*)+"\s*')
_MIN_REGULAR_ROWS = 3  # This many rows as wide as the header suggest a table rather than prose.


def read_delimited(
    lines: Iterable[str], file: str, wanted: Wanted, usual: str = ","
) -> Iterator[Record]:
    """Yield a record for each row below the header of a CSV or TSV table.

    The separator (comma, semicolon or tab) is detected: it must give a header that has the required
    column, and the separator that gives the most columns wins.

    Args:
        lines: The file's lines, with their line endings.
        file: The file's name, for error messages.
        wanted: The column that the header must have.
        usual: The separator that wins a tie, as in a table with one column.
    """
    lines = iter(lines)
    head = list(islice(lines, HEAD_LINES))
    candidates = _rows_by_separator(head, file, usual)
    headers = {s: header for s, top in candidates.items() if (header := find_header(top, wanted))}
    if not headers:
        if top := max(candidates.values(), key=_width_of_table):
            raise wanted.missing(top)
        return
    separator = max(headers, key=lambda s: len(headers[s].cells))
    header = headers[separator]
    start = header.location.line or 1
    end = start + sum(cell.count("\n") for cell in header.cells)
    rows = _rows(chain(head[end:], lines), Location(file, end + 1), separator, len(header.cells))
    yield from table_records(header, rows, wanted)


def looks_like_table(head: Sequence[str]) -> bool:
    """Return whether the first `HEAD_LINES` of a file are a header and its rows, and not prose."""
    if [line.strip() for line in head[:1]] == [TEXT] and any(map(str.strip, head[1:2])):
        return True
    for separator, top in _rows_by_separator(head, "", TAB).items():
        header = find_header(top, Wanted()) or next((row for row in top if row.filled), None)
        if not header or header.filled < 2 or not all(map(COLUMN_NAME.fullmatch, header.cells)):
            continue
        widths = [len(row.cells) for row in top[top.index(header) + 1 :] if row.filled]
        fitting = widths.count(len(header.cells))
        line = head[(header.location.line or 1) - 1]
        is_tight = f"{separator} " not in line  # Prose has a space after a comma.
        signs = is_tight + bool(named(header.cells, TEXT)) + bool(named(header.cells, ID))
        is_regular = fitting >= _MIN_REGULAR_ROWS and fitting >= len(widths) - 1
        if signs + is_regular >= 2 and (widths or is_tight):
            return True
    return False


def _rows_by_separator(head: Sequence[str], file: str, usual: str) -> dict[str, list[Row]]:
    """Map each candidate separator to the first rows of the file, as split by that separator.

    The ``usual`` separator comes first. If the file starts with a line like ``sep=;``, the stated
    separator is the only candidate.
    """
    csv.field_size_limit(_LONGEST_CELL)
    first = next((number for number, line in enumerate(head) if line.strip()), len(head))
    separators = usual + _SEPARATORS
    if stated := _STATED_SEPARATOR.fullmatch("".join(head[first : first + 1])):
        separators, first = stated[1], first + 1
    tops: dict[str, list[Row]] = {}
    for separator in separators:
        reader, tops[separator] = csv.reader(head[first:], **_dialect(separator)), []
        start = 1
        for cells in islice(reader, HEADER_ROWS):
            tops[separator].append(Row(Location(file, first + start), cells))
            start = reader.line_num + 1
    return tops


def _width_of_table(top: Sequence[Row]) -> int:
    """Return the largest number of non-empty cells in any row that could be a header."""
    return max((r.filled for r in top if all(map(COLUMN_NAME.fullmatch, r.cells))), default=0)


def _dialect(separator: str) -> dict[str, Any]:
    return {"delimiter": separator, "skipinitialspace": separator != TAB}


def _rows(lines: Iterable[str], first: Location, separator: str, width: int) -> Iterator[Row]:
    options = _dialect(separator)
    if separator == TAB:  # Spreadsheets quote the cells of a TSV, but most programs do not.
        lines = list(lines)
        options |= {} if _is_quoted(lines, width) else {"quoting": csv.QUOTE_NONE}
    row_lines: list[str] = []  # the lines of the current row

    def recorded_lines() -> Iterator[str]:
        for line in lines:
            row_lines.append(line)
            yield line

    reader = csv.reader(recorded_lines(), strict=True, **options)
    while True:
        location = Location(first.file, (first.line or 1) + reader.line_num)
        row_lines.clear()
        try:
            yield Row(location, next(reader))
        except StopIteration:
            return
        except csv.Error as error:
            extent = f" within the next {len(row_lines) - 1} line(s)" * (len(row_lines) > 1)
            problem = f"a quotation mark does not enclose its cell{extent}: {error}"
            yield Row(location, row_lines[0].split(separator), problem)


def _is_quoted(lines: list[str], width: int) -> bool:
    """Return whether quotation marks in a TSV delimit cells, rather than being literal text.

    If two unpaired literal marks were read as quoting, the rows between them would merge into one
    multi-line cell, which would contain tabs. A one-column table has no tabs, so there a multi-line
    cell is accepted only if some cell is certainly quoted (it has an escaped quotation mark).
    """
    try:
        rows = list(csv.reader(lines, delimiter=TAB, strict=True))
    except csv.Error:
        return False
    merged = [cell for cell in chain(*rows) if "\n" in cell]
    if width == 1 and merged:
        return any(map(_QUOTED_QUOTE.fullmatch, lines)) or any('"' in cell for cell in merged)
    return not any(TAB in cell for cell in merged)
