"""Events, from trees of any shape and from what the shipped models make of ordinary text."""

import json
from functools import cache

import pandas
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from drts_allennlp import Document, Parse, Parser, read_tree
from drts_allennlp.analysis.events import event_rows
from drts_allennlp.analysis.normalising import normalise
from drts_allennlp.export import to_smtlib
from drts_allennlp.meaning.sbn import to_tree
from tests.places import ROOT
from tests.strategies import sbns, trees

load = cache(Parser.load)
each_model = pytest.mark.parametrize("name", ["gmb-document", "gmb-sentence", "pmb-en"])
WORDS = st.sampled_from(["owl", "at", "cat", "see", "red", "is", "it", "not", "25", "if", "and"])


@given(trees() | sbns().map(to_tree), st.lists(st.lists(WORDS, min_size=1, max_size=6), max_size=3))
def test_any_well_formed_tree_has_its_events(tree, sentences):
    rows = event_rows(drs := normalise(Document(tuple(map(tuple, sentences)), tree=tree)))
    assert to_smtlib(drs).endswith("(reset)")
    assert json.loads(json.dumps(rows)) == rows
    concepts = (a for atoms in tree.referents().values() for a in atoms if len(a.arguments) == 1)
    assert len(rows) >= any(atom.arguments[0].sort == "E" for atom in concepts)


@each_model
@pytest.mark.parametrize(
    ("text", "predicate", "marks"),
    [
        ("The crew did not fix the pump.", "fix", {"negated": True}),
        ("Every guest laughed.", "laugh", {}),
        ("No guest laughed.", "laugh", {"negated": True}),
        ("The crew may leave.", "leave", {"modality": "possible"}),
        ("The crew must leave.", "leave", {"modality": "necessary"}),
        ("If the rope breaks, the boat sinks.", "sink", {"conditional": True}),
        ("Ann said that the boat sank.", "sink", {"reported_by": "Ann"}),
        ("Ann wants to swim.", "swim", {"modality": "possible"}),
    ],
)
def test_a_row_says_how_the_text_says_it(name, text, predicate, marks):
    (row,) = (row for row in load(name)(text).events() if row["predicate"] == predicate)
    keys = ("negated", "modality", "conditional", "reported_by")
    assert {key: row[key] for key in keys if row[key]} == marks


@each_model
def test_roles_have_words_quantities_and_antecedents(name):
    text = "A woman hired 14 sailors. She paid them."
    parse = load(name)(text)
    hired, paid = parse.events()
    assert hired["roles"]["Agent"] == {
        "words": "woman",
        "characters": [2, 7],
        "phrase": "A woman",
        "entity": 1,
    }
    sailors = {"words": "14 sailors", "characters": [14, 24], "quantity": 14, "value": 14}
    assert sailors | {"phrase": "14 sailors", "entity": 2} in hired["roles"].values()
    for row in (hired, paid):
        cells = [row[key] for key in ("subject", "object", "subject_entity", "object_entity")]
        assert cells == ["A woman", "14 sailors", 1, 2]
    assert {(f["words"], f["refers_to"]) for f in paid["roles"].values()} == {
        ("She", "woman"),
        ("them", "14 sailors"),
    }
    assert Parse.from_json(parse.to_json()).events() == [hired, paid]
    assert list(pandas.DataFrame([hired, paid])["tense"]) == ["past", "past"]


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("The owner of the mill, a miser, sold it.", ["The owner of the mill"]),
        (
            "The cook, who was late, burnt the rolls and the pie.",
            ["The cook", "the rolls and the pie"],
        ),
        ("The cook was praised by the Queen of Spain.", ["the Queen of Spain", "The cook"]),
        ("Those who paid got a ticket.", ["Those who paid", "a ticket"]),
        ("Paul phoned Susan. They rented a van.", ["Paul and Susan", "a van"]),
        ("Paul came. He and Susan rented a van.", ["Paul and Susan", "a van"]),
        ("The cook became a pilot.", ["The cook", "a pilot"]),
        ("Susan's van broke down, so she sold a cart.", ["Susan", "a cart"]),
    ],
)
def test_subject_and_object_are_whole_phrases_in_the_active_voice(text, cells):
    last = load("gmb-document")(text).events()[-1]
    assert [last["subject"], last["object"]][: len(cells)] == cells


@each_model
@pytest.mark.parametrize(
    ("text", "fillers"),
    [
        ("The pilots praised themselves.", {"pilots", "themselves"}),
        ("Susan is a pilot who collects stamps.", {"pilot", "stamps"}),
        ("It is a pink sheet.", {"It", "pink sheet"}),
        ("There was a storm.", {"storm"}),
        ("The shop is located off the road.", {"shop", "road"}),
        ("The cat slept under the old piano.", {"cat", "old piano"}),
    ],
)
def test_a_role_has_the_words_that_stand_at_its_verb(name, text, fillers):
    roles = load(name)(text).events()[-1]["roles"].values()
    assert {filler["words"].split(" the ")[-1] for filler in roles} == fillers


@each_model
def test_a_pronoun_is_no_other_argument_of_its_verb_and_an_empty_one_has_no_chain(name):
    texts = "The bank waived the fees that they charge.", "It is said that the bank sold it."
    chains = [{span.words for span in c} for parse in load(name).pipe(texts) for c in parse.chains]
    assert not any({"fees", "they"} <= chain or "It" in chain for chain in chains)


@each_model
def test_an_adjective_or_an_auxiliary_has_no_row_and_no_word_has_two(name):
    text = "The men who guard the locked gate have to wash and feed the dogs and the goats."
    assert [row["words"] for row in load(name)(text).events()] == ["guard", "wash", "feed"]


def test_spacy_has_the_events_and_the_chains():
    nlp = spacy.blank("en")
    nlp.add_pipe("drts")
    doc = nlp("A woman fell. She laughed.")
    assert [row["predicate"] for row in doc._.drts_events] == ["fall", "laugh"]
    assert {name: [s.text for s in group] for name, group in doc.spans.items()} == {
        "drts_chain_1": ["woman", "She"]
    }


def test_drawings_and_logic_have_values_and_the_tree_has_none(drts):
    line = drts("parse", "--text", "The mill hired 31 workers in 1998.").out
    assert "CARD_NUMBER" in line
    for command in (
        "show",
        "show --format svg",
        "show --format html",
        "convert --to fol",
        "convert --to tptp",
    ):
        written = drts(*command.split(), "-", stdin=line).out
        assert ("31" in written, "1998" in written, "_NUMBER" in written) == (True, True, False)


def test_a_copula_is_asserted_and_a_report_is_not():
    from drts_allennlp.export import to_fol

    copula = "DRS( Temp_included( P1 T1 ) P1( DRS( man( X1 ) ) ) )"
    report = "DRS( say( E1 ) Topic( E1 P1 ) P1( DRS( man( X1 ) ) ) )"
    assert ["man(x1)" in to_fol(read_tree(tree)) for tree in (copula, report)] == [True, False]


def test_gold_sbn_has_its_events_in_the_words_of_its_text(drts):
    rows = drts("convert", ROOT / "fixtures/pmb.sbn", "--to", "events").lines
    said = {
        row["words"]: {r: filler["words"] for r, filler in row["roles"].items()} for row in rows
    }
    assert said["bought"] == {"Agent": "Ann", "Theme": "25 lamps", "Location": "New York"}
    assert (said["swim"], said["gave"]) == ({"Theme": "we"}, {"Agent": "Max"})
