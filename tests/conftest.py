import io
import json
import os
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from tests.places import ROOT

os.environ["OMP_NUM_THREADS"] = "1"
settings.register_profile(
    "quick", derandomize=True, max_examples=60, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "data" in item.fixturenames:
            item.add_marker("data")


@pytest.fixture(autouse=True, scope="session")
def _in_the_checkout(tmp_path_factory):
    os.chdir(ROOT)
    cache = tmp_path_factory.mktemp("cache")
    with mock.patch("platformdirs.user_cache_path", lambda name: cache / name):
        yield


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("DRTS_DATA"):
        pytest.skip("DRTS_DATA is not set")
    return Path(os.environ["DRTS_DATA"]).absolute()


@pytest.fixture
def drts(capsys, monkeypatch):
    """Runs the command in this process."""
    from drts_allennlp.commands import main

    def run(*arguments, stdin=""):
        capsys.readouterr()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as ended:
            main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        lines = [json.loads(line) for line in out.splitlines() if line.startswith('{"')]
        return SimpleNamespace(status=ended.value.code or 0, out=out, err=err, lines=lines)

    return run


@pytest.fixture
def write(tmp_path):
    def written(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return written


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """The run of `tiny.jsonnet`."""
    from allennlp.commands.train import train_model_from_file

    from drts_allennlp import plugin  # noqa: F401

    folder = tmp_path_factory.mktemp("tiny")
    model = train_model_from_file("training_config/tiny.jsonnet", folder, return_model=True)
    return SimpleNamespace(folder=folder, archive=folder / "model.tar.gz", model=model.eval())
