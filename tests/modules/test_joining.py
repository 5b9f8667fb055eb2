"""A joined document is well-formed, whatever its sentences' trees are."""

import random

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from drts_allennlp import Document, Parser, read_tree, validate
from drts_allennlp.meaning import Atom, Drs, renumber
from drts_allennlp.meaning.grounding.presupposition import put_together
from drts_allennlp.modules.joining.joiner import NameLinker, PresuppositionJoiner
from tests.strategies import trees

JOINERS = [PresuppositionJoiner(), NameLinker(), NameLinker(presuppositions=False)]


@st.composite
def sentence_trees(draw):
    """With presuppositions, and with `now` said of any referent or proposition."""
    main = draw(trees(depth=2))
    nows = [Atom("now", (referent,)) for referent in main.referents() if draw(st.booleans())]
    return renumber(put_together(Drs(tuple(nows)), [main]))


@settings(max_examples=200)
@given(st.lists(sentence_trees(), min_size=2, max_size=3), st.sampled_from(JOINERS))
def test_any_trees_join_to_a_well_formed_one(parts, joiner):
    joined = joiner([Document((("now",),), tree=tree) for tree in parts])
    assert validate(joined) == []
    if isinstance(joiner, PresuppositionJoiner):  # Only the time of speaking is shared.
        *apart, whole = ([r for r in t.referents() if r.sort != "T"] for t in (*parts, joined))
        assert len(whole) == sum(map(len, apart))


def test_two_clauses_with_the_adverb_now_stay_apart():
    text = "The camp, which is now a museum, is open. The farm, which is now a hotel, is closed."
    tree = Parser.load()(text).tree
    assert read_tree(str(tree)) == tree


@pytest.mark.parametrize("noise", [0, 0.6, 20])
@pytest.mark.parametrize("name", ["gmb-document", "gmb-sentence", "pmb-en"])
@pytest.mark.slow
def test_real_sentences_join_under_any_weights(name, noise, data):
    draw, parser = random.Random(0), Parser.load(name)
    model, lines = parser.predictor._model, (data / "gmb-text.txt").read_text().splitlines()
    torch.manual_seed(0)
    for weight in model.parameters():
        weight.data += noise * weight.data.square().mean().sqrt() * torch.randn_like(weight)
    short = [line for line in lines if len(line) < 70]
    pool = [line for line in lines if " now " in line and len(line) < 110] * 5 + short
    count = 2000 if (name, noise) == ("gmb-document", 0) else 20 if noise > 1 else 100
    texts = ["\n\n".join(draw.sample(pool, 2)) for _ in range(count)]
    for parse in parser.pipe(texts):
        assert read_tree(str(parse.tree)) == parse.tree
