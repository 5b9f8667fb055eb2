"""No word of a name is lost from an SBN."""

import pytest

from drts_allennlp.meaning.sbn import Concept
from drts_allennlp.modules.slots.constants import Given, with_whole_names
from drts_allennlp.syntax.outline import outlines_of
from tests.analysed import analysed

SURNAME = "Dr/nsubj>left/PROPN Ida/flat>Dr Brook/flat>Dr left/root"
TOWN = "left/root Mill/compound>Town/PROPN Town/obj>left/PROPN"


@pytest.mark.parametrize(
    ("notation", "concepts", "given", "expected"),
    [
        ("Ida/nsubj>left/PROPN Brook/flat>Ida left/root", {0: "female.n.02"}, (0,), "Ida Brook"),
        ("Ida/nsubj>left/PROPN Brook/flat>Ida left/root", {0: "female.n.02"}, (), "Ida Brook"),
        (SURNAME, {0: "dr.n.01", 2: "female.n.02"}, (2,), "Ida Brook"),
        (TOWN, {2: "town.n.01"}, (), "Mill Town"),
        (TOWN, {1: "mill.n.01", 2: "town.n.01"}, (), None),
        (TOWN, {1: "city.n.01"}, (1, 2), "Mill Town"),
        ("left/root Friday/obl>left/PROPN", {1: "time.n.08"}, (), None),
    ],
)
def test_a_word_of_a_name_is_spelt_by_a_concept_or_is_in_a_name(
    notation, concepts, given, expected
):
    document = analysed(notation)
    (tokens,), (outline,) = document.sentences, outlines_of(document)
    placed = {token: Concept(synset, (), 0, (token,)) for token, synset in concepts.items()}
    value = f'"{" ".join(tokens[token] for token in given)}"'
    constants = [Given(given[0], "Name", value, given)] if given else []
    values = [c.value.strip('"') for c in with_whole_names(constants, placed, outline)]
    assert values == [expected] * bool(expected)
