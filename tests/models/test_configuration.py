"""What a config names is used, or a warning says that it is not."""

from collections import Counter, defaultdict

import pytest
import torch
from allennlp.common import Params
from allennlp.training.optimizers import Optimizer

from drts_allennlp import validate
from drts_allennlp.dataset_readers import document_field
from drts_allennlp.modules.passages import Passage
from tests.places import SENTENCES
from tests.systems import SYSTEMS, batch_of, training_loss, untrained

PARTS = {"attention": "dot", "alignment": "copy", "copy": "none", "sentence_encoder": "deep"}


@pytest.mark.parametrize("key", PARTS)
def test_a_part_that_the_anchored_stages_ignore_is_named(key, caplog):
    untrained("anchored-document", **{key: {"type": PARTS[key]}})
    warnings = [record.getMessage() for record in caplog.records if record.levelname == "WARNING"]
    assert warnings == [f"`model.{key}` is ignored: none of the model's stages uses it"]


def test_the_baseline_that_cannot_copy_says_so(caplog):
    untrained("seq2seq", copy={"type": "lemma"})
    assert "`model.copy` is ignored" in caplog.text


@pytest.mark.parametrize("name", SYSTEMS)
def test_no_shipped_config_names_an_ignored_part(name, caplog):
    untrained(name)
    assert "is ignored" not in caplog.text


ENCODERS = [
    {"type": "pass_through", "input_dim": 15},
    {"type": "gru", "input_size": 8, "hidden_size": 9},
    {"type": "pytorch_transformer", "input_dim": 8, "num_layers": 1, "num_attention_heads": 2},
]


@pytest.mark.parametrize("encoder", ENCODERS, ids=lambda encoder: encoder["type"])
@pytest.mark.parametrize("name", ["deepcopy", "anchored-document", "gmb-document"])
def test_any_encoder_serves(name, encoder):
    parser = untrained(name, word_encoder=dict(encoder))
    assert validate(parser("Max fell. Ann sang.").tree) == []
    assert training_loss(parser, SENTENCES).isfinite()


def test_without_two_directions_a_sentence_is_the_mean_of_its_states():
    parser = untrained("shallow", word_encoder=dict(ENCODERS[0]))
    batch = batch_of(parser, ["Max fell. Ann sang a song."])
    (document,) = batch["documents"]
    passage = Passage(0, document.sentences, document.lemmas)
    encoding = parser.predictor._model.encoder(batch["tokens"], [passage])
    words = encoding.words.states[0]
    expected = torch.stack([words[1:5].mean(0), words[5:].mean(0)])
    torch.testing.assert_close(encoding.sentences.states[0], expected)
    torch.testing.assert_close(encoding.summary[0, 0], words[1:].mean(0))


def test_adam_honours_parameter_groups():
    weights = {name: torch.nn.Parameter(torch.ones(1)) for name in ("slow", "fast")}
    settings = {"type": "drts_adam", "lr": 0.5, "parameter_groups": [[["slow"], {"lr": 0.125}]]}
    optimizer = Optimizer.from_params(Params(settings), model_parameters=list(weights.items()))
    sum(weights.values()).sum().backward()
    optimizer.step()
    assert [weight.item() for weight in weights.values()] == pytest.approx([0.875, 0.5])


def test_a_tree_is_anchored_once(monkeypatch):
    anchored, anchor = [], document_field.anchor
    monkeypatch.setattr(document_field, "anchor", lambda *a: anchored.append(a) or anchor(*a))
    predictor = untrained("sentence").predictor
    anchored.clear()
    instance = next(iter(predictor._dataset_reader.read(SENTENCES)))
    instance.count_vocab_items(defaultdict(Counter))
    instance.index_fields(predictor._model.vocab)
    assert len(anchored) == 1
