import csv
import json
import multiprocessing
import pickle
import signal
import subprocess
import sys
from functools import partial

import pytest

from drts_allennlp import DrtsError, Limits, Parse, Parser
from drts_allennlp.commands.parse_formats import Format

TREE = "DRS( fall( E1 ) )\n"
LONG = "Max fell. Ann " + "really " * 10 + "sang. Nobody called."


@pytest.mark.parametrize("form", ["jsonl", "html"])
@pytest.mark.parametrize("fault", ["model", "input", "empty"])
def test_a_failure_before_the_first_result_leaves_the_output_alone(fault, form, drts, write, tiny):
    kept, model = (
        write("kept", "mine"),
        write("m.tar.gz", "x") if fault == "model" else tiny.archive,
    )
    source = write("a.csv", {"model": "text\nHi", "input": "a,b\n1,2", "empty": ""}[fault])
    assert drts("parse", source, "-o", kept, "--model", model, "--format", form).status == 1
    assert kept.read_text() == "mine"


def test_no_command_writes_over_its_input(drts, write, tmp_path):
    one, other, link = write("in/a.trees", TREE), write("in/b.trees", TREE), tmp_path / "link"
    link.symlink_to(other)
    for call in (
        ("score", one, f"{other}[:1]", "--per-item", link),
        ("parse", one.parent, "-o", link),
        ("parse", "--text", "Hi", "--model", other, "-o", link),
        ("pack", other, link),
    ):
        ran = drts(*call)
        assert (ran.status, "would overwrite" in ran.err, other.read_text()) == (2, True, TREE)


@pytest.mark.parametrize("model", ["gmb-document", "pmb-en"])
def test_a_long_sentence_is_named_or_left_out(model, drts, write):
    call = ("parse", "--text", LONG, "--limit", "tokens=8", "--model", model)
    assert "sentence 2: found 13" in drts(*call).err
    ran = drts(*call, "--skip-long")
    (line,) = ran.lines
    assert (ran.status, line["warnings"][0]["sentence"], set(line["alignments"])) == (0, 1, {0, 2})
    spans = list(filter(None, line["clause_spans"]))
    assert {LONG[slice(*span["characters"])] for span in spans} >= {"fell", "called"}
    assert Parse.from_json(line, Limits(tokens=8)).to_json().items() <= line.items()
    again = drts("parse", write("a.jsonl", ran.out), *call[3:])
    assert "sentence 2" in again.lines[0]["error"]


def test_if_all_sentences_are_long_nothing_is_left_to_parse(tiny):
    with pytest.raises(DrtsError, match="sentence 1"):
        Parser.load(tiny.archive, limits=Limits(tokens=1), skip_long=True)("Max fell.")


def test_a_users_values_survive_any_number_of_rounds(drts, tiny):
    users = {"score": 4.5, "error": None, "confidence": "high", "tree": "oak", "input_score": 1}
    line = {"text": "Max fell.", **users}
    for _ in range(2):
        (line,) = drts("parse", "-", "--model", tiny.archive, stdin=json.dumps(line)).lines
        kept = {key: value for key, value in line.items() if key.startswith("input_")}
        assert kept == {f"input_{key}": users[key] for key in ("error", "confidence", "tree")} | {
            "input_input_score": 4.5,
            "input_score": 1,
        }


@pytest.mark.parametrize(
    ("change", "first", "warned"),
    [
        ({"text": "Ann fell."}, ["Ann", "fell", "."], True),
        ({"text": "Max fell. It hurt."}, ["Max", "fell", "."], True),
        ({"text": "Max fell!"}, ["Max", "fell", "!"], True),
        ({"sentences": [["Ann", "sang", "."]]}, ["Ann", "sang", "."], False),
        ({"clause_spans": None, "text": "Ann sang."}, ["Max", "fell", "."], False),
        ({}, ["Max", "fell", "."], False),
    ],
)
def test_an_edited_text_is_split_anew(change, first, warned, drts, tiny):
    (line,) = drts("parse", "--text", "Max fell.", "--model", tiny.archive).lines
    (line,) = drts("parse", "-", "--model", tiny.archive, stdin=json.dumps(line | change)).lines
    assert (line["sentences"][0], "split anew" in str(line.get("warnings"))) == (first, warned)


@pytest.mark.parametrize("form", ["trees", "clauses"])
def test_no_escape_character_reaches_the_terminal(form, drts, write, tiny):
    line = {"id": "\x1b[2J", "text": "Max\x1b]0;x\x07 fell.", "tree": "DRS( a\x1b\x9b( X1 ) )"}
    path = write("a.jsonl", json.dumps(line))
    for ran in (
        drts("convert", path, "--to", form),
        drts("parse", path, "--format", form, "--model", tiny.archive),
    ):
        assert ran.status == 0
        assert ran.out.replace("\n", "").isprintable()


def test_a_parser_goes_to_another_process_with_its_settings(tiny):
    parser = Parser.load(tiny.archive, limits=Limits(tokens=8), skip_long=True)
    assert pickle.loads(pickle.dumps(parser)) is pickle.loads(pickle.dumps(parser))
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(parser, [LONG]) == [parser(LONG)]


@pytest.mark.parametrize("form", ["jsonl", "trees", "events-csv", "html"])
def test_a_run_without_a_parse_leaves_the_output_alone(form, drts, write, tiny):
    kept = write("kept", "mine")
    call = ("parse", "-", "-o", kept, "--model", tiny.archive, "--format", form)
    ran = drts(*call, stdin='{"text": ""}\n{"body": "Hi"}')
    assert (ran.status, kept.read_text(), "left as it was" in ran.err) == (1, "mine", True)


def test_errors_before_the_first_parse_keep_their_places(drts, write, tiny):
    kept = write("kept", "mine")
    drts("parse", "-", "-o", kept, "--model", tiny.archive, stdin='{"text": ""}\n{"text": "Hi"}')
    assert ["error" in json.loads(line) for line in kept.read_text().splitlines()] == [True, False]


@pytest.mark.parametrize("form", [form.value for form in Format])
def test_each_format_gives_a_warning_once(form, drts):
    options = ("--limit", "tokens=8", "--skip-long", "--model", "pmb-en", "--format", form)
    ran = drts("parse", "--text", LONG, *options)
    has_a_place = form in ("jsonl", "html")
    assert (ran.out.count("left out"), ran.err.count("left out")) == (has_a_place, not has_a_place)


def test_the_warnings_of_a_stored_line_are_not_dropped(drts, tiny):
    options = ("--limit", "tokens=8", "--skip-long", "--model", tiny.archive)
    stored = drts("parse", "--text", LONG, *options).out
    for call in (("convert", "-", "--to", "events-csv"), ("show", "-")):
        assert "item 1, sentence 2: left out" in drts(*call, stdin=stored).err


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_leaves_the_new_rows_or_the_old_table(name, tiny, write):
    table, number = write("events.csv", "old"), getattr(signal, name)
    command = [sys.executable, "-m", "drts_allennlp", "parse", "-", "--lines", "--batch-size", "1"]
    command += [
        "--model",
        tiny.archive,
        "--limit",
        "tokens=9",
        "--format",
        "events-csv",
        "-o",
        table,
    ]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    default = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)  # `nohup` would ignore it.
    with subprocess.Popen(command, preexec_fn=default, **pipes) as process:
        print("Max fell.", "word " * 10, sep="\n", file=process.stdin, flush=True)
        next(line for line in process.stderr if "tokens" in line)  # The first has its rows by now.
        process.send_signal(number)
        process.wait()
    if name == "SIGKILL":
        assert table.read_text() == "old"
    else:
        rows = list(csv.DictReader(table.read_text().splitlines()))
        assert (process.returncode, {row["text"] for row in rows}) == (128 + number, {"Max fell."})


def test_resuming_takes_over_edited_columns(drts, tiny, write, tmp_path):
    resumed, fresh = tmp_path / "resumed.jsonl", tmp_path / "fresh.jsonl"
    call = ("parse", tmp_path / "a.csv", "--column", "report", "--model", tiny.archive, "-o")
    write("a.csv", "report,ward,pay,score\nMax fell.,East,9,1\n")
    drts(*call, resumed)
    write("a.csv", "report,ward,score,seen\nMax fell.,West,2,yes\nAnn sang.,North,3,no\n")
    assert drts(*call, resumed, "--resume").status == drts(*call, fresh).status == 0
    assert resumed.read_text() == fresh.read_text()
