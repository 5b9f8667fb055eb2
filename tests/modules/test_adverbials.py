"""The syntax network's adverbial labels decide the role names, and the cells of the table."""

from dataclasses import replace

import pytest

from drts_allennlp import Parse, Parser
from drts_allennlp.corpora.syntax import Arc
from tests.analysed import analysed


@pytest.fixture(scope="module")
def parser():
    return Parser.load("pmb-en")


def parse(parser, noun, label):
    document = analysed(f"Ann/nsubj>sang/PROPN sang/root at/case>{noun} {noun}/obl>sang")
    adverbials = (Arc(1, 3, label),) if label else ()
    syntax = replace(document.syntax[0], adverbials=adverbials)
    return next(iter(parser.pipe([replace(document, syntax=(syntax,))])))


@pytest.mark.parametrize(
    ("label", "roles", "cell"),
    [
        ("ARGM-LOC", {"Location", "Path", "Source", "Destination"}, "where"),
        ("ARGM-CAU", {"Causer"}, "why"),
        ("ARGM-PRP", {"Goal", "Result", "Beneficiary", "Causer"}, "why"),
    ],
)
def test_one_phrase_follows_its_label(parser, label, roles, cell):
    fresh = parse(parser, "school", label)
    (row,) = fresh.events()
    (role,) = (name for name, filler in row["roles"].items() if filler["words"] == "school")
    assert role in roles
    assert {key: row[key] for key in ("when", "where", "why") if row[key]} == {cell: "at school"}
    assert Parse.from_json(fresh.to_json()).events() == [row]


@pytest.mark.parametrize("noun", ["length", "leisure", "risk", "speed"])
def test_an_abstract_noun_without_a_label_is_no_location(parser, noun):
    assert " Location " not in str(parse(parser, noun, None).sbn)


def test_a_time_is_no_location(parser):
    (row,) = parse(parser, "intermission", "ARGM-TMP").events()
    assert (row["when"], row["where"]) == ("at intermission", None)
    assert "Location" not in row["roles"]
