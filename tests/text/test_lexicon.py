"""The concepts and constants that a sentence offers to the slot decoder."""

import pytest

from drts_allennlp.text.constants import copies
from drts_allennlp.text.features import concept_features, word_features
from drts_allennlp.text.senses import entries


@pytest.mark.parametrize(
    ("text", "concept", "length"),
    [
        ("geese", "goose.n.01", 1),
        ("bowed", "bow.v.03", 1),
        ("grew up", "grow_up.v.01", 2),
        ("hot dogs", "hot_dog.n.02", 2),
        ("threw the old cat out", "throw_out.v.01", 1),
        ("athlete 's foot", "athlete's_foot.n.01", 3),
        ("hair brush", "hairbrush.n.01", 2),
        ("nametags", "name_tag.n.01", 1),
        ("Fiancée", "fiancee.n.01", 1),
        ("ex-senator", "senator.n.01", 1),
        ("blorfs", "blorfs.n.01", 1),
    ],
)
def test_a_token_offers_its_concepts(text, concept, length):
    first = entries(text.split(), text.lower().split())[0]
    assert [entry.length for entry in first if concept in entry.concepts()] == [length]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Bank of England", '"Bank of England"'),
        ("New Year 's Day", '"New Year\'s Day"'),
        ("Hawaiian", '"hawaii"'),
        ("one hundred and five", "105"),
        ("2.5 million", "2500000"),
        ("1,200", "1200"),
        ("60km", "60"),
        ("63-year-old", "63"),
        ("twenty-first", "21"),
        ("3rd", "3"),
        ("Sept.", "9"),
        ("Mondays", "monday"),
        ("2:30", "14:30"),
        ("seven", "07:00"),
        ("6-3", "6-3"),
    ],
)
def test_a_phrase_offers_its_constant(text, value):
    assert (value, 0, len(text.split())) in [
        (c.value, c.start, c.end) for c in copies(text.split())
    ]


def test_a_number_that_sbn_would_read_as_an_index_is_no_bare_constant():
    assert "-5" not in [copy.value for copy in copies(["-5"])]


def test_features_keep_the_names_that_archives_know():
    poodle, beagle, oak = (set(concept_features(f"{w}.n.01")) for w in ("poodle", "beagle", "oak"))
    assert len(poodle & beagle) > len(poodle & oak) + 5
    assert tuple(concept_features("dog.n.01")[:5]) == (
        "rank n 1",
        "frequency 6",
        "rarity 1",
        "class 5",
        "synset 10815",
    )
    assert tuple(word_features("Ran")) == (
        "shape Aaa",
        "prefix ran",
        "suffix n",
        "suffix an",
        "suffix ran",
        "v False 5",
        "class 0 38",
        "class 1 38",
        "frame 1",
        "frame 2",
        "frame 22",
    )
