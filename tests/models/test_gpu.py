"""Training and parsing on a GPU. These tests skip on a machine without one."""

import json

import _jsonnet
import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params

from drts_allennlp import Parser, validate
from drts_allennlp.parser import PRECISIONS
from tests.places import ROOT
from tests.systems import SYSTEMS, config

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")

TEXTS = ["Max fell. John might push him.", "No driver who saw 40 lights stopped.", ")"]
MODES = {
    "float32": "trainer+: { cuda_device: 0 }",
    "amp": "trainer+: { cuda_device: 0, use_amp: true }",
    "bfloat16": "trainer+: { cuda_device: 0 }, bfloat16:: true",
}


def train_on_the_gpu(settings, folder):
    """Checks that six epochs lower the loss."""
    train_model(Params(settings), folder)
    first, last = (json.loads((folder / f"metrics_epoch_{n}.json").read_text()) for n in (0, 5))
    assert last["training_loss"] < first["training_loss"]


def check_parsing(model, **options):
    on_cpu = [parse.tree for parse in Parser.load(model, **options).pipe(TEXTS)]
    for precision in PRECISIONS:
        parser = Parser.load(model, device="cuda", precision=precision, **options)
        trees = [parse.tree for parse in parser.pipe(TEXTS)]
        assert not any(map(validate, trees))
        assert trees == on_cpu or precision != "float32"


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("name", SYSTEMS)
def test_a_system_trains_and_parses(name, mode, tmp_path):
    train_on_the_gpu(config(name, f"{{ epochs:: 6, {MODES[mode]} }}"), tmp_path)
    check_parsing(tmp_path / "model.tar.gz")


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("name", ["pmb-tiny", "syntax-tiny", "coreference-tiny"])
def test_the_other_networks_train(name, mode, tmp_path):
    source = f"(import '{ROOT}/training_config/{name}.jsonnet') + {{ epochs:: 6, {MODES[mode]} }}"
    train_on_the_gpu(json.loads(_jsonnet.evaluate_snippet(name, source)), tmp_path)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("kind", ["drts_frozen_transformer", "drts_adapted_transformer"])
def test_a_parser_over_a_transformer_trains_and_parses(kind, mode, encoder, tmp_path):
    embedder = f"transformer:: '{encoder}', transformer_embedder+:: {{ type: '{kind}' }}"
    settings = config("anchored-document-roberta", f"{{ epochs:: 6, {embedder}, {MODES[mode]} }}")
    train_on_the_gpu(settings, tmp_path)
    check_parsing(tmp_path / "model.tar.gz")


@pytest.mark.parametrize("n_best", [0, 3])
@pytest.mark.parametrize("model", ["gmb-document", "gmb-sentence", "pmb-en"])
def test_a_shipped_model_parses_as_on_the_cpu(model, n_best):
    check_parsing(model, n_best=n_best)
