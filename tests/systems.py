"""The configs, at the size of the fixtures."""

import json
import sys

import _jsonnet
import pytest
import torch
from allennlp.common import Params
from allennlp.data import Batch, DatasetReader, Vocabulary
from allennlp.models import Model

from drts_allennlp import Parser, plugin
from tests.places import RELEASE, ROOT, SENTENCES

SENTENCE_SYSTEMS = ["seq2seq", "liu2018", "sentence"]
DOCUMENT_SYSTEMS = ["docsent", "doctree", "shallow", "deep", "deepfeat", "deepcopy"]
TWO_DIALECTS = ["anchored-document", "gmb-document"]
SYSTEMS = [*SENTENCE_SYSTEMS, *DOCUMENT_SYSTEMS, "deepcopy-presuppositions", *TWO_DIALECTS]


def config(name, changes="{}"):
    folder = ROOT / "training_config"
    parts = [f"(import '{folder}/{file}')" for file in (f"{name}.jsonnet", "lib/tiny.libsonnet")]
    source = " + ".join([*parts, f"{{ release:: '{RELEASE}' }}", changes])
    settings = json.loads(_jsonnet.evaluate_snippet(name, source))
    settings.pop("validation_data_path", None)
    if settings["dataset_reader"]["type"] == "drts_trees":
        settings["train_data_path"] = str(SENTENCES)
    elif settings["dataset_reader"]["type"] == "drts_dialects":
        settings["train_data_path"] = {
            "sentences": str(SENTENCES),
            "documents": f"{RELEASE}[train]",
        }
    return settings


def untrained(name, seed=0, **model):
    """A parser with large random weights."""
    settings = config(name)
    reader = DatasetReader.from_params(Params(settings["dataset_reader"]).duplicate())
    vocab = Vocabulary.from_instances(reader.read(settings["train_data_path"]))
    network = Model.from_params(Params(settings["model"] | model), vocab=vocab).eval()
    torch.manual_seed(seed)
    for weight in network.parameters():
        torch.nn.init.normal_(weight, std=0.5)
    speaker = Params(settings.get("validation_dataset_reader", settings["dataset_reader"]))
    return Parser(plugin.predictors.DrtsPredictor(network, DatasetReader.from_params(speaker)))


def batch_of(parser, inputs):
    """What the model is given for these texts, or for the corpus at this path."""
    reader = parser.predictor._dataset_reader
    is_list = isinstance(inputs, list)
    batch = Batch(list(map(reader.text_to_instance, inputs) if is_list else reader.read(inputs)))
    batch.index_instances(parser.predictor._model.vocab)
    return batch.as_tensor_dict()["document"]


def training_loss(parser, inputs):
    """Without dropout."""
    return parser.predictor._model.training_loss(batch_of(parser, inputs))


modern = pytest.mark.skipif(sys.version_info < (3, 11), reason="AllenNLP's own pins lack this")
