import json
import random
from itertools import combinations

import pytest
import torch
from allennlp.commands import main as allennlp
from allennlp.commands.train import train_model_from_file
from hypothesis import given, settings
from hypothesis import strategies as st

from drts_allennlp import DrtsError, Parse, Parser, read_sbn, read_tree, validate
from drts_allennlp.archive_files import read_archive, write_archive
from drts_allennlp.grammar.sbn_building import SbnBuilder
from drts_allennlp.meaning.sbn import Concept, to_tree, to_triples
from drts_allennlp.modules.slots.alignment import all_placements, best_placement
from tests.places import PMB, SENTENCES
from tests.systems import training_loss

ODD_TEXTS = [")", '"', "%", "-5 +1 <1 >2", "他来了。 😀", 'A "B C" D % E', "Cat.n.01 NEGATION <1"]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    from drts_allennlp import plugin  # noqa: F401

    folder = tmp_path_factory.mktemp("pmb")
    train_model_from_file("training_config/pmb-tiny.jsonnet", folder)
    return folder


@pytest.fixture(scope="module")
def parser(run):
    return Parser.load(run / "model.tar.gz")


@given(st.lists(st.integers(1, 4), min_size=1, max_size=3), st.integers(0, 99))
def test_the_dynamic_programs_agree_with_trying_every_placement(counts, seed):
    scores = torch.randn(len(counts), max(counts), 6, generator=torch.manual_seed(seed))
    totals, best = (f(scores, torch.tensor(counts)) for f in (all_placements, best_placement))
    for row, count in enumerate(counts):
        ways = list(combinations(range(6), count))
        each = torch.stack([scores[row, range(count), slots].sum() for slots in ways])
        torch.testing.assert_close(totals[row], each.logsumexp(0))
        assert tuple(best[row, :count].tolist()) == ways[each.argmax()]


def test_it_learns_and_is_evaluated_and_predicts_through_allennlp(run, tmp_path, monkeypatch, drts):
    archive, scores, lines = run / "model.tar.gz", tmp_path / "scores.json", tmp_path / "out.jsonl"
    for command, output in (("evaluate", scores), ("predict", lines)):
        arguments = ["allennlp", command, archive, PMB, "--output-file", output]
        monkeypatch.setattr("sys.argv", list(map(str, arguments)))
        allennlp()
    mean = json.loads(scores.read_text())["mean_f1"]
    assert mean > 0.95
    assert json.loads(drts("score", lines, PMB, "--json").out)["smatch"][
        "mean_f1"
    ] == pytest.approx(mean)


def check_well_formed(parse):
    assert read_sbn(str(parse.sbn)) == parse.sbn
    assert validate(parse.tree) == []
    assert read_tree(str(parse.tree)) == parse.tree == to_tree(parse.sbn)
    assert 0 <= parse.confidence <= 1
    assert Parse.from_json(json.loads(json.dumps(parse.to_json()))) == parse


@pytest.fixture(scope="module")
def scrambled(run):
    return Parser.load(run / "model.tar.gz")


@given(
    st.integers(0, 10**6),
    st.sampled_from([0.1, 0.5, 3, 1e20, float("nan")]),
    st.lists(
        st.text(min_size=1).filter(str.strip) | st.sampled_from(ODD_TEXTS), min_size=1, max_size=3
    ),
)
def test_any_weights_and_any_text_give_well_formed_sbn(scrambled, seed, size, texts):
    torch.manual_seed(seed)
    for weight in scrambled.predictor._model.parameters():
        weight.data = size * torch.randn_like(weight)
    for parse in scrambled.pipe([*texts, "Ann can't see 25 gulls in New York. Nor can Max."]):
        check_well_formed(parse)


def test_the_longest_sentence_stays_within_the_limit_on_depth(run):
    parser = Parser.load(run / "model.tar.gz")
    decoder = parser.predictor._model.decoder
    for label in ("NEGATION", "entity.n.01"):
        decoder.nodes.unspelt.bias.data[1 + decoder._choices.node_numbers[label]] = 1e3
    parse = parser("Gull " * 400)
    check_well_formed(parse)
    assert len(parse.sbn.connectors()) >= 400


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(["", "", "NEGATION", "CONTINUATION", "CONSEQUENCE"])), st.integers()
)
def test_the_builder_refuses_whatever_would_be_ill_formed(labels, seed):
    draw, nodes = random.Random(seed), [label or Concept("cat.n.01") for label in [*labels, ""]]
    boxes = [-1, *(n for n, label in enumerate(labels) if label)]
    builder = SbnBuilder(nodes, {box: draw.randrange(-2, len(nodes) + 1) for box in boxes})
    for _ in range(3 * len(nodes)):
        source, target = draw.sample(range(-1, len(nodes)), 2)
        builder.add_role(source, draw.choice(["Agent", "Proposition"]), target)
    sbn = builder.build()
    assert read_sbn(str(sbn)) == sbn
    assert validate(to_tree(sbn)) == []


@pytest.mark.parametrize(("count", "farthest_tie"), [(60, 1), (200, 200)])
def test_only_boxes_that_nest_past_the_limit_are_unnested(count, farthest_tie):
    nodes = ["NEGATION", Concept("a.v.01")] * count
    sbn = SbnBuilder(nodes, {2 * n: max(-1, 2 * n - 2) for n in range(count)}).build()
    assert max(connector.back for connector in sbn.connectors().values()) == farthest_tie
    assert validate(to_tree(sbn)) == []


def test_a_clause_is_not_tied_to_the_negation_before_it():
    nodes = ["NEGATION", "POSSIBILITY", Concept("a.v.01"), "CONTRAST", Concept("b.v.01")]
    built = SbnBuilder(nodes, {0: -1, 1: 0, 3: 1}).build()
    assert str(built) == "NEGATION <1 POSSIBILITY <1 a.v.01 CONTRAST <3 b.v.01"


def test_a_result_does_not_depend_on_the_rest_of_its_batch(parser):
    texts = ["Max fell.", "Ann sang " * 40, *ODD_TEXTS, "Who bought 25 red gulls in New York?"]
    assert list(parser.pipe(texts)) == list(parser.pipe(texts, 1))


def test_the_loss_is_that_of_each_item_alone(parser):
    items = [f"{PMB}[{n}:{n + 1}]" for n in range(8)]
    sizes = [len(read_sbn(sbn).nodes) for sbn in PMB.read_text().splitlines()[2::4]]
    total = sum(size * training_loss(parser, item) for size, item in zip(sizes, items, strict=True))
    torch.testing.assert_close(training_loss(parser, PMB), total / sum(sizes), rtol=1e-3, atol=1e-5)


def test_many_sentences_are_joined_and_keep_their_spans(parser):
    text = "Don't feed the gulls. Ann bought 25 lamps in New York. " * 50
    parse = parser(text)
    check_well_formed(parse)
    assert [atom.relation for atom in parse.tree.atoms] == ["CONTINUATION"] * 99
    assert sum(triple.relation == "gull.n.02" for triple in to_triples(parse.sbn)) == 50
    spans = {(c.relation, str(c.arguments[-1])): s for c, s in parse.spans().items() if s}
    last = spans["Name", "New~York"]
    assert (last.sentence, last.characters) == (99, (len(text) - 10, len(text) - 2))
    assert spans["EQU", "25"].words == "25"


def test_a_text_with_ill_formed_gold_is_parsed_with_a_warning(run, drts, write):
    path = write("gold.sbn", "Max fell.\tfall.v.01 Theme -1\nMax fell.\tfall.v.01\n")
    bad, good = drts("parse", path, "--model", run).lines
    assert bad["sbn"] == good["sbn"]
    assert f"{path}:1: 'Theme' has the index -1" in bad["warnings"][0]["message"]
    assert ("score" in bad, good["score"]["smatch"]["gold"]) == (False, 3)


def test_a_model_of_trees_drops_a_stale_sbn_and_cannot_write_one(run, drts, tiny):
    first = drts("parse", "--text", "Max fell.", "--model", run).out
    assert "sbn" not in drts("parse", "-", "--model", tiny.archive, stdin=first).lines[0]
    ran = drts("parse", "--text", "Max fell.", "--model", tiny.archive, "--format", "sbn")
    assert (ran.status, "needs a model that writes SBN" in ran.err) == (1, True)


def test_the_reader_refuses_trees(parser):
    with pytest.raises(DrtsError, match="holds nothing that can be read"):
        list(parser.predictor._dataset_reader.read(SENTENCES))


def test_mixed_precision(parser, monkeypatch):
    """A CPU's autocast stands in for a GPU's. Its fused LSTM has no 16 bits."""
    monkeypatch.setattr(torch.backends.mkldnn, "enabled", False)
    exact = parser("Every sailor waved.").sbn
    with torch.autocast("cpu", torch.bfloat16):
        assert parser("Every sailor waved.").sbn == exact
    with torch.autocast("cpu", torch.bfloat16):
        loss = training_loss(parser, PMB)
    loss.backward()
    assert loss.isfinite()


def test_a_beam_is_ignored_with_a_warning(run, caplog):
    Parser.load(run, overrides={"model.search": {"type": "beam"}})
    assert "`model.search` is ignored" in caplog.text


def test_an_ensemble_of_copies_is_one_decoder_and_each_member_counts(run, parser, tmp_path):
    weights, files = torch.load(run / "best.th"), read_archive(run / "model.tar.gz")
    for place, part in enumerate(("decoder.nodes.", "decoder.arguments.")):
        first = {key: weight for key, weight in weights.items() if key.startswith(part)}
        weights |= {k.replace(part, f"decoder.others.0.{place}."): w for k, w in first.items()}
    torch.save(weights, tmp_path / "weights.th")
    files["weights.th"] = (tmp_path / "weights.th").read_bytes()
    write_archive(files, tmp_path / "two.tar.gz")
    two = Parser.load(tmp_path / "two.tar.gz", overrides={"model.decoder.members": 2})
    text = "Max did not open the door."
    assert (two(text).sbn, two(text).confidence) == (
        parser(text).sbn,
        pytest.approx(parser(text).confidence, abs=1e-3),
    )
    torch.testing.assert_close(training_loss(two, PMB), training_loss(parser, PMB))

    for weight in two.predictor._model.decoder.others.parameters():
        torch.nn.init.zeros_(weight)
    assert two(text).confidence < parser(text).confidence
    assert training_loss(two, PMB) > 2 * training_loss(parser, PMB)
