"""A test for each repair. Those of `predict` and of plugin discovery are the predictor's."""

import subprocess
import sys

import numpy
import pytest
import torch
from allennlp.common import Params, cached_transformers
from allennlp.training.learning_rate_schedulers import LearningRateScheduler
from allennlp.training.optimizers import Optimizer


def python(code, folder):
    return subprocess.check_output([sys.executable, "-c", code], cwd=folder, text=True).strip()


def test_starting_python_imports_only_the_hook(tmp_path):
    code = (
        "import sys; print(*(m for m in sys.modules if m.startswith(('drts', 'allen', 'torch'))))"
    )
    assert python(code, tmp_path) == "drts_allennlp_compat"


def test_an_archive_loads_with_no_import_of_ours(tiny, tmp_path):
    code = f"from allennlp import models; print(models.load_archive({str(tiny.archive)!r}).model)"
    assert python(code, tmp_path).startswith("DrtsParser")


def test_no_stand_in_for_torchvision_stays_behind():
    from allennlp.modules.vision import grid_embedder, region_detector  # noqa: F401

    assert "torchvision" not in sys.modules or sys.modules["torchvision"].__spec__


def optimizer(kind):
    weight = torch.nn.Parameter(torch.ones(1))
    weight.grad = torch.ones(1)
    return Optimizer.from_params(
        Params({"type": kind, "lr": 0.5}), model_parameters=[("w", weight)]
    )


@pytest.mark.parametrize("kind", ["huggingface_adamw", "drts_adam"])
def test_adamw_steps(kind):
    from drts_allennlp import plugin  # noqa: F401

    adam = optimizer(kind)
    adam.step()
    assert adam.param_groups[0]["params"][0].item() == pytest.approx(0.5, abs=1e-4)


def test_the_rate_falls_on_a_plateau():
    sgd, params = optimizer("sgd"), Params({"type": "reduce_on_plateau", "patience": 0})
    scheduler = LearningRateScheduler.from_params(params, optimizer=sgd)
    scheduler.step(1.0)
    scheduler.step(1.0)
    assert sgd.param_groups[0]["lr"] == pytest.approx(0.05)


def test_a_trainers_state_loads(tmp_path):
    import allennlp.training.checkpointer  # noqa: F401

    torch.save({"best": numpy.float64(0.5)}, tmp_path / "state")
    assert torch.load(tmp_path / "state") == {"best": 0.5}


def test_a_tokenizer_loads(write):
    write("bert/config.json", '{"model_type": "bert"}')
    folder = write("bert/vocab.txt", "[UNK]\nowl\n").parent
    tokenizer = cached_transformers.get_tokenizer(str(folder), add_special_tokens=False)
    assert tokenizer.tokenize("owl") == ["owl"]


def test_adafactor_steps_though_its_library_is_imported_late():
    from allennlp.training.optimizers import HuggingfaceAdafactor

    weight = torch.nn.Parameter(torch.ones(2))
    optimizer = HuggingfaceAdafactor([("weight", weight)])
    weight.sum().backward()
    optimizer.step()
    assert weight.max() < 1


@pytest.mark.skipif(sys.version_info < (3, 11), reason="AllenNLP's own pins import them")
def test_parsing_imports_no_library_that_it_does_not_use():
    program = "import sys, drts_allennlp as d; d.Parser.load()('Hi'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"transformers", "scipy.optimize", "sklearn", "nltk"}.isdisjoint(modules)


def test_postponed_imports_work_when_they_are_used():
    from allennlp.modules.transformer.activation_layer import ActivationLayer
    from allennlp.training.metrics import Auc, SpearmanCorrelation

    auc, spearman = Auc(), SpearmanCorrelation()
    for metric in (auc, spearman):
        metric(torch.tensor([0.1, 0.9]), torch.tensor([0, 1]))
    assert [auc.get_metric(), spearman.get_metric()] == pytest.approx([1, 1])
    assert ActivationLayer(2, 3, "relu")(torch.ones(1, 2)).min() >= 0
