"""A workbook is read as its user sees it."""

import io
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from drts_allennlp import DrtsError
from drts_allennlp.corpora import read_records
from drts_allennlp.corpora.number_formats import formatted


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


@pytest.fixture
def read(tmp_path):
    def fields(book):
        book.save(tmp_path / "a.xlsx")
        return [record.problem or record.fields for record in read_records(tmp_path / "a.xlsx")]

    return fields


def test_the_first_visible_sheet_with_the_column_is_read(read, caplog):
    sheets = {name: [["text"], [f"{name}."]] for name in ("Old", "New", "Later")}
    book = book_of(Cover=[["Report"], ["By Ann"]], **sheets)
    book["Old"].sheet_state = "hidden"
    book.create_chartsheet("Chart", 0)
    assert read(book) == [{"text": "New."}]
    assert "only the sheet 'New' is read; the column 'text' is also in 'Later'" in caplog.text


def test_without_the_column_the_sheets_are_named(read):
    with pytest.raises(DrtsError, match=r"only 'id', 'body'.*tried: 'Cover', 'Data'"):
        read(book_of(Cover=[["Report"]], Data=[["id", "body"], [1, "Hi."]]))


def test_hidden_rows_and_columns_are_left_out_and_counted(drts, tiny, tmp_path):
    book = book_of(A=[["pay", "bonus", "text"], [1, 2, "Max fell."], [3, 4, "Ann sang."]])
    book["A"].column_dimensions.group("A", "B", hidden=True)
    book["A"].row_dimensions[2].hidden = True
    book.save(tmp_path / "a.xlsx")
    ran = drts("parse", tmp_path / "a.xlsx", "--model", tiny.archive)
    assert [(line["id"], line["text"], "pay" in line) for line in ran.lines] == [
        (3, "Ann sang.", False)
    ]
    assert "left out 1 hidden row(s) and 2 hidden column(s)" in ran.err


def test_a_merged_cell_holds_in_each_of_its_rows(read):
    book = book_of(A=[["ward", "text"], [], ["East", "One."], [None, "Two."], [None, "Three."]])
    for cells in ("A1:A2", "B1:B2", "A3:A4"):
        book["A"].merge_cells(cells)
    assert [row["ward"] for row in read(book)] == ["East", "East", ""]


def test_struck_words_go_and_raised_digits_stay_raised(read):
    struck, up = InlineFont(strike=True), InlineFont(vertAlign="superscript")
    text = CellRichText("He ", TextBlock(struck, "never"), " lifted 10", TextBlock(up, "3"), " kg.")
    book = book_of(A=[["id", "text", "old"], [7, text, "gone"]])
    book["A"]["C2"].font = Font(strike=True)
    book["A"]["A2"].number_format = "000"
    assert read(book) == [{"id": "007", "text": "He lifted 10³ kg.", "old": ""}]


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (12345, "000", "12345"),
        (123456789, "000-00-0000", "123-45-6789"),
        (1234567.895, "#,##0.00", "1,234,567.90"),
        (0.125, "0.0%", "12.5%"),
        (2.5, "0.##", "2.5"),
        (-5, '_("$"* #,##0_);_("$"* \\(#,##0\\)', "$(5)"),
        (-5, "0;[Red]0", "-5"),
        (5, "#,##0.00\\ [$€-407]", "5.00 €"),
        (0.5, "# ?/?", "0.5"),
        (1500, "0.00E+00", "1500"),
        (0.1 + 0.2, "General", "0.3"),
    ],
)
def test_a_number_is_as_its_format_shows_it(number, code, shown):
    assert formatted(number, code) == shown


def test_a_formula_without_a_saved_value_is_named(read, caplog):
    book = book_of(A=[["text", "sum"], ["Hi.", "=1+1"], ['="a"&"b"', None]])
    first, problem = read(book)
    assert first == {"text": "Hi.", "sum": ""} and "The first, B2, has a formula" in caplog.text
    assert problem.startswith("the text has a formula without a saved value")


def test_a_far_cell_adds_at_most_its_own_column(read):
    book = book_of(A=[["text"], ["Hi."]])
    book["A"]["XFC900000"].font = Font(bold=True)
    book["A"]["XFD2"] = "far"
    assert read(book) == [{"text": "Hi.", "column_16384": "far"}]


def test_a_shared_string_is_unescaped_once(write):
    saved, changed = io.BytesIO(), io.BytesIO()
    book_of(A=[["text"], [12345]]).save(saved)
    part = f'<Override PartName="/xl/s.xml" ContentType="{SHARED_STRINGS}"/></Types>'.encode()
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(changed, "w") as new:
        string = "<si><t>p_x005F_x0042_q_x0043_</t></si>"
        new.writestr("xl/s.xml", f'<sst xmlns="{SHEET_MAIN_NS}">{string}</sst>')
        for name in old.namelist():
            xml = old.read(name).replace(b"</Types>", part)
            new.writestr(name, xml.replace(b't="n"><v>12345', b't="s"><v>0'))
    (record,) = read_records(write("a.xlsx", changed.getvalue()))
    assert record.fields["text"] == "p_x0042_qC"
