import json
from collections import Counter

import _jsonnet
import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import Batch

from drts_allennlp import Document, DrtsError, Parser, score, validate
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.modules.offsets import OFFSET_GROUPS
from drts_allennlp.modules.search import BeamSearch
from drts_allennlp.parser import cpu_precisions
from drts_allennlp.predictors import DrtsPredictor
from drts_allennlp.scoring import Score
from tests.places import RELEASE, ROOT, SENTENCES
from tests.systems import SENTENCE_SYSTEMS, SYSTEMS, TWO_DIALECTS, config, modern, untrained

ANCHORED = ROOT / "tests/released/version-1/anchored.tar.gz"
TEXTS = ["Max fell.", 'DRS( X1 ) " ) said K1 (NOT).', "Ann sang. She fell. It closed.", ")"]


def documents(path):
    return [record.document(GOLD_FIRST) for record in read_records(path)]


def trees(parser, texts, batch_size=32):
    return [parse.tree for parse in parser.pipe(texts, batch_size)]


def f1(parser, gold):
    return sum(map(score, trees(parser, gold), (d.tree for d in gold)), Score()).exact.f1


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("training_config/*.jsonnet")), ids=lambda p: p.stem
)
def test_every_config_evaluates(path):
    kinds = {"pmb": "sbn_parser", "coreference": "drts_coreference", "syntax": "drts_syntax"}
    model = kinds.get(path.stem.partition("-")[0], "drts_parser")
    assert json.loads(_jsonnet.evaluate_file(str(path)))["model"]["type"] == model


@pytest.mark.parametrize("name", SYSTEMS)
def test_a_system_learns_saves_loads_and_predicts(name, tmp_path):
    epochs = 40 if name in TWO_DIALECTS else 100
    changes = f"epochs:: {epochs}, batch_size:: 3, trainer+: {{ checkpointer: null }}"
    params = config(name, f"{{ {changes} }}")
    model = train_model(Params(params), tmp_path, return_model=True)
    loaded = Parser.load(tmp_path / "model.tar.gz")
    gold = documents(SENTENCES if name in SENTENCE_SYSTEMS else f"{RELEASE}[train]")
    # DocTree's flat SDRS has no box of presuppositions and no links, so it cannot pass 0.67.
    least = 0.6 if name == "doctree" else 0.8
    assert f1(loaded, gold) > least
    in_memory = Parser(DrtsPredictor(model, loaded.predictor._dataset_reader))
    assert trees(in_memory, [*gold, *TEXTS]) == trees(loaded, [*gold, *TEXTS], batch_size=1)
    model.search = BeamSearch(3)
    assert trees(in_memory, gold) == trees(in_memory, gold, batch_size=1)
    assert f1(in_memory, gold) > least


@pytest.mark.parametrize("name", ["deepcopy", *TWO_DIALECTS])
@pytest.mark.parametrize("precision", ["bfloat16", pytest.param("float16", marks=modern)])
def test_mixed_precision(name, precision, monkeypatch):
    """A CPU's autocast stands in for a GPU's. Its fused LSTM has no 16 bits."""
    monkeypatch.setattr(torch.backends.mkldnn, "enabled", False)
    parser = untrained(name)
    model, reader = parser.predictor._model, parser.predictor._dataset_reader
    batch = Batch(list(map(reader.text_to_instance, documents(f"{RELEASE}[train]"))))
    batch.index_instances(model.vocab)
    with torch.autocast("cpu", getattr(torch, precision)):
        assert not any(map(validate, trees(parser, TEXTS)))
    with torch.autocast("cpu", getattr(torch, precision)):
        loss = model.train()(**batch.as_tensor_dict())["loss"]
    loss.backward()
    assert loss.isfinite()


@pytest.mark.parametrize("name", ["deepcopy", *TWO_DIALECTS])
@pytest.mark.skipif("bfloat16" not in cpu_precisions(), reason="this processor has no bfloat16")
def test_a_processor_with_bfloat16_parses_in_it(name):
    predictor, seen = untrained(name).predictor, set()
    predictor._model.encoder.projection.register_forward_hook(lambda *a: seen.add(a[-1].dtype))
    assert not any(map(validate, trees(Parser(predictor, "bfloat16"), TEXTS)))
    assert seen == {torch.bfloat16}


def test_every_processor_refuses_float16():
    with pytest.raises(DrtsError, match="float16 needs a GPU"):
        Parser(untrained("deepcopy").predictor, "float16")


@pytest.mark.parametrize("precision", ["bfloat16", "float16"])
def test_another_processor_refuses_16_bits(precision, monkeypatch):
    monkeypatch.setattr("drts_allennlp.parser.cpu_precisions", lambda: ("float32",))
    with pytest.raises(DrtsError, match=f"{precision} needs a GPU"):
        Parser(untrained("deepcopy").predictor, precision)


@pytest.mark.parametrize("name", ["seq2seq", "sentence", "deepfeat", "deepcopy", *TWO_DIALECTS])
@pytest.mark.parametrize("search", ["greedy", "beam"])
def test_any_weights_give_well_formed_trees(name, search):
    for seed in range(2):
        for tree in trees(untrained(name, seed, search={"type": search}), TEXTS):
            assert validate(tree) == []
            assert "@@" not in str(tree)


@pytest.mark.parametrize("name", SYSTEMS)
def test_no_score_depends_on_the_rest_of_the_batch(name):
    predictor = untrained(name).predictor
    model, totals = predictor._model.train(), []
    instances = list(predictor._dataset_reader.read(SENTENCES))
    if name not in (*SENTENCE_SYSTEMS, *TWO_DIALECTS):
        instances += predictor._dataset_reader.read(f"{RELEASE}[train]")
    for module in list(model.modules())[1:]:
        module.eval()

    def recording(teach):
        def taught(*arguments):
            loss, nodes = teach(*arguments)
            totals.append(loss.total.item())
            return loss, nodes

        return taught

    def total(groups):
        totals.clear()
        for group in groups:
            batch = Batch(group)
            batch.index_instances(model.vocab)
            model(**batch.as_tensor_dict())
        return sum(totals)

    for stage in model.decoder:
        stage.teach = recording(stage.teach)
    assert total([instances]) == pytest.approx(total([one] for one in instances), rel=1e-5)


@pytest.mark.parametrize("search", [{"type": "greedy"}, {"type": "beam", "size": 3}])
@pytest.mark.parametrize("trained", [True, False])
def test_decoding_hands_on_the_nodes_that_teaching_would(search, trained):
    """Random weights often reach a tree by other steps than the taught ones."""
    learnt = Parser.load(ANCHORED, overrides={"model.search": search})
    parser, checked = learnt if trained else untrained("anchored-document", search=search), []

    def checking(stage, decode):
        def decoded(encoding, parents, *rest):
            decoded_trees, nodes = decode(encoding, parents, *rest)
            taught = stage.teach(encoding, parents, decoded_trees)[1]
            for row, count in enumerate(len(stage.node_spans(tree)) for tree in decoded_trees):
                torch.testing.assert_close(
                    nodes.states[row, :count], taught.states[row, :count], atol=1e-4, rtol=0
                )
                checked.append(row)
            return decoded_trees, nodes

        return decoded

    for stage in list(parser.predictor._model.decoder)[:2]:
        stage.decode = checking(stage, stage.decode)
    given = documents(SENTENCES)
    list(parser.pipe(given))
    assert len(checked) == 2 * len(given)


@pytest.mark.parametrize("name", ["sentence", *TWO_DIALECTS])
def test_weights_that_are_no_numbers_do_too(name):
    parser = untrained(name)
    for weight in parser.predictor._model.parameters():
        weight.data.fill_(torch.nan)
    assert [validate(tree) for tree in trees(parser, TEXTS)] == [[]] * len(TEXTS)


@pytest.mark.parametrize("name", ["deepcopy", "anchored-document"])
def test_a_beam_of_one_is_greedy(name):
    assert trees(untrained(name, search={"type": "beam", "size": 1}), TEXTS) == trees(
        untrained(name), TEXTS
    )


@pytest.mark.parametrize("name", ["seq2seq", "deepcopy", "anchored-document"])
def test_without_constraints_ill_formed_trees_are_counted(name):
    predictor = untrained(name, search={"type": "greedy", "constrained": False}).predictor
    instances = list(predictor._dataset_reader.read(f"{RELEASE}[all]"))
    predictor._model.forward_on_instances(instances)
    metrics = predictor._model.get_metrics()
    faults = [metrics[f"ill_formed_{fault}"] for fault in ("atomic", "scoped", "drs")]
    assert 0 < max(faults) <= metrics["ill_formed"] <= round(sum(faults), 9)


@pytest.mark.parametrize(
    "stages",
    [
        ("skeleton", "relations", "pointer_variables"),
        ("skeleton", "token_relations", "pointer_variables"),
        ("anchored_skeleton", "token_relations", "variables"),
    ],
)
def test_stages_of_both_designs_combine(stages, tmp_path):
    parts = [{"type": name, "embedding_dim": 32, "hidden_dim": 64} for name in stages]
    params = config("sentence", "{ epochs:: 40, trainer+: { checkpointer: null } }")
    params["model"]["stages"] = parts
    train_model(Params(params), tmp_path)
    assert f1(Parser.load(tmp_path), documents(SENTENCES)) > 0.9


def test_a_token_gives_only_so_many_conditions(monkeypatch):
    monkeypatch.setattr("drts_allennlp.models.document_parser.without_repeats", lambda tree: tree)

    def most(limit):
        parser = untrained("anchored-document")
        stage = parser.predictor._model.decoder[1]
        stage.most_uses = limit
        stage.pointer_bias.worth.bias.data[2 * OFFSET_GROUPS + 1 : 2 * OFFSET_GROUPS + 6] = 1e3
        atoms = [a for box in parser("Ann sang a song.").tree.boxes() for a in box.atoms]
        return max(Counter(atom.tokens for atom in atoms if atom.tokens).values())

    assert most(3) == 3 < most(12)


def test_an_unseen_name_is_copied(tiny):
    parser = Parser.load(tiny.archive)
    # Nine sentences do not teach when to copy a new word, so generating is made dear.
    parser.predictor._model.decoder[1].output.bias.data[1:] -= 1e3
    assert "zbigniew(" in str(parser("Zbigniew").tree)


def test_windows_drop_no_sentence(tiny):
    tree = Parser.load(tiny.archive)("Max fell. " * 30).tree
    assert [atom.relation for atom in tree.atoms] == ["CONTINUATION"] * 29
    assert [scope.boxes[0].sentence for scope in tree.scopes] == list(range(30))


def test_an_archive_needs_no_file_of_vectors(tmp_path, write):
    vectors = write("vectors.txt", "Max 0.25 0.5\nfell 1 2\n")
    changes = f"{{ epochs:: 1, pretrained_file:: '{vectors}', pretrained_dim:: 2 }}"
    train_model(Params(config("sentence", changes)), tmp_path / "run")
    vectors.unlink()
    model = Parser.load(tmp_path / "run/model.tar.gz").predictor._model
    row = model.vocab.get_token_index("Max", "pretrained")
    assert model.encoder.embedder.token_embedder_pretrained.weight[row].tolist() == [0.25, 0.5]


def test_training_needs_trees():
    predictor = untrained("sentence").predictor
    batch = Batch([predictor._dataset_reader.text_to_instance(Document((("Max",),)))])
    batch.index_instances(predictor._model.vocab)
    with pytest.raises(ConfigurationError, match="training needs `gold` or `tree`"):
        predictor._model.train()(**batch.as_tensor_dict())
