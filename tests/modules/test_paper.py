"""The paper's systems are connected as the paper says."""

from dataclasses import replace

import pytest
import torch

from drts_allennlp import Document
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.meaning.grounding.alignment import shift
from drts_allennlp.modules.joining import NameLinker
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.stages.paper.lstm_stage import _Stepper
from drts_allennlp.modules.stages.paper.skeleton import _step_alignments
from tests.places import FIXTURES, RELEASE, SENTENCES
from tests.systems import batch_of, config, training_loss, untrained


def encoded(parser, text):
    batch = batch_of(parser, [text])
    (document,) = batch["documents"]
    passage = Passage(0, document.sentences, document.lemmas)
    return parser.predictor._model.encoder(batch["tokens"], [passage])


@pytest.mark.parametrize(("name", "dogs"), [("liu2018", 2), ("sentence", 1)])
def test_the_2018_system_copies_by_token_and_the_2019_one_by_lemma(name, dogs):
    parser = untrained(name)
    copying = parser.predictor._model.decoder[1]._parts.copying
    candidates = copying.candidates(encoded(parser, "A dog bit a dog"), [[-1]])
    assert [relation.name for relation in candidates.relations[0]].count("dog") == dogs


def test_the_stages_share_one_lstm():
    assert len({id(stage.lstm) for stage in untrained("sentence").predictor._model.decoder}) == 1


def test_copy_scores_do_not_depend_on_the_attention():
    parser = untrained("sentence")
    stage, seen = parser.predictor._model.decoder[1], []
    stage.copy_query.register_forward_hook(lambda *call: seen.append(call[-1]))
    training_loss(parser, SENTENCES)
    torch.nn.init.normal_(stage.attention.projection.weight)
    training_loss(parser, SENTENCES)
    assert torch.equal(*seen)


def test_the_alignment_is_taught_only_where_a_drs_opens():
    target = batch_of(untrained("deepcopy"), f"{RELEASE}[train]")["targets"][0]
    steps = zip(target.skeleton, _step_alignments(target, True), strict=True)
    assert {action for action, sentence in steps if sentence >= 0} == {"DRS"}


@pytest.mark.parametrize("name", ["seq2seq", "liu2018", "deepfeat"])
def test_each_step_of_a_search_scores_as_training_does(name):
    parser, checked = untrained(name), []

    def checking(stage, decode):
        def decoded(encoding, parents, *rest):
            trees, nodes = decode(encoding, parents, *rest)
            context = stage.context(encoding, parents, trees)
            run, stepper = stage.run(context, trees), _Stepper(stage, context)
            scores = stage.score(context, run.features, run.parents)
            for step in range(run.lengths[0]):
                stepwise = stepper.scores(run.parents[:, step, None])
                torch.testing.assert_close(stepwise[:, 0], scores[:, step], atol=1e-2, rtol=1e-3)
                stepper.choose(run.numbers[:, step, None])
            checked.append(stage)
            return trees, nodes

        return decoded

    stages = list(parser.predictor._model.decoder)
    for stage in stages:
        stage.decode = checking(stage, stage.decode)
    parser("Max fell.")
    assert checked == stages


def test_without_a_box_of_presuppositions_the_sentences_share_now():
    document = next(read_records(FIXTURES / "gmb-2.2.0", parts="20")).document(GOLD_FIRST)
    parts = [
        Document(part.sentences, part.lemmas, shift(part.tree, number))
        for number, part in enumerate(document.by_sentence())
    ]
    tree = NameLinker(presuppositions=False)(parts)
    nows = [a.arguments for box in tree.boxes() for a in box.atoms if a.relation == "now"]
    assert (len(nows), len(set(nows))) == (2, 1)


def test_the_next_atom_knows_the_last_argument_of_the_one_before():
    parser = untrained("sentence")
    stage, calls = parser.predictor._model.decoder[2], []
    run = stage.run
    stage.run = lambda *arguments: calls.append(arguments) or run(*arguments)
    training_loss(parser, SENTENCES)
    ((context, trees),) = calls
    (*kept, last), *later = trees[0].arguments
    other = next(term for terms in later for term in terms if term != last)
    changed = replace(trees[0], arguments=((*kept, other), *later))
    before, after = (run(context, [tree, *trees[1:]]) for tree in (trees[0], changed))
    step = before.parents[0].tolist().index(1)
    assert not torch.allclose(before.states[0, step], after.states[0, step])


@pytest.mark.parametrize(("name", "stage"), [("seq2seq", 0), ("sentence", 1)])
def test_a_box_that_would_never_end_has_the_most_relations(name, stage):
    wiring = config(name)["model"]["wiring"] | {"most_relations": 3}
    model = untrained(name, wiring=wiring).predictor._model
    network = model.decoder[stage]
    with torch.no_grad():
        network.output.bias[[getattr(action, "arity", 0) > 0 for action in network._actions]] = 1e3
    (stages,) = model.decoder.decode(encoded(untrained(name), "Max fell ."), model.search)
    assert max(map(len, stages.relations)) == 3
