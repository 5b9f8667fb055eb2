import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from allennlp.commands.train import train_model_from_file
from allennlp.data.dataset_readers.dataset_reader import DistributedInfo, WorkerInfo

from drts_allennlp import Parser, plugin  # noqa: F401
from drts_allennlp.corpora import sources
from drts_allennlp.dataset_readers.gmb import GmbReader
from tests.places import RELEASE, ROOT, SENTENCES

SHORT = """(import '%s/training_config/tiny.jsonnet') + {
  epochs:: 3, dropout:: 0.2, trainer+: { checkpointer+: { save_every_num_batches: 2 } } }"""


class Killed(BaseException):
    pass


def weights(folder):
    return {name: w.tolist() for name, w in torch.load(folder / "best.th").items()}


def test_a_run_that_is_killed_in_any_write_recovers_to_the_same_weights(write, tmp_path):
    config = write("short.jsonnet", SHORT % ROOT)
    save, link, writes = torch.save, os.link, []

    def train(folder, fatal):
        def saving(state, file):
            writes.append(file)
            if len(writes) == fatal:
                file.write(b"half a checkpoint")
                raise Killed
            save(state, file)

        def linking(*paths):
            writes.append(paths)
            if len(writes) == fatal:
                raise Killed
            link(*paths)

        writes.clear()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(torch, "save", saving)
            patch.setattr(os, "link", linking)
            train_model_from_file(config, folder)

    train(tmp_path / "whole", None)
    assert len(writes) >= 13
    for fatal in range(1, len(writes) + 1):
        with pytest.raises(Killed):
            train(tmp_path / str(fatal), fatal)
        train_model_from_file(config, tmp_path / str(fatal), recover=True)
        assert weights(tmp_path / str(fatal)) == weights(tmp_path / "whole"), fatal


def test_a_recovered_run_goes_on_averaging_its_weights(write, tmp_path):
    averaged = f" + (import '{ROOT}/training_config/lib/averaged.libsonnet')"
    config, run = write("averaged.jsonnet", SHORT % ROOT + averaged), tmp_path / "run"
    overrides = {"trainer.checkpointer.keep_most_recent_by_count": 9, "validation_data_path": None}
    train_model_from_file(config, run, overrides=overrides)
    whole = weights(run)
    for later in run.glob("*_state_e[23]_*"):
        later.unlink()
    train_model_from_file(config, run, overrides=overrides, recover=True)
    assert weights(run) == whole


def test_a_damaged_checkpoint_gives_way_to_the_one_before(write, tmp_path):
    config, run = write("short.jsonnet", SHORT % ROOT), tmp_path / "run"
    train_model_from_file(config, run)
    whole = weights(run)
    (run / "best.th").unlink()
    (run / "model_state_e3_b0.th").write_bytes(b"damaged")
    train_model_from_file(config, run, recover=True)
    assert weights(run) == whole
    assert (run / "damaged_model_state_e3_b0.th").exists()


@pytest.mark.parametrize("path", [SENTENCES, RELEASE, f"{RELEASE}[1:]", f"{RELEASE}[-3:]"])
def test_shards_hold_each_document_once(path):
    def read(process=None, loader=None):
        reader = GmbReader()
        reader._set_distributed_info(process)
        reader._set_worker_info(loader)
        return [str(instance["document"].document.origin) for instance in reader.read(path)]

    shards = [read(DistributedInfo(2, p), WorkerInfo(2, n)) for p in (0, 1) for n in (0, 1)]
    assert sorted(origin for shard in shards for origin in shard) == sorted(read())
    assert max(map(len, shards)) - min(map(len, shards)) <= 1


@pytest.mark.slow
def test_two_processes_learn_together_and_score_all_data(write, tmp_path):
    parts = [
        f"(import '{ROOT}/training_config/{n}')"
        for n in ("tiny.jsonnet", "lib/distributed.libsonnet")
    ]
    config = write("two.jsonnet", " + ".join([*parts, "{ epochs:: 60, batch_size:: 3 }"]))
    command = [sys.executable, "-m", "allennlp", "train", config, "-s", tmp_path / "run"]
    loopback = {"GLOO_SOCKET_IFNAME": "lo"}
    subprocess.run(command, env=os.environ | loopback, check=True, capture_output=True)
    metrics = json.loads((tmp_path / "run/metrics.json").read_text())
    assert "peak_worker_1_memory_MB" in metrics
    lines = Parser.load(tmp_path / "run").lines(sources.read_records(SENTENCES))
    counts = [line["score"]["exact"] for line in lines]
    f1 = 2 * sum(c["matched"] for c in counts) / sum(c["predicted"] + c["gold"] for c in counts)
    assert metrics["best_validation_exact_f1"] == pytest.approx(f1)
    assert f1 > 0.8


def test_a_release_is_converted_once_until_it_changes(tmp_path, monkeypatch):
    release = Path(shutil.copytree(RELEASE, tmp_path / "gmb"))
    conversions, convert = [], sources.read_release
    monkeypatch.setattr(sources, "read_release", lambda *a: conversions.append(a) or convert(*a))

    def read(**options):
        result = GmbReader(cache_directory=tmp_path / "cache", **options).read(release)
        return [repr(instance["document"].document) for instance in result]

    first = read()
    assert (read(), len(conversions)) == (first, 1)
    assert len(read(parts="dev")) == 1
    shutil.rmtree(release / "data/p00")
    assert read() == first[1:]
