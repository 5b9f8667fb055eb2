"""The table of events as the commands write it, with the user's own columns."""

import csv
import io
import json

import pytest

from drts_allennlp.analysis.events import csv_lines, event_lines

RELEASED = (
    "id,sentence,predicate,sense,words,negated,modality,conditional,reported_by,tense,start,end,"
    "Agent,Theme,Patient,Experiencer,Stimulus,Recipient,Topic,Location,Time,other_roles,roles,"
)
FELL = {"sentences": [["@x", "fall"]], "tree": "DRS( @x( X1 ) fall( E1 ) Theme( E1 X1 ) )"}


def converted(drts, *lines):
    out = drts("convert", "-", "--to", "events-csv", stdin="\n".join(map(json.dumps, lines))).out
    return out, list(csv.DictReader(io.StringIO(out.removeprefix("\ufeff"))))


def test_no_cell_runs_as_a_formula(drts):
    own = {"id": "=1+1", "=name": " +SUM(A1)", "loss": "-2.5", "sum": "-2+3"}
    _, (row,) = converted(drts, FELL | own)
    cells = [row[key] for key in ("id", "Theme", "subject", "text", "'=name", "loss", "sum")]
    assert cells == ["'=1+1", "'@x", "'@x", "'@x fall", "' +SUM(A1)", "-2.5", "'-2+3"]


def test_what_people_read_comes_first_and_the_users_own_columns_last(drts):
    out, rows = converted(drts, FELL | {"status": "new", "Time": 9}, FELL | {"tags": ["a"]})
    assert out.startswith("id,status,subject,predicate,object,when,where,why,text,")
    assert set(RELEASED.strip(",").split(",")) <= set(rows[0])
    assert [list(row.items())[-3:] for row in rows] == [
        [("input_status", "new"), ("input_Time", "9"), ("tags", "")],
        [("input_status", ""), ("input_Time", ""), ("tags", '["a"]')],
    ]


def test_excel_is_told_of_any_letter_beyond_ascii(drts):
    out, rows = converted(drts, FELL, FELL | {"site": "Århus"})
    assert (out[:3], rows[1]["site"]) == ("\ufeffid", "Århus")


def test_a_run_that_is_cut_off_keeps_its_rows(drts):
    rows = drts("convert", "-", "--to", "events", stdin=json.dumps(FELL)).lines

    def pieces():
        yield event_lines("r1", rows, {})
        raise KeyboardInterrupt

    written = []
    with pytest.raises(KeyboardInterrupt):
        written.extend(csv_lines(pieces()))
    assert len(written) == 2


def test_parsing_and_converting_give_the_same_table(drts, write):
    path = write(
        "log.csv",
        "id,confidence,report\nr1,high,The clerk took $400 on 3 May 2021. It hardly mattered.\n",
    )
    call = ("parse", path, "--column", "report")
    stored = drts(*call).out
    for form in ("events", "events-csv"):
        out = drts(*call, "--format", form).out
        assert out == drts("convert", "-", "--to", form, stdin=stored).out
    row = next(csv.DictReader(io.StringIO(out)))
    cells = [row[key] for key in ("input_confidence", "object", "event_value", "event_date")]
    assert cells == ["high", "$400", "400", "2021-05-03"]
    assert "report" not in row and 0 < float(row["confidence"]) <= 1
