import json
from itertools import pairwise, product

import numpy as np
import pytest
import torch
from allennlp.commands import main as allennlp
from allennlp.commands.train import train_model_from_file
from allennlp.data import Batch
from allennlp.models.archival import load_archive
from hypothesis import given
from hypothesis import strategies as st

from drts_allennlp import Document, DrtsError, plugin
from drts_allennlp.corpora.treebank import read_treebank
from drts_allennlp.modules.syntax.decoding import best_heads, best_tree
from drts_allennlp.text.syntax import gold_syntax

TREEBANK = "fixtures/treebank.conllu"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("syntax")
    train_model_from_file("training_config/syntax-tiny.jsonnet", folder)
    return folder


def load(run):
    return plugin.predictors.SyntaxPredictor.from_archive(load_archive(run))


def gold(path=TREEBANK):
    instances = plugin.dataset_readers.TreebankReader({}).read(path)
    return [(one["document"].document.sentences[0], one["gold"].metadata) for one in instances]


def leads_to_the_root(heads):
    reached = {0}
    for _ in heads:
        reached |= {node for node, head in enumerate(heads) if head in reached}
    return len(reached) == len(heads)


@given(st.integers(2, 6), st.integers(0, 999))
def test_the_best_heads_are_those_of_trying_every_tree(size, seed):
    scores = np.random.default_rng(seed).normal(size=(size, size)) - 2 * (np.arange(size) == 0)
    trees = filter(leads_to_the_root, product([0], *[range(size)] * (size - 1)))
    assert best_heads(scores) == list(max(trees, key=lambda t: scores[range(size), t].sum()))


@given(st.integers(2, 6), st.integers(0, 999))
def test_the_best_tree_is_the_best_of_all_with_one_root(size, seed):
    scores = np.random.default_rng(seed).normal(size=(size, size)) + (np.arange(size) == 0)
    trees = filter(leads_to_the_root, product([0], *[range(size)] * (size - 1)))
    rooted = (tree for tree in trees if tree[1:].count(0) == 1)
    assert best_tree(scores) == list(max(rooted, key=lambda t: scores[range(size), t].sum()))


def test_labels_move_to_the_parsers_tokens():
    tokens, (syntax, predicates) = gold()[0]
    assert tokens[4:7] == ("carry", "well-fed", "cows")
    assert (syntax.heads[5], syntax.relations[5]) == (6, "amod")
    assert syntax.arguments == ((4, 1, "ARG0"), (4, 6, "ARG1"))
    assert (syntax.factuality[4], predicates) == (-3, set(range(8)))


def test_a_treebank_without_propbank_leaves_open_what_it_does_not_tell():
    _, (syntax, predicates) = gold()[5]
    assert predicates == {1, 6, 8}
    assert {arc[1:] for arc in syntax.arguments if arc.predicate == 8} == {
        (5, "SUBJECT"),
        (6, "?"),
        (10, "?"),
    }


@given(st.integers(0, 5), st.sets(st.integers(1, 20)))
def test_any_tokens_get_a_tree(number, cuts):
    sentence = list(read_treebank(TREEBANK))[number]
    places = pairwise(sorted({0, *cuts, len(sentence.text)}))
    syntax, _ = gold_syntax(sentence, [p for p in places if sentence.text[slice(*p)].strip()])
    assert leads_to_the_root([0, *(0 if head is None else head + 1 for head in syntax.heads)])


def test_a_measured_sentence_is_not_learnt():
    assert gold({"paths": TREEBANK, "without": f"{TREEBANK}[2:]"}) == gold()[:2]


def test_an_empty_treebank_is_named(write):
    with pytest.raises(DrtsError, match="holds no sentence"):
        gold([TREEBANK, write("empty.conllu", "# newdoc\n")])


def test_the_fixtures_are_learnt(run):
    metrics = json.loads((run / "metrics.json").read_text())
    names = "tags heads relations arguments numbered times factuality questions orders".split()
    assert {name: metrics[f"validation_{name}"] for name in names} == dict.fromkeys(names, 1)


def test_predict_gives_each_sentence_its_syntax(run, write, monkeypatch):
    texts = write(
        "in.jsonl", '{"id": "a", "text": "Did Ines sell the boat? Give the rope to Omar."}'
    )
    output = texts.with_name("out.jsonl")
    command = ["predict", run / "model.tar.gz", texts, "--output-file", output, "--silent"]
    monkeypatch.setattr("sys.argv", ["allennlp", *map(str, command)])
    allennlp()
    line = json.loads(output.read_text())
    question, order = line["syntax"]
    assert (line["id"], question["moods"][2], order["moods"][0]) == ("a", "question", "order")
    assert order["arguments"] == [[0, 2, "ARG1"], [0, 4, "ARG2"]]
    with pytest.raises(DrtsError, match=r"bad.jsonl:2"):
        list(load(run).load_file(str(write("bad.jsonl", '{"text": "Go."}\n{"text": ""}'))))


def test_a_prediction_is_read_back_as_a_treebank(run, write):
    tokens = gold()[3][0]
    ((syntax,),) = load(run).predict_documents([Document((tokens,))])
    assert gold(write("out.conllu", syntax.to_conllu(tokens)))[0][1].syntax == syntax


def test_any_weights_give_trees_whatever_the_batch(run):
    predictor = load(run)
    torch.manual_seed(0)
    for weight in predictor._model.parameters():
        torch.nn.init.normal_(weight, std=0.3)
    documents = [
        Document(text=text) for text in (")", "Go. " + "gull " * 399, "Ann sang, and fell.")
    ]
    together = predictor.predict_documents(documents)
    assert [row[0].heads for row in together] == [
        predictor.predict_documents([document])[0][0].heads for document in documents
    ]
    for syntax in (syntax for row in together for syntax in row):
        assert leads_to_the_root([0, *(0 if head is None else head + 1 for head in syntax.heads)])
        assert len({(arc.predicate, arc.label) for arc in syntax.arguments}) == len(
            syntax.arguments
        )


def test_the_loss_is_that_of_each_sentence_alone(run):
    predictor = load(run)
    instances = list(predictor._dataset_reader.read(TREEBANK))

    def total(some):
        batch = Batch(some)
        batch.index_instances(predictor._model.vocab)
        size = sum(len(instance["document"]) for instance in some)
        return size * predictor._model(**batch.as_tensor_dict())["loss"].item()

    assert total(instances) == pytest.approx(sum(total([one]) for one in instances), rel=1e-3)


def test_only_a_treebank_with_propbank_tells_the_adverbials():
    told = [one.syntax.adverbials for _, one in gold()]
    assert None in told
    assert [arc.label for arcs in told for arc in arcs or ()] == ["ARGM-TMP"]
