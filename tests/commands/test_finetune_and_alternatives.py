"""Fine-tuning, the next best trees, and the lists of mistakes."""

import json
import shutil
import tarfile

import pytest
from allennlp.commands.train import train_model_from_file

from drts_allennlp import Parse, Parser, read_tree, validate
from drts_allennlp.models.prediction import Calibration
from drts_allennlp.pretrained import model_path
from drts_allennlp.pretrained.reproduction import is_reproduced
from tests.places import ROOT, SENTENCES

NAMES = ["Ann", "Bob", "Carl", "Dora", "Emil", "Fay", "Gus", "Hal"]
ANCHORED = ROOT / "tests/released/version-1/anchored.tar.gz"


@pytest.mark.parametrize(("name", "key"), [("gmb-document", "tree"), ("pmb-en", "sbn")])
def test_corrected_lines_teach_a_new_label(name, key, drts, write, tmp_path):
    base = shutil.copy(model_path(name), tmp_path / "base.tar.gz")
    lines = [
        parse.to_json() for parse in Parser.load(name).pipe(f"{n} painted a fence." for n in NAMES)
    ]
    corrected = "".join(
        json.dumps(line | {key: line[key].replace("Agent", "Painter")}) + "\n" for line in lines
    )
    target, log = tmp_path / "mine.tar.gz", tmp_path / "log"
    options = (
        "--model",
        base,
        "--output",
        target,
        "--log-dir",
        log,
        "--epochs",
        15,
        "--learning-rate",
        0.001,
    )
    result = drts("finetune", write("lines.jsonl", corrected), *options)
    assert (result.status, "new label(s): Painter" in result.err) == (0, True)
    assert any(log.glob("log/train/events.out.tfevents.*"))

    base.unlink()
    with tarfile.open(target) as archive:
        assert str(tmp_path) not in archive.extractfile("config.json").read().decode()
    assert "Painter(" in str(Parser.load(target)("Ida painted a wall.").tree)


def test_a_label_that_cannot_be_learnt_and_a_line_without_a_tree_are_named(drts, write, tmp_path):
    line = {"text": "Max fell.", "gold": "DRS( max( X1 ) fall( E1 ) Faller( E1 X1 ) )"}
    options = ("--model", ANCHORED, "--output", tmp_path / "mine.tar.gz", "--epochs", 1)
    assert "Faller" in drts("finetune", write("a.jsonl", json.dumps(line)), *options).err
    result = drts("finetune", write("b.jsonl", '{"text": "Max fell."}'), *options)
    assert (result.status, "b.jsonl:1: the line has no `gold`" in result.err) == (1, True)


def test_a_config_of_several_corpora_takes_one_path(tmp_path):
    paths = dict.fromkeys(["train_data_path", "validation_data_path"], str(SENTENCES))
    overrides = paths | {"trainer.num_epochs": 1}
    train_model_from_file("training_config/gmb-document.jsonnet", tmp_path, overrides)
    assert "validation_exact_f1" in json.loads((tmp_path / "metrics.json").read_text())


@pytest.mark.parametrize(
    "name", ["gmb-document", "pmb-en", ANCHORED], ids=["slots", "sbn", "steps"]
)
def test_alternatives_differ_and_start_with_the_parse(name, drts):
    text = "The clerk saw a man with a lamp. He left."
    (line,) = drts("parse", "--text", text, "--model", name, "--n-best", 4).lines
    trees, confidences = (
        [entry[key] for entry in line["alternatives"]] for key in ("tree", "confidence")
    )
    assert (len(set(trees)), trees[0], confidences[0]) == (4, line["tree"], line["confidence"])
    assert confidences == sorted(confidences, reverse=True)
    assert not any(validate(read_tree(tree)) for tree in trees)
    assert Parse.from_json(line).to_json()["alternatives"] == line["alternatives"]


def test_a_calibration_keeps_the_order_and_the_ends():
    assert [round(Calibration(0.5, 1.0)(raw), 2) for raw in (0, 0.2, 0.5, 1)] == [0, 0.58, 0.73, 1]


@pytest.mark.parametrize(("slope", "ends"), [(5000.0, [0, 1]), (-5000.0, [1, 0])])
def test_a_calibration_of_any_steepness_gives_a_confidence(slope, ends):
    assert [Calibration(slope, 900.0)(raw) for raw in (0.01, 0.99)] == ends


def test_the_commonest_mistakes_are_listed(drts, write):
    ours = write("a.trees", "DRS( cat( X1 ) nap( E1 ) Theme( E1 X1 ) red( S1 ) )\n" * 2)
    gold = write("b.trees", "DRS( cat( X1 ) nap( E1 ) Agent( E1 X1 ) In( E1 T1 ) )\n" * 2)
    assert json.loads(drts("score", ours, gold, "--json").out)["mistakes"] == {
        "missed": [{"label": "In", "count": 2}],
        "invented": [{"label": "red", "count": 2}],
        "misplaced": [],
        "confused": [{"gold": "Agent", "predicted": "Theme", "count": 2}],
    }
    assert "Theme for Agent" in drts("score", ours, gold).out


@pytest.mark.parametrize(("name", "key"), [("gmb-document", "tree"), ("pmb-en", "sbn")])
def test_a_replaced_concept_is_learnt_for_its_word_alone(name, key, drts, write, tmp_path):
    line = Parser.load(name)("The clerk purchased a lamp.").to_json()
    corrected = line | {key: line[key].replace("purchase", "buy")}
    ran = drts("finetune", write("a.jsonl", json.dumps(corrected)), "-o", tmp_path / "a.tar.gz")
    assert "now reproduces 1 of 1 correction(s)" in ran.err
    parse = Parser.load(tmp_path / "a.tar.gz")("Ann purchased a desk and kicked a ball.")
    assert [row["predicate"] for row in parse.events()] == ["buy", "kick"]


def test_a_correction_is_reproduced_only_with_all_its_changes():
    before, gold, half = (
        read_tree(f"DRS( {verb}( E1 ) {role}( E1 X1 ) door( X1 ) )")
        for verb, role in (("close", "Agent"), ("shut", "Theme"), ("shut", "Agent"))
    )
    assert [is_reproduced(gold, before, after) for after in (gold, half)] == [True, False]
    assert is_reproduced(before, before, gold) is None
