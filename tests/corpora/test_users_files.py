"""Tables, arrays, markup, compressed files and folders, as users save them."""

import csv
import gzip
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drts_allennlp import DrtsError
from drts_allennlp.corpora import read_records
from drts_allennlp.corpora.collections import files_of, read_files
from drts_allennlp.corpora.delimited import read_delimited
from drts_allennlp.corpora.plain_text import read_plain_text, read_text_lines
from drts_allennlp.corpora.tables import Wanted

TEXTS = ["Max fell, twice.", '"Run," she said; he ran.']
FILES = {
    "a.csv": 'id,text\n1,"Max fell, twice."\n\n2,"""Run,"" she said; he ran."\n,\n',
    "b.CSV": 'stars; Text \n5;Max fell, twice.\n4;"""Run,"" she said; he ran."\n',
    "c.csv": 'sep=;\nTEXT\nMax fell, twice.\n"""Run,"" she said; he ran."',
    "a.tsv": 'n\ttext\n1\tMax fell, twice.\n2\t"Run," she said; he ran.\n',
    "b.tsv": 'n\ttext\n1\tMax fell, twice.\n2\t"""Run,"" she said; he ran."\n',
    "a.json": json.dumps(TEXTS),
    "b.json": json.dumps([{"Text": text} for text in TEXTS], indent=2),
    "c.json": "\n".join(json.dumps({"text": text}) for text in TEXTS),
    "array.jsonl": json.dumps([{"text": text} for text in TEXTS]),
    "array.txt": json.dumps(TEXTS, indent=1),
    "a.jsonl": "\n".join(json.dumps({"TEXT": text}) for text in TEXTS),
    "a.md": "---\ntitle: x\n---\n# Max *fell*, [twice](a.html).\n\n"
    '```\nx = 1\n```\n- "Run," she\n  said; `he` ran.',
    "a.html": "<head><title>t</title></head><h1>Max <b>fe</b>ll,<br>twice.</h1><!-- no -->\n"
    "<script>x()</script><ul><li>&quot;Run,&quot; she\n said; he ran.</ul>",
    "a.txt": "\n\n".join(TEXTS),
}
SAVINGS = {
    "": str.encode,
    ".gz": lambda text: gzip.compress(("\ufeff\n" + text).replace("\n", "\r\n").encode()),
}


def records(path, **options):
    return list(read_records(path, **{"otherwise": read_plain_text} | options))


@pytest.mark.parametrize("suffix", SAVINGS)
@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_same_texts(name, suffix, write):
    path = write(name + suffix, SAVINGS[suffix](FILES[name]))
    assert [record.document().text for record in records(path)] == TEXTS


CELLS = st.text('ab ,;"\n\t', max_size=6).map(lambda cell: f"x{cell}")
TITLES = st.lists(st.tuples(CELLS | st.just(""), st.just("")), max_size=4)


@given(TITLES, st.lists(st.tuples(CELLS, CELLS)), st.sampled_from(",;"))
def test_what_a_spreadsheet_writes_is_read(above, rows, separator):
    file = io.StringIO(newline="")
    csv.writer(file, delimiter=separator).writerows([*above, ("My\nReview", "text"), *rows])
    read = read_delimited(io.StringIO(file.getvalue(), newline=None), "a.csv", Wanted("my review"))
    assert [(r.fields["My Review"], r.fields["text"]) for r in read] == rows


def test_other_columns_are_passed_through_and_never_taken_for_ours(write):
    (record,) = records(write("a.csv", "text,gold,sentences,\nMax fell.,yes,1,x\n"))
    expected = {"text": "Max fell.", "input_gold": "yes", "input_sentences": "1", "column_4": "x"}
    assert (record.fields, record.id) == (expected, 2)


# A test's id holds its parameters, and must be the same in every worker: so no time of day.
COMPRESSED = gzip.compress(b"Hi", mtime=0)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "a,review\n1,Hi", r"a.csv:1: there is no column 'text', only 'a', 'review'"),
        ("a.csv", "text\nHi\nWell, no", "a.csv:3: the row has 2 cells"),
        ("a.csv", 'text\n"Hi\nthere\n', "a.csv:2: a quotation mark"),
        ("a.csv", "text,a,text\nHi,1,2", "column 'text' twice"),
        ("a.csv", "text\nHi\ncafé".encode("cp1252"), "a.csv:3: .* not UTF-8"),
        ("a.csv", "text\nHi".encode("utf-16"), "not UTF-8"),
        ("a.json", '[\n"Hi",\n"Ho"\n"Hu"]', "a.json:4: not JSON"),
        ("a.json", '[\n"Hi",\n7]', "a.json:3: item 2 is neither"),
        ("a.jsonl", '{"Text": "a", "TEXT": "b"}', "both 'Text' and 'TEXT'"),
        ("a.txt", COMPRESSED, "compressed by gzip"),
        ("a.txt.gz", COMPRESSED[:-6], "cannot be read"),
        ("a.txt.gz", b"Hi there", "Not a gzipped file"),
    ],
)
def test_a_bad_file_names_its_cause(name, content, message, write):
    with pytest.raises(DrtsError, match=message):
        [record.document() for record in records(write(name, content))]


@pytest.mark.parametrize("text", ["DRS( is how a box opens.", "[1] Max fell.", '["Hi," he said.]'])
def test_prose_that_starts_like_a_format_is_prose(text, write):
    assert [record.document().text for record in records(write("a.txt", text))] == [text]


def test_with_lines_each_is_a_document(write):
    read = records(write("a.txt", 'Max fell.\n{"a": 1}\n\nIt hurt.'), otherwise=read_text_lines)
    assert [(r.id, r.fields["text"]) for r in read] == [
        (1, "Max fell."),
        (2, '{"a": 1}'),
        (4, "It hurt."),
    ]


def test_a_folder_is_read_in_order_and_a_bad_file_stops_nothing(write, tmp_path):
    for name in ("b/c.txt", "a.json", "c.txt", ".git/a.txt"):
        write(name, FILES[f"a{name[name.rindex('.') :]}"])
    write("b.csv", "no,column")
    read = list(read_files(files_of([str(tmp_path)]), otherwise=read_plain_text))
    names = [record.id.removeprefix(f"{tmp_path}/") for record in read]
    assert names == [
        "a.json:1",
        "a.json:2",
        "b/c.txt:1",
        "b/c.txt:3",
        "b.csv",
        "c.txt:1",
        "c.txt:3",
    ]
    assert [bool(record.problem) for record in read] == [name == "b.csv" for name in names]
    assert files_of(["fixtures/gmb-1.0.0"]) == ["fixtures/gmb-1.0.0"]
