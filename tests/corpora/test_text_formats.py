import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drts_allennlp import DrtsError, Limits
from drts_allennlp.corpora import GOLD_FIRST, read_records
from tests.places import FIXTURES, RELEASE, SENTENCES

FILES = ["sentences.txt", "sentences.jsonl", "sentences.trees", "documents.txt", "clauses.clf"]
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "blank lines around": lambda text: f"\n\n{text}\n \n",
    "no last newline": str.rstrip,
    "spacing": lambda text: text.replace("\n", " \t\n").replace(" ) ", "  )  "),
}
RAIN = "DRS( rain( E1 ) )"


def content(path):
    return [
        record.clauses or (record.fields.get("sentences"), record.tree(GOLD_FIRST))
        for record in read_records(path)
    ]


def outcomes(path):
    result = []
    for record in read_records(path):
        try:
            result.append(record.document(GOLD_FIRST).sentences[0][0])
        except DrtsError as error:
            result.append(str(error).removeprefix(str(path)).splitlines()[0])
    return result


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("saved", SAVED)
def test_files_as_people_save_them_and_under_any_name(name, saved, write):
    clean = content(FIXTURES / name)
    assert len(clean) > 1
    assert content(write("corpus", SAVED[saved]((FIXTURES / name).read_text()))) == clean


def test_formats_agree():
    assert content(FIXTURES / "sentences.jsonl") == content(SENTENCES)
    assert content(FIXTURES / "documents.txt") == content(RELEASE)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (f"It rains\nit\n{RAIN}", ":4: sentence 1 has 2 token(s) but 1 lemma(s)"),
        ("Rain\nrain\nDRS( IMP( DRS( a( X1 ) ) ) )", ":6: IMP needs two boxes, found one"),
        (f"Rain\n{RAIN}", ":4: the record is cut off"),
        ("Rain\nrain", ":4: the record is cut off"),
    ],
)
def test_a_bad_record_is_located_and_spoils_no_other(bad, message, write):
    first, error, last = outcomes(write("a.txt", f"A\na\n{RAIN}\n{bad}\nB\nb\n{RAIN}\n"))
    assert (first, last) == ("A", "B")
    assert error.startswith(message)


def test_a_cut_off_document_is_named(write):
    whole = f"### a\nA\na\nTREE\n{RAIN}\n\n"
    first, error, last = outcomes(write("a.txt", f"{whole}### b\nB\nb\n\n{whole}"))
    assert (first, last) == ("A", "A")
    assert error.startswith(":7: the record is cut off")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{oops", "not JSON"),
        ("[1]", "must be a JSON object"),
        ("{}", "needs `text` or `sentences`"),
        ('{"text": 3}', "must be a string"),
        ('{"text": "\\ud800"}', "must be a string"),
        ('{"sentences": ["Max"]}', "list of lists"),
        ('{"sentences": [["a", " "]]}', "not a word"),
        ('{"sentences": [["a"]], "lemmas": [["a"], ["b"]]}', "but 2 of lemmas"),
        ('{"text": "a", "gold": 3}', "bracketed tree"),
        (json.dumps({"sentences": [["a"] * 401]}), "limit of 400 tokens"),
    ],
)
def test_bad_json_lines(line, cause, write):
    (error,) = outcomes(write("a.jsonl", f"\n{line}\n"))
    assert error.startswith(":2: ")
    assert cause in error


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_another_encoding_is_named(encoding, write):
    assert "not UTF-8" in outcomes(write("a.jsonl", '{"text": "café"}'.encode(encoding)))[0]


def test_limits_are_adjustable(write):
    (record,) = read_records(write("a.jsonl", json.dumps({"text": "a" * 11})))
    with pytest.raises(DrtsError, match="limit of 10 characters"):
        record.document(limits=Limits(characters=10))


def test_a_path_may_name_the_data_folder_and_a_slice(monkeypatch):
    monkeypatch.setenv("DRTS_DATA", str(FIXTURES))
    assert content("$DRTS_DATA/sentences.txt[-2:]") == content(SENTENCES)[-2:]
    monkeypatch.delenv("DRTS_DATA")
    with pytest.raises(DrtsError, match="no such file or folder; set DRTS_DATA"):
        read_records("$DRTS_DATA/sentences.txt")


def test_clause_files_keep_constants_and_drop_comments(write):
    text = 'b1 Name x1 "a % b" % a\nb1 % x1 x2\n\nb1 owl\n'
    good, bad = read_records(write("a.clf", text))
    assert list(map(str, good.clauses)) == ['b1 Name x1 "a % b"', "b1 % x1 x2"]
    assert (bad.location.line, bad.problem[:12]) == (4, "a clause has")


def test_an_indented_json_array_is_told_from_json_lines(write):
    first, *_ = read_records(write("a.jsonl", '[\n  {"text": "Max fell."}\n]\n'))
    assert (first.fields, first.location.line) == ({"text": "Max fell."}, 2)


CLAUSE_WORDS = ["b1", "x1", "REF", "NOT", '"', '"n.01"', "%", "%%%", "\n", "\n\n", "\r", "é", "x²"]


@given(st.lists(st.sampled_from(CLAUSE_WORDS) | st.text(max_size=3), max_size=20))
def test_any_clause_file_gives_records_or_problems(tmp_path_factory, words):
    path = tmp_path_factory.getbasetemp() / "fuzzed.clf"
    path.write_bytes(" ".join(words).encode())
    for record in read_records(path):
        assert record.problem or record.clauses is not None
