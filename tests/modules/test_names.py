"""No word of a name is lost from an SBN."""

import pytest

from drts_allennlp.meaning.sbn import Concept
from drts_allennlp.modules.slots.constants import Given
from drts_allennlp.modules.slots.names import spare_concepts, with_whole_names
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


def names_and_spares(notation, synsets, given):
    document = analysed(notation)
    (tokens,), (outline,) = document.sentences, outlines_of(document)
    concepts = [Concept(synset, (), 0, (token,)) for token, synset in synsets.items()]
    value = f'"{" ".join(tokens[token] for token in given)}"'
    concepts, constants = dict(enumerate(concepts)), [Given(len(synsets) - 1, "Name", value, given)]
    constants = with_whole_names(constants, concepts, outline)
    names = {concepts[c.position].synset: c.value.strip('"') for c in constants}
    return names, spare_concepts(constants, concepts, outline)


@pytest.mark.parametrize("given", [(2, 3), (1, 2, 3), (0, 1, 2, 3)])
def test_a_title_with_its_own_concept_is_no_part_of_a_name(given):
    notation = "Ohio/compound>Senator/PROPN Senator/nsubj>left/PROPN Ida/flat>Senator "
    notation += "Brook/flat>Senator left/root"
    synsets = {0: "state.n.01", 1: "senator.n.01", 2: "female.n.02"}
    names = {"state.n.01": "Ohio", "female.n.02": "Ida Brook"}
    assert names_and_spares(notation, synsets, given) == (names, {})


def test_a_first_name_is_no_title():
    document = analysed("Mason/nsubj>left/PROPN Brook/flat>Mason left/root")
    name, concepts = (
        Given(0, "Name", '"Mason Brook"', (0, 1)),
        {0: Concept("male.n.02", (), 0, (0, 1))},
    )
    assert with_whole_names([name], concepts, outlines_of(document)[0]) == [name]


@pytest.mark.parametrize(("inner", "spare"), [("city.n.01", {0: 1}), ("mill.n.01", {})])
def test_a_nameless_concept_within_a_name_is_spare_unless_its_word_spells_it(inner, spare):
    found = names_and_spares(TOWN, {1: inner, 2: "location.n.01"}, (1, 2))
    assert found == ({"location.n.01": "Mill Town"}, spare)
