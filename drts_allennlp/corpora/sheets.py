"""Reads the cells of an Excel workbook as they are displayed.

``openpyxl`` parses the workbook's parts. Its worksheet classes are not used, because they either
lose the information on hidden rows, merged cells and struck-out words, or create an object for each
empty cell.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, time
from typing import Any, BinaryIO
from xml.etree.ElementTree import Element

from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

from drts_allennlp.corpora.number_formats import formatted
from drts_allennlp.corpora.raised import lowered, raised


@dataclass
class Sheet:
    """The contents of a worksheet. Rows and columns count from 1.

    Attributes:
        name: The worksheet's name.
        cells: The text of each filled cell, by row and then by column.
        hidden_rows: The rows that are not shown.
        hidden_columns: The columns that are not shown.
        merges: The column, the first row and the last row of each vertically merged cell.
        unsaved: The row and the column of each formula that has no saved value.
        struck: The number of cells whose whole text is struck out.
    """

    name: str
    cells: dict[int, dict[int, str]] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merges: list[tuple[int, int, int]] = field(default_factory=list)
    unsaved: list[tuple[int, int]] = field(default_factory=list)
    struck: int = 0


class _CellParser(WorkSheetParser):
    """A parser that keeps inline strings' rich-text runs and flags formulas with no saved value."""

    def parse_cell(self, element: Element) -> dict[str, Any]:
        cell = super().parse_cell(element)
        if (inline := element.find(INLINE_STRING)) is not None:
            cell["value"] = Text.from_tree(inline)
        is_formula = element.find(FORMULA_TAG) is not None
        cell["is_unsaved"] = is_formula and cell["value"] is None and element.get("t") != "str"
        return cell


def visible_sheets(file: BinaryIO) -> Iterator[Sheet]:
    """Yield each visible worksheet of a workbook. Chart sheets are skipped."""
    reader = ExcelReader(file, read_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    book = reader.wb
    apply_stylesheet(reader.archive, book)
    strings = list(_shared_strings(reader))
    for entry, relation in reader.parser.find_sheets():
        if entry.state == "visible" and relation.Type.endswith("/worksheet"):
            with reader.archive.open(relation.target) as source:
                dates = book.epoch, book._date_formats, book._timedelta_formats
                yield _sheet(entry.name, _CellParser(source, strings, True, *dates), book)


def _shared_strings(reader: ExcelReader) -> Iterator[Text]:
    if (part := reader.package.find(SHARED_STRINGS)) is not None:
        with reader.archive.open(part.PartName[1:]) as source:
            for _, node in iterparse(source):
                if node.tag == f"{{{SHEET_MAIN_NS}}}si":
                    yield Text.from_tree(node)
                    node.clear()


def _sheet(name: str, parser: _CellParser, book: Any) -> Sheet:
    sheet = Sheet(name)
    for row, cells in parser.parse():
        for cell in cells:
            if cell["is_unsaved"]:
                sheet.unsaved.append((row, cell["column"]))
            elif cell["value"] is not None:
                style = book._cell_styles[cell["style_id"]]
                font = book._fonts[style.fontId]
                if text := _text(cell["value"], font, _format_code(style.numFmtId, book)):
                    sheet.cells.setdefault(row, {})[cell["column"]] = text
                sheet.struck += not text and bool(font.strike)
    rows, columns = parser.row_dimensions.items(), parser.column_dimensions.values()
    sheet.hidden_rows = {int(row) for row, settings in rows if _is_hidden(settings, "ht")}
    for settings in (settings for settings in columns if _is_hidden(settings, "width")):
        sheet.hidden_columns.update(
            range(int(settings["min"]), min(int(settings["max"]), 2**14) + 1)
        )
    merges = parser.merged_cells.mergeCell if parser.merged_cells else ()
    sheet.merges = [(m.min_col, m.min_row, m.max_row) for m in merges if m.min_row < m.max_row]
    return sheet


def _is_hidden(settings: dict[str, str], size: str) -> bool:
    return settings.get("hidden") in ("1", "true") or float(settings.get(size, 1)) == 0


def _format_code(number: int, book: Any) -> str:
    if number < BUILTIN_FORMATS_MAX_SIZE:
        return BUILTIN_FORMATS.get(number, "General")
    return book._number_formats[number - BUILTIN_FORMATS_MAX_SIZE]


def _text(value: Any, font: Any, code: str) -> str:
    match value:
        case Text():
            return _runs(value, font)
        case _ if font.strike:
            return ""
        case str():
            return unescape(value)
        case bool():
            return str(value).upper()
        case int() | float():
            return formatted(value, code)
        case datetime() if value.time() == time.min:
            return value.date().isoformat()
    return str(value)


def _runs(string: Text, cell_font: Any) -> str:
    """Convert rich text to plain text, dropping struck-out runs.

    Superscript and subscript digits stay distinct from the digits of a preceding number.
    """
    runs = [(string.plain, cell_font), *((run.t, run.rPr or cell_font) for run in string.r)]
    text, follows_struck = "", False
    for written, font in (run for run in runs if run[0]):
        if not font.strike:
            run = unescape(written).replace("\r\n", "\n")
            run = run.lstrip(" ") if follows_struck and text[-1:] in ("", " ") else run
            if font.vertAlign == "superscript":
                run = raised(run)
            text += lowered(run, text) if font.vertAlign == "subscript" else run
        follows_struck = bool(font.strike)
    return text
