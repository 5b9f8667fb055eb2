import json
import subprocess
import sys

import pytest
from allennlp.predictors import Predictor

from drts_allennlp import Document, DrtsError, Parse, Parser
from tests.systems import modern

FELL = "DRS( max( X1 ) fall( E1 ) THEME( E1 X1 ) )"


@pytest.fixture(scope="module")
def predictor(tiny):
    return Predictor.from_path(tiny.archive)


def test_the_output_line(predictor):
    line = predictor.predict_json({"text": "Max fell.", "gold": FELL, "source": ["a"]})
    assert line.pop("score")["exact"]["f1"] == 1
    assert 0.5 < line.pop("confidence") <= 1
    fell = {"sentence": 0, "tokens": [1, 2], "characters": [4, 8], "words": "fell"}
    assert line.pop("clause_spans")[1:] == [fell, fell]
    assert line.pop("parsed_with").keys() == {"model", "fingerprint", "settings"}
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
        "chains": [],
    }


def test_output_can_be_fed_back(predictor):
    line = predictor.predict("Max fell.")
    again = predictor.predict_json(line | {"tree": "(", "score": {"exact": {}}, "error": "mine"})
    assert again == line | {"input_error": "mine"}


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


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (Document((("a", "b"),), (("a",),)), "2 token.* but 1 lemma"),
        (Document((("a",) * 401,)), "limit of 400 tokens"),
        (Document(((),)), "none empty"),
        ("a" * 1_000_001, "limit of 1,000,000 characters"),
        ("\ud800", "Unicode"),
    ],
    ids=range(5),
)
def test_the_parser_holds_a_caller_to_the_rules_of_a_file(tiny, document, cause):
    with pytest.raises(DrtsError, match=cause):
        Parser.load(tiny.archive)(document)


def test_a_parse_survives_json(tiny):
    parse = Parser.load(tiny.archive)("Max  fell.\r\nEvery owl hunts.")
    again = Parse.from_json(json.loads(json.dumps(parse.to_json())))
    assert (again, again.to_json()) == (parse, parse.to_json())


@pytest.mark.parametrize("device", ["cuda:99", "99", "tpu"])
def test_a_missing_device_is_named(tiny, device):
    with pytest.raises(DrtsError, match=device):
        Parser.load(tiny.archive, device=device)


QUIET = """
import gc, logging, random, sys, threading
import numpy, torch

def state():
    root = logging.getLogger()
    return (
        root.level, root.handlers[:], logging.getLoggerClass(), gc.isenabled(),
        torch.get_num_threads(), threading.active_count(), torch.is_grad_enabled(),
        random.getstate(), numpy.random.get_state()[1].tolist(), torch.get_rng_state().tolist(),
    )

before = state()
from drts_allennlp import Parser
parses = Parser.load(sys.argv[1]).pipe(["Max fell.", "Zebras trotted."], 1)
next(parses)
assert state() == before
list(parses)
assert state() == before
assert not {"sklearn", "nltk"} & set(sys.modules)
"""


@modern
def test_the_caller_is_left_alone(tiny):
    result = subprocess.run([sys.executable, "-c", QUIET, tiny.archive], capture_output=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")
