"""An Excel workbook as a table: the first visible sheet that has the wanted column."""

import io
import logging
import warnings
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING
from zipfile import BadZipFile, ZipFile

from drts_allennlp.corpora.columns import named
from drts_allennlp.corpora.lines import file_name, opened
from drts_allennlp.corpora.record import Record, located
from drts_allennlp.corpora.tables import HEADER_ROWS, Row, Wanted, find_header, table_records
from drts_allennlp.errors import DrtsError, Location
from drts_allennlp.limits import Limits

if TYPE_CHECKING:  # It imports openpyxl, which is slow.
    from drts_allennlp.corpora.sheets import Sheet

logger = logging.getLogger(__name__)

_READ_ERRORS = (BadZipFile, LookupError, OSError, SyntaxError, TypeError, ValueError, zlib.error)
_UNSAVED = "has a formula without a saved value; open the workbook in Excel and save it"


def read_workbook(path: str, wanted: Wanted, limits: Limits) -> Iterator[Record]:
    """Yield a record for each visible row below the header, with the row number as its line.

    Each cell is read as its displayed text, as in a CSV export. Skipped content is logged as a
    warning.
    """
    file = file_name(path)
    sheets = [_Table(sheet, file) for sheet in _sheets(path, limits) if sheet.cells]
    tables = [(table, header) for table in sheets if (header := find_header(table.rows(), wanted))]
    if not tables:
        if tops := list(filter(None, (table.top() for table in sheets))):
            names = ", ".join(repr(table.sheet.name) for table in sheets)
            error = wanted.missing(max(tops, key=lambda top: (len(top), top[-1].filled)))
            raise DrtsError(f"{error}. Hidden sheets and columns aside, these were tried: {names}")
        return
    (table, header), *others = tables
    if others:
        names = ", ".join(repr(other.sheet.name) for other, _ in others)
        logger.warning(
            f"{file}: only the sheet {table.sheet.name!r} is read; "
            f"the column {wanted.name!r} is also in {names}"
        )
    yield from table.records(header, wanted)


def _sheets(path: str, limits: Limits) -> list["Sheet"]:
    from drts_allennlp.corpora.sheets import visible_sheets

    location = Location(file_name(path))
    with opened(path) as file:
        content = io.BytesIO(file.read())
    try:
        with located(location):
            for member in ZipFile(content).infolist():
                limits.check("xml_bytes", member.file_size)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)  # about styles and rules openpyxl drops
            return list(visible_sheets(content))
    except DrtsError:
        raise
    except _READ_ERRORS as error:
        raise location.error(f"cannot be read as an Excel workbook (.xlsx): {error}") from None


class _Table:
    """The visible, non-empty rows and columns of a worksheet."""

    def __init__(self, sheet: "Sheet", file: str) -> None:
        self.sheet, self._file = sheet, file
        self._all_rows = {*sheet.cells, *(row for row, _ in sheet.unsaved)}
        self._all_columns = set().union(*sheet.cells.values())
        self._rows = sorted(self._all_rows - sheet.hidden_rows)
        self._columns = sorted(self._all_columns - sheet.hidden_columns)

    def rows(self) -> Iterator[Row]:
        """Yield the visible rows, with one empty row in place of each run of empty or hidden rows.

        `find_header` uses an empty row to tell a title from the header below it.
        """
        for before, number in zip([0, *self._rows], self._rows, strict=False):
            if number > before + 1:
                yield Row(Location(self._file, number - 1), ())
            cells = self.sheet.cells.get(number, {})
            yield Row(Location(self._file, number), [cells.get(n, "") for n in self._columns])

    def top(self) -> list[Row]:
        return list(islice((row for row in self.rows() if row.filled), HEADER_ROWS))

    def records(self, header: Row, wanted: Wanted) -> Iterator[Record]:
        line, text_name = header.location.line or 0, named(header.cells, wanted.name)[0]
        text_column = self._columns[header.cells.index(text_name)]
        self._fill_merged_cells(line)
        without_text = {row for row, column in self.sheet.unsaved if column == text_column}
        self._report(text_column)
        rows = (
            row._replace(problem=f"the text {_UNSAVED}")
            if row.location.line in without_text
            else row
            for row in self.rows()
            if (row.location.line or 0) > line
        )
        names = [
            c.strip() or f"column_{n}" for c, n in zip(header.cells, self._columns, strict=True)
        ]
        return table_records(header._replace(cells=names), rows, wanted)

    def _fill_merged_cells(self, header: int) -> None:
        """Copy each vertically merged cell's text from its first row to its other visible rows.

        Only cells below the row number ``header`` are filled.
        """
        cells = self.sheet.cells
        for column, first, last in self.sheet.merges:
            if first > header and (text := cells.get(first, {}).get(column)):
                start, end = (bisect_right(self._rows, row) for row in (first, last))
                for row in self._rows[start:end]:
                    cells.setdefault(row, {})[column] = text

    def _report(self, text_column: int) -> None:
        from openpyxl.utils import get_column_letter

        counts = {
            "hidden row(s)": len(self._all_rows) - len(self._rows),
            "hidden column(s)": len(self._all_columns) - len(self._columns),
            "struck-out cell(s)": self.sheet.struck,
        }
        if left_out := [f"{count} {kind}" for kind, count in counts.items() if count]:
            logger.warning(f"{self._file}: left out {' and '.join(left_out)}")
        others = set(self._columns) - {text_column}
        hidden = self.sheet.hidden_rows
        if empty := [(r, c) for r, c in self.sheet.unsaved if c in others and r not in hidden]:
            row, column = empty[0]
            logger.warning(
                f"{self._file}:{row}: {len(empty)} cell(s) are read as empty. "
                f"The first, {get_column_letter(column)}{row}, {_UNSAVED}"
            )
