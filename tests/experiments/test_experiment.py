import json
import re
import subprocess
from types import SimpleNamespace

import pytest
from allennlp.commands import parse_args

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
    others = (r.document().sentences for r in read_records(f"{RELEASE}[train][1:]"))
    own = {word for s in held["sentences"] for word in s} - {
        w for d in others for s in d for w in s
    }
    learnt = (tmp_path / "deep/run/vocabulary/tokens.txt").read_text().split()
    assert own
    assert own.isdisjoint(learnt)
