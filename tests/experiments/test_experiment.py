import json
import re
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from allennlp.commands import parse_args
from allennlp.models.archival import load_archive

from drts_allennlp import plugin  # noqa: F401
from drts_allennlp.corpora import read_records
from tests.places import RELEASE


@pytest.fixture
def calls(monkeypatch):
    """Runs `allennlp` in this process, which spares thirty start-ups. One call may be failed."""
    seen = SimpleNamespace(commands=[], failing=None)
    real = subprocess.run

    def run(command, **options):
        if "allennlp" not in command:
            return real(command, **options)
        if len(seen.commands) == seen.failing:
            return SimpleNamespace(returncode=1)
        seen.commands.append(list(map(str, command[3:])))
        monkeypatch.setattr("sys.argv", ["allennlp", *seen.commands[-1]])
        _, arguments = parse_args()
        arguments.func(arguments)
        return SimpleNamespace(returncode=0)

    monkeypatch.setattr(subprocess, "run", run)
    return seen


def words(corpus):
    return {w for record in read_records(corpus) for s in record.document().sentences for w in s}


@pytest.mark.slow
def test_an_interrupted_experiment_goes_on_and_writes_every_table(calls, drts, tmp_path):
    command = ("experiment", tmp_path, "--release", RELEASE, "--size", "tiny", "--epochs")
    calls.failing = 3
    stopped = drts(*command, 1)
    assert stopped.status == 1
    assert "Liu et al. (2018) failed in parsing" in stopped.err

    calls.failing = None
    assert drts(*command, 1).status == 0
    trained = [arguments[1] for arguments in calls.commands if arguments[0] == "train"]
    assert len(trained) == len(set(trained)) == 10
    results = (tmp_path / "results.md").read_text()
    assert all(f"## Table {number}" in results for number in (2, 3, 4, 5))
    assert results.count("| DeepCopy |") == 2
    assert (tmp_path / "figure6.png").read_bytes().startswith(b"\x89PNG")

    assert "other data or settings" in drts(*command, 2).err


def test_with_patience_a_system_trains_until_held_back_data_gains_nothing(calls, drts, tmp_path):
    options = ("--size", "tiny", "--patience", 2, "--system", "deep", "--system", "shallow")
    result = drts("experiment", tmp_path, "--release", RELEASE, *options)
    assert result.status == 0
    epochs, best = re.search(r"\| Deep \| (\d+) \| (\d+) \| yes \|", result.out).groups()
    assert int(epochs) == int(best) + 2
    assert "| Deep sentence vectors |" in result.out
    assert "DeepCopy" not in result.out
    assert (tmp_path / "learning-curves.png").read_bytes().startswith(b"\x89PNG")

    held = json.loads((tmp_path / "held-back-documents.jsonl").read_text())
    held_only = {word for s in held["sentences"] for word in s} - words(f"{RELEASE}[train][1:]")
    learnt = (tmp_path / "deep/run/vocabulary/tokens.txt").read_text().split()
    assert held_only
    assert held_only.isdisjoint(learnt)


def test_no_system_learns_a_sentence_that_it_is_scored_on(calls, drts, tmp_path):
    release, folder = shutil.copytree(RELEASE, tmp_path / "release"), tmp_path / "runs"
    shutil.copytree(release / "data/p10/d0005", release / "data/p21/d0005")
    options = ("--size", "tiny", "--epochs", 1, "--system", "deep")
    assert drts("experiment", folder, "--release", release, *options).status == 0
    only_scored = words(f"{RELEASE}[dev]") - words(f"{RELEASE}[train]")
    assert only_scored
    assert only_scored.isdisjoint((folder / "deep/run/vocabulary/tokens.txt").read_text().split())


def test_a_stored_outcome_stands_for_its_run(calls, drts, tmp_path):
    options = ("--release", RELEASE, "--size", "tiny", "--epochs", 1, "--system", "deepcopy")
    first = drts("experiment", tmp_path / "here", *options)
    (tmp_path / "there/deepcopy").mkdir(parents=True)
    shutil.copy(tmp_path / "here/deepcopy/outcome.json", tmp_path / "there/deepcopy")
    calls.commands.clear()
    again = drts("experiment", tmp_path / "there", *options)
    assert "| DeepCopy |" in again.out
    assert first.out.endswith(again.out)
    assert not calls.commands


@pytest.mark.parametrize("header", ["", "2 3\r\n"])
def test_a_system_gets_the_vectors_even_of_words_that_it_never_saw(header, calls, drts, write):
    vectors = write("vectors.txt", f"{header}the 1 0 0\r\nquokka 0.5 -2 4e-1\r\n")
    folder = Path(vectors).with_name("runs")
    options = ("--size", "tiny", "--epochs", 1, "--system", "deep", "--vectors", vectors)
    assert drts("experiment", folder, "--release", RELEASE, *options).status == 0
    model = load_archive(folder / "deep/run/model.tar.gz").model
    (weight,) = (tensor for name, tensor in model.named_parameters() if "pretrained.weight" in name)
    row = model.vocab.get_token_to_index_vocabulary("pretrained")["quokka"]
    assert weight[row].tolist() == pytest.approx([0.5, -2, 0.4])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n", "vectors.txt: there are no word vectors"),
        ("Max fell.\nIt hurt.\n", "vectors.txt:2: this is not a word and the numbers"),
        ("the,1,0\n", "vectors.txt:1: this is not a word and the numbers"),
    ],
)
def test_a_file_that_has_no_vectors_is_refused_before_training(
    content, message, calls, drts, write, tmp_path
):
    vectors = write("vectors.txt", content)
    result = drts("experiment", tmp_path / "runs", "--release", RELEASE, "--vectors", vectors)
    assert message in result.err
    assert not calls.commands
