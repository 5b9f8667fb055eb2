import json
import subprocess
import sys

import pytest
from allennlp.predictors import Predictor

from drts_allennlp import DrtsError, Parser

FELL = "DRS( max( X1 ) fall( E1 ) THEME( E1 X1 ) )"


@pytest.fixture(scope="module")
def predictor(tiny):
    return Predictor.from_path(tiny.archive)


def test_the_output_line(predictor):
    line = predictor.predict_json({"text": "Max fell.", "gold": FELL, "source": ["a"]})
    assert line.pop("score")["exact"]["f1"] == 1
    assert line == {
        "id": 1,
        "text": "Max fell.",
        "gold": FELL,
        "source": ["a"],
        "sentences": [["Max", "fell", "."]],
        "lemmas": [["max", "fall", "."]],
        "tree": FELL,
        "clauses": ["b0 max x1", "b0 fall e1", "b0 THEME e1 x1"],
        "alignments": [0],
    }


def test_output_can_be_fed_back(predictor):
    line = predictor.predict("Max fell.")
    assert predictor.predict_json(line | {"tree": "(", "score": 1, "error": "old"}) == line


def test_allennlp_finds_the_plugin_anywhere_and_goes_on_after_a_bad_line(tiny, write, tmp_path):
    good = b'{"text": "Max fell."}\r\n'
    path = write(
        "in.jsonl", b"\xef\xbb\xbf" + good + b'\n{oops\n{"text": "\xe9"}\n{"id": "x"}\n' + good
    )
    command = [sys.executable, "-m", "allennlp", "predict", tiny.archive, path, "--batch-size", "3"]
    subprocess.run(
        [*command, "--output-file", "out"], cwd=tmp_path, check=True, capture_output=True
    )
    lines = list(map(json.loads, (tmp_path / "out").read_text().splitlines()))
    assert [(line["id"], line.get("tree")) for line in lines] == [
        *((1, FELL), (3, None), (4, None), ("x", None), (6, FELL))
    ]
    assert lines[1]["error"].startswith(f"{path}:3: not JSON")


def test_the_parser_streams_and_raises(tiny):
    parser, texts = Parser.load(tiny.archive), iter(["Max fell."] * 9)
    assert str(next(parser.pipe(texts, batch_size=4)).tree) == FELL
    assert len(list(texts)) == 5
    with pytest.raises(DrtsError, match="empty"):
        parser("")
