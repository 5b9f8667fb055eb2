import hashlib
import json
import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.places import FIXTURES, RELEASE, SENTENCES

RAIN = "DRS( rain( E1 ) )"


@pytest.mark.parametrize("to", ["trees", "jsonl", "documents", "clauses"])
@pytest.mark.parametrize("source", [RELEASE, SENTENCES, FIXTURES / "gmb-2.2.0"])
def test_converting_loses_no_clause(to, source, drts):
    converted = drts("convert", source, "--to", to)
    assert converted.status == 0
    back = "clauses" if to == "clauses" else "trees"
    again = drts("convert", "-", "--to", back, stdin=converted.out).out.splitlines()
    direct = drts("convert", source, "--to", back).out.splitlines()
    assert [row for row in again if "%%%" not in row] == [row for row in direct if "%%%" not in row]


def test_documents_are_cut_into_sentences(drts):
    cut = drts("convert", f"{RELEASE}[dev]", "--to", "sentences").out.split("\n\n")
    assert [record.split("\n")[0] for record in cut] == [
        "John reached the bridge .",
        "He fell .",
        "",
    ]


def test_a_graph_is_written_as_arcs(drts):
    arcs = drts("convert", "-", "--to", "drg", stdin=RAIN).out.splitlines()
    assert arcs == ["%%% 1", "b0 ref e1", "b0 rain c0", "c0 arg1 e1", ""]


def test_a_bad_item_is_skipped_and_counted_unless_strict(drts):
    trees = f"{RAIN}\nDRS( )\n{RAIN}\n"
    lenient = drts("convert", "-", "--to", "trees", stdin=trees)
    assert (lenient.status, lenient.out.count(RAIN)) == (1, 2)
    assert "<stdin>:2: " in lenient.err
    assert "1 of 3 item(s) skipped" in lenient.err
    assert drts("convert", "-", "--to", "trees", "--strict", stdin=trees).out.count(RAIN) == 1


def test_validate_names_every_violation(drts):
    assert drts("validate", RELEASE).status == 0
    ran = drts("validate", "-", stdin=f"{RAIN}\n\nDRS( IMP( DRS( ) ) )")
    assert ran.status == 1
    assert [line for line in ran.out.splitlines() if line.startswith("<stdin>:3: ")] == [
        "<stdin>:3: IMP needs two boxes, found one",
        "<stdin>:3: a DRS needs at least one atom or scope",
    ]


def test_stats(drts):
    train = json.loads(drts("stats", RELEASE, "--json").out)["train"]
    assert (train["documents"], train["sentences"], train["words"]) == (4, 8, 41)
    assert "10.2" in drts("stats", RELEASE).out


def test_show(drts):
    assert drts("show", SENTENCES).out.startswith("Max fell .\n┌")


def test_init_copies_and_overwrites_nothing(drts, tmp_path):
    assert drts("init", tmp_path).status == 0
    assert (tmp_path / "fixtures/sentences.txt").read_text() == SENTENCES.read_text()
    assert (tmp_path / "training_config/lib/parser.libsonnet").exists()
    assert drts("init", tmp_path).status == 1


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["validate", "nowhere"], 1, "nowhere: no such file"),
        (["show", "-"], 1, "holds nothing"),
        (["convert", SENTENCES, "--to", "xml"], 2, "'xml' is not one of"),
        (["show", SENTENCES, "--limit", "width=3"], 2, "no limit 'width'"),
        (["show", SENTENCES, "--limit", "tokens=3"], 1, "limit of 3 tokens"),
        (["model-path", "gmb"], 2, "is none of"),
        (["download", "9.9"], 2, "needs --sha256"),
        (["parse"], 2, "either FILE or --text"),
    ],
)
def test_mistakes(arguments, status, cause, drts):
    ran = drts(*arguments)
    assert ran.status == status
    assert cause in ran.err


def test_only_parsing_imports_torch():
    commands = [["score", *[str(SENTENCES)] * 2], ["convert", str(RELEASE), "--to", "drg"]]
    code = (
        "import sys; from drts_allennlp.commands import app\n"
        f"for command in {commands}: app(command, standalone_mode=False)\n"
        "sys.exit(len({'torch', 'allennlp', 'spacy'} & set(sys.modules)))"
    )
    assert b"100.00" in subprocess.check_output([sys.executable, "-c", code])


def test_a_download_is_checked_and_kept(drts, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    shutil.make_archive(tmp_path / "gmb-1.0.0", "zip", RELEASE)
    checksum = hashlib.sha256((tmp_path / "gmb-1.0.0.zip").read_bytes()).hexdigest()
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        options = ["--url", f"http://127.0.0.1:{server.server_port}", "--folder", tmp_path / "kept"]
        try:
            assert "404" in drts("download", "2.2.0", *options).err
            refused = drts("download", "1.0.0", *options)
            assert (refused.status, list(tmp_path.glob("kept/*"))) == (1, [])
            assert "SHA256" in refused.err
            fetched = drts("download", "1.0.0", *options, "--sha256", checksum)
            assert "100%" in fetched.err
            (tmp_path / "gmb-1.0.0.zip").unlink()
            assert drts("download", "1.0.0", *options, "--sha256", checksum).out == fetched.out
        finally:
            server.shutdown()
    assert drts("validate", fetched.out.strip()).status == 0
