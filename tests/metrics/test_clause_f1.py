import pytest
import torch

from drts_allennlp import TreeError
from drts_allennlp.metrics import ClauseF1

GOLD = "DRS( fall( E1 ) Agent( E1 X1 ) )"
PREDICTED = ["DRS( fall( E1 ) Agent( E2 X1 ) push( E2 ) )", GOLD, "DRS( IMP( ) )"]
EXPECTED = {"precision": 3 / 5, "recall": 3 / 6, "partial_f1": 18 / 27, "ill_formed_scoped": 1 / 3}


def test_counts_are_summed_before_they_are_divided():
    metric = ClauseF1()
    for tree in PREDICTED:
        metric([tree], [GOLD])
    assert EXPECTED.items() <= metric.get_metric(reset=True).items()
    assert metric.get_metric()["exact_f1"] == 0


def test_gold_must_be_a_tree():
    with pytest.raises(TreeError):
        ClauseF1()([GOLD], ["DRS("])


def work(rank, store):
    torch.distributed.init_process_group("gloo", f"file://{store}", rank=rank, world_size=2)
    metric = ClauseF1()
    for tree in PREDICTED[rank::2]:  # The workers see different numbers of batches.
        metric([tree], [GOLD])
    assert EXPECTED.items() <= metric.get_metric().items()
    assert EXPECTED.items() <= metric.get_metric().items()
    torch.distributed.destroy_process_group()


def test_two_workers_each_get_the_figures_of_all(tmp_path, monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    torch.multiprocessing.spawn(work, (tmp_path / "store",), nprocs=2)
