"""Tables as people keep them: under a title, in a workbook, in a pipe, in another encoding."""

import datetime
import io
import json
import zipfile

import openpyxl
import pytest

from drts_allennlp import DrtsError, Limits
from drts_allennlp.corpora import read_records
from drts_allennlp.corpora.plain_text import read_plain_text

ROWS = [("a1", "Max fell, twice."), ("a2", "Ann sang.")]
BODY = 'a1,"Max fell, twice."\na2,Ann sang.\n'


def records(path, **options):
    return list(read_records(path, otherwise=read_plain_text, **options))


def items(path, **options):
    return [(record.id, record.document().text) for record in records(path, **options)]


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.create_sheet("Other").append(["text"])
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("name", ["a.csv", "a.txt", "a"])
@pytest.mark.parametrize("header", ["id,text", "ID,Text", " Id , TEXT", '"ID\n","text"'])
@pytest.mark.parametrize(
    "above", ["", "Reports\n", "Reports,\n,\n", "Reports, March 2024\n\n", '"Two\nlines"\nSite 4\n']
)
def test_a_title_and_the_spelling_of_a_header_change_nothing(name, header, above, write):
    assert items(write(name, f"{above}{header}\n{BODY}")) == ROWS


@pytest.mark.parametrize("header", ["id,text", "key,text"])
def test_keys_and_values_may_stand_above_two_columns(header, write):
    path = write("a.csv", f"Exported,2024-03-01\nAuthor,Ann Lee\n{header}\n{BODY}")
    assert [text for _, text in items(path)] == [text for _, text in ROWS]


def test_columns_of_one_name_are_all_kept_unless_they_are_the_text(write):
    (record,) = records(write("a.csv", "note,text,note,note_2\na,Hi.,b,c\n"))
    assert record.fields == {"note": "a", "text": "Hi.", "note_3": "b", "note_2": "c"}
    with pytest.raises(DrtsError, match="1: the header has the column 'text' twice"):
        records(write("a.csv", "text,text\nHi.,Bye.\n"))


def test_a_row_is_known_by_its_line_below_a_header_of_several_lines(write):
    path = write("a.csv", 'Title\n\n"Customer\nreview",stars\nFine.,5\n')
    (record,) = records(path, column="customer review")
    assert (record.id, record.fields["Customer review"]) == (5, "Fine.")


def test_a_cell_that_says_text_is_no_header(write):
    with pytest.raises(DrtsError, match="1: there is no column 'text', only 'kind', 'body'"):
        records(write("a.csv", "kind,body\nimage,A cat.\ntext,Max fell.\ntext,Ann sang.\n"))


@pytest.mark.parametrize(
    "table",
    [
        "ID,text\nr7,Well, no\n",
        "text,ID\nWell, no,r7\n",
        'ID,text\nr7,"Well" no\n',
        "ID,text\nr7,\n",
        "ID,text\nr7,caf\udce9\n",
    ],
)
def test_an_error_line_has_the_id_of_its_row(table, drts, write, tiny):
    path = write("a.csv", table.encode(errors="surrogateescape"))
    (line,) = drts("parse", path, "--model", tiny.archive).lines
    assert (line["id"], line["error"].startswith(f"{path}:2:")) == ("r7", True)


@pytest.mark.parametrize(
    ("body", "texts"),
    [
        ('"Run, he said.\nShe ran.\nStop, please."\n', None),
        ('"Run," he said.\nIt is 5" long.\n', None),
        ('"Two\nlines."\n"He said ""no""."\n', ["Two\nlines.", 'He said "no".']),
    ],
)
def test_each_line_of_a_single_column_is_a_row_unless_a_spreadsheet_wrote_it(body, texts, write):
    read = items(write("a.tsv", f"text\n{body}"))
    assert [text for _, text in read] == (texts or body.splitlines())


@pytest.mark.parametrize(
    "prose",
    [
        "Images, text, and sound\nwere lost, but, luckily\nnot the rest.",
        "Dear Sir, dear Madam\nWell, thanks\nYes, do\nNo, never\nBye, Ann",
        "1.\tMix\n2.\tBake\n3.\tCool\n4.\tEat",
        "Text\nMax fell.",
    ],
)
def test_prose_is_no_table(prose, write):
    assert items(write("a.txt", prose)) == [(1, prose)]


def test_a_table_without_the_column_is_not_parsed_as_prose(write):
    path = write("a.txt", f"id,review\n{BODY}")
    with pytest.raises(DrtsError, match="only 'id', 'review'"):
        records(path)
    assert items(path, column="review") == ROWS
    assert len(items(path, input_format="text")) == 1


def test_a_workbook_gives_what_its_csv_would(write):
    day = datetime.datetime(2024, 3, 4)
    rows = [["Reports"], [], ["ID", "Text", "Day", "Sum"], [7, "Max\nfell.", day, 0.1 + 0.2], []]
    path = write("a.XLSX", workbook(*rows, [None, "Ann sang.", None, True, "note"]))
    first, second = records(path)
    assert (first.id, first.location.line, first.document().text) == ("7", 4, "Max\nfell.")
    assert (first.fields["Day"], first.fields["Sum"]) == ("2024-03-04", "0.3")
    assert (second.id, second.fields["Sum"], second.fields["column_5"]) == (6, "TRUE", "note")
    with pytest.raises(DrtsError, match="bytes an XML file"):
        records(path, limits=Limits(xml_bytes=100))


def zipped(name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), "<p>Max fell.</p>")
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", b"%PDF-1.4\n\n1 0 obj\n\nBT (Max fell.) Tj ET\n", "is a PDF"),
        ("a.txt", b"%PDF-1.4\n", "is a PDF"),
        ("a.rtf", b"{\\rtf1\\ansi Max fell.\\par}", "is an RTF"),
        ("a.docx", zipped("word/document.xml"), "is a Word file"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\n\nMax fell.", "Word or Excel"),
        ("a.xlsx", zipped("word/document.xml"), "cannot be read as an Excel"),
        ("a.xlsx", b"text\nMax fell.", "cannot be read as an Excel"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_text_is_refused_as_what_it_is(name, content, cause, write):
    with pytest.raises(DrtsError, match=cause):
        records(write(name, content))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "mac-roman", "UTF-8-SIG"])
@pytest.mark.parametrize(
    ("name", "form"), [("a.csv", "text\n{}"), ("a.txt", "{}"), ("a.html", "<p>{}"), ("a.md", "{}")]
)
def test_an_encoding_is_named_and_never_guessed(encoding, name, form, drts, write, tiny):
    path = write(name, form.format("Zoë’s café shut.").encode(encoding))
    call = ("parse", path, "--model", tiny.archive)
    assert drts(*call, "--encoding", encoding).lines[0]["text"] == "Zoë’s café shut."
    unnamed = drts(*call)
    assert ("--encoding" in unnamed.err) == bool(unnamed.status) == (encoding != "UTF-8-SIG")


def test_a_wrong_encoding_is_no_crash(drts, write):
    path = write("a.trees", "DRS( fall( E1 ) )")
    assert drts("validate", path, "--encoding", "klingon").status == 2
    assert "not in the encoding utf-16" in drts("validate", path, "--encoding", "utf-16").err


@pytest.mark.parametrize("options", [(), ("--input-format", "CSV")])
def test_a_table_on_standard_input(options, drts, tiny):
    ran = drts("parse", "-", "--model", tiny.archive, *options, stdin=f"ID,text\n{BODY}")
    assert [(line["id"], line["text"]) for line in ran.lines] == ROWS


def test_entails_reads_the_same_tables(drts, write):
    rows = [["Claims"], [], ["ID", "Premise", "Hypothesis", "text"]]
    rows += [["c1", "A poodle is barking.", "A dog is barking.", "é"]]
    table = "\n".join(map(",".join, rows))
    runs = [
        drts("entails", write("a.xlsx", workbook(*rows))),
        drts("entails", write("a.txt", table.encode("cp1252")), "--encoding", "cp1252"),
        drts("entails", "-", stdin=table),
        drts("entails", write("a.jsonl", table), "--input-format", "csv"),
    ]
    assert len({json.dumps(ran.lines) for ran in runs}) == 1
    assert runs[0].lines[0].items() >= {"id": "c1", "label": "entailment", "text": "é"}.items()
