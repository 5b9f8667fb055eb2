"""The scripts that make training data."""

import os
import subprocess
from contextlib import suppress

import pytest

from drts_allennlp import Document, score, validate
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.meaning.sbn import read_sbn, to_tree
from drts_allennlp.meaning.scopes import stances
from drts_allennlp.scoring.polarity import polarity
from drts_allennlp.text import Lemmatizer, split
from recipes.gmb_dialects import DIALECTS, in_dialect
from recipes.plain_meanings import Unconvertible, plain_meaning
from recipes.rule_made_items import Rules

GOLD = {
    "Max opened the door.": 'male.n.02 Name "Max" open.v.01 Agent -1 Time +1 Patient +2 '
    "time.n.08 TPR now door.n.01",
    "The nurse opened it.": "person.n.01 Role +1 nurse.n.01 open.v.01 Agent -2 Time +1 Patient +2 "
    "time.n.08 TPR now entity.n.01",
}
NEGATIVE = {"no", "none", "nobody", "nothing", "never", "not", "neither", "cannot"}


@pytest.mark.parametrize(
    "rule",
    [
        "quantified",
        "anyone",
        "neither",
        "negated",
        "modal",
        "negative_object",
        "order",
        "any_object",
        "question",
        "relative",
    ],
)
def test_a_rule_denies_the_verb_just_when_its_text_does(rule):
    rules = Rules([(text, read_sbn(sbn)) for text, sbn in GOLD.items()], seed=0)
    for text, sbn in (getattr(rules, rule)() for _ in range(50)):
        is_negative = "n't" in text or not NEGATIVE.isdisjoint(text.split())
        events = [s for s in stances(to_tree(read_sbn(sbn))) if s.atom.relation == "open.v.01"]
        main = max(events, key=lambda stance: len(stance.operators))  # not a relative clause's
        assert main.denied == is_negative, text


def test_rule_made_items_are_read_as_training_data(write):
    rules = Rules([(text, read_sbn(sbn)) for text, sbn in GOLD.items()], seed=0)
    path = write("made.sbn", "".join(f"{text}\t{sbn}\n" for text, sbn in rules.items(300)))
    assert len([record.document(GOLD_FIRST) for record in read_records(path)]) == 300


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_converted_item_affirms_and_denies_what_its_sbn_does(dialect):
    rules, kept = Rules([(text, read_sbn(sbn)) for text, sbn in GOLD.items()], seed=0), 0
    for text, sbn in rules.items(200):
        document = Lemmatizer()(split(Document(text=text, sbn=read_sbn(sbn))))
        with suppress(Unconvertible):
            tree = in_dialect(plain_meaning(document), dialect)
            result = polarity(tree, document.sbn, text)
            assert not result or not result.wrong, text
            kept += not validate(tree)
    assert kept > 160


@pytest.mark.parametrize(
    ("dialect", "expected"),
    [
        ("sentences", "DRS( max( X1 ) open( E1 ) AGENT( E1 X1 ) PATIENT( E1 X2 ) door( X2 ) )"),
        (
            "documents",
            "SDRS( K1( DRS( now( T1 ) max( X1 ) door( X2 ) ) ) K2( DRS( open( E1 ) Agent( E1 X1 ) "
            "Patient( E1 X2 ) Temp_included( E1 T2 ) Temp_before( T2 T1 ) ) ) "
            "PRESUPPOSITION( K1 K2 ) )",
        ),
    ],
)
def test_a_converted_item_has_the_habits_of_its_dialect(dialect, expected):
    text = "Max opened the door."
    document = Lemmatizer()(split(Document(text=text, sbn=read_sbn(GOLD[text]))))
    assert score(in_dialect(plain_meaning(document), dialect), expected).exact.f1 == 1


def test_the_recipes_give_the_tests_no_data_folder():
    environment = {key: value for key, value in os.environ.items() if key != "DRTS_DATA"}
    environment.pop("MAKEFLAGS", None)
    command = ["make", "--silent", "--eval", "show: ; @echo [$$DRTS_DATA]", "show"]
    assert subprocess.check_output(command, env=environment, text=True) == "[]\n"
