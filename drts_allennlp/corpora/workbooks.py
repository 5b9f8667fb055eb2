"""The first sheet of an Excel workbook, as a table."""

import io
import warnings
import zlib
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from typing import Any
from zipfile import BadZipFile, ZipFile

from drts_allennlp.corpora.lines import file_name, opened
from drts_allennlp.corpora.record import Record, located
from drts_allennlp.corpora.tables import HEADER_ROWS, Row, Wanted, find_header, table_records
from drts_allennlp.errors import DrtsError, Location
from drts_allennlp.limits import Limits

_DAMAGE = (
    BadZipFile,
    KeyError,
    IndexError,
    OSError,
    SyntaxError,
    TypeError,
    ValueError,
    zlib.error,
)


def read_workbook(path: str, wanted: Wanted, limits: Limits) -> Iterator[Record]:
    """Yield a record for each row under the header. Its line is its number in the sheet.

    Each cell is text, as in a CSV. A formula gives the value that was saved with it.
    """
    rows = _rows(path, limits)
    if not any(row.filled for row in rows):
        return
    header = find_header(rows, wanted)
    if header is None:
        error = wanted.missing(list(islice((row for row in rows if row.filled), HEADER_ROWS)))
        raise DrtsError(f"{error}. Only the first sheet is read")
    width = max(len(row.cells) for row in rows)
    names = [*header.cells, *[""] * (width - len(header.cells))]
    yield from table_records(header._replace(cells=names), rows[header.location.line :], wanted)


def _rows(path: str, limits: Limits) -> list[Row]:
    from openpyxl import load_workbook

    place = Location(file_name(path))
    with opened(path) as file:
        content = io.BytesIO(file.read())
    try:
        with located(place):
            for member in ZipFile(content).infolist():
                limits.check("xml_bytes", member.file_size)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)  # of styles and rules that it drops
            sheet = load_workbook(content, read_only=True, data_only=True).worksheets[0]
            sheet.reset_dimensions()  # Some programs state a size that leaves rows out.
            return [
                Row(Location(place.file, number), _cells(values))
                for number, values in enumerate(sheet.iter_rows(values_only=True), 1)
            ]
    except DrtsError:
        raise
    except _DAMAGE as error:
        raise place.error(f"cannot be read as an Excel workbook (.xlsx): {error}") from None


def _cells(values: tuple[Any, ...]) -> list[str]:
    """A row's cells up to its last filled one. A sheet has empty ones wherever it has a style."""
    cells = list(map(_text, values))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _text(value: Any) -> str:
    from openpyxl.utils.escape import unescape

    match value:
        case None:
            return ""
        case str():
            return unescape(value).replace("\r\n", "\n")
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"  # Excel's own precision
        case datetime() if value.time() == time.min:
            return value.date().isoformat()
    return str(value)
