"""A shipped model's DRS loses no word that changes what its sentence claims."""

from functools import cache

import pytest

from benchmarks.faithfulness import scores
from benchmarks.measuring import DEV_TREEBANKS
from drts_allennlp import Parser
from drts_allennlp.corpora.treebank import read_treebank
from drts_allennlp.meaning.dialects import concept_of

load = cache(Parser.load)
every_model = pytest.mark.parametrize("name", ["gmb-document", "gmb-sentence", "pmb-en"])


@every_model
@pytest.mark.parametrize(
    ("frame", "words"),
    [
        ("Ida left {} the guests arrived.", "before after because although until when"),
        ("The mill was closed {} 1990.", "in before after until since"),
        ("The van {} hit a post.", "then almost only barely"),
        ("The twins {} paid $5.", "then each only"),
    ],
)
def test_words_that_change_the_claim_give_different_trees(name, frame, words):
    trees = [str(parse.tree) for parse in load(name).pipe(map(frame.format, words.split()))]
    assert len(set(trees)) == len(trees)


@pytest.mark.parametrize(
    ("adjective", "place"),
    [("British", "brit"), ("European", "europ"), ("Russian", "russia"), ("Kenyan", "kenya")],
)
def test_a_nationality_names_its_own_place(adjective, place):
    sbn = str(load("pmb-en")(f"The {adjective} navy withdrew.").sbn).lower()
    assert place in sbn and sbn.count("name") <= 1


@every_model
def test_a_verb_and_its_roles_are_in_one_box_despite_not_only(name):
    tree = load(name)("The rule does not only cover vans, but also buses.").tree
    (box,) = (b for b in tree.boxes() for a in b.atoms if concept_of(a).lemma == "cover")
    (event,) = (a.arguments[0] for a in box.atoms if concept_of(a).lemma == "cover")
    elsewhere = (a for b in tree.boxes() if b is not box for a in b.atoms)
    assert not any(atom.arguments[0] == event for atom in elsewhere)
    assert "NOT" not in str(tree)


@every_model
@pytest.mark.parametrize(
    "text",
    [
        "The council met on Monday. The former council met on Friday.",
        "In contrast, it took two hours to fix the pump.",
    ],
)
def test_nothing_corefers_with_an_expletive_or_across_a_distinguishing_modifier(name, text):
    assert load(name)(text).chains == ()


@pytest.mark.parametrize("name", ["gmb-document", "pmb-en"])
def test_real_sentences_are_mostly_whole(name, data):
    sentences = list(read_treebank(DEV_TREEBANKS[1]))
    found = scores(sentences, load(name).pipe(sentence.text for sentence in sentences))
    assert found["kept"] > 98 and found["linked"] > 90 and found["invented"] == 0
