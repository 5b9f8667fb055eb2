"""The outline of dependency trees that are written out here. No model takes part."""

from dataclasses import replace

import pytest
from hypothesis import given

from drts_allennlp.syntax.links import LinkKind
from drts_allennlp.syntax.mending import mended
from drts_allennlp.syntax.outline import outlines_of
from drts_allennlp.syntax.words import WordKind
from tests.analysed import analysed, at_random


def outline(notation):
    document = analysed(notation)
    syntax = mended(document.syntax[0], document.sentences[0])
    return outlines_of(replace(document, syntax=(syntax,)))[0]


def links(notation):
    found = outline(notation)
    return {
        (link.kind, found.tokens[link.head], found.tokens[link.dependent], link.marker)
        for link in found.links
    }


def arguments(notation):
    """Each verb in order, with the word of each of its arguments."""
    found = outline(notation)
    return [
        (found.tree.words[verb], {arc.label: found.tokens[arc.argument] for arc in arcs})
        for verb, arcs in sorted(found.predicates.items())
    ]


def test_content_words_include_adverbs_but_no_function_words():
    found = outline(
        "The/det>van old/amod>van van/nsubj>hit also/advmod>hit nearly/advmod>hit hit/root "
        "two/nummod>posts/NUM posts/obj>hit in/case>Leeds Leeds/obl>hit/PROPN"
    )
    assert {found.tokens[token]: kind for token, kind in found.words.items()} == {
        "old": WordKind.PROPERTY,
        "van": WordKind.NOUN,
        "nearly": WordKind.ADVERB,
        "hit": WordKind.EVENT,
        "two": WordKind.NUMBER,
        "posts": WordKind.NOUN,
        "Leeds": WordKind.NAME,
    }


@pytest.mark.parametrize(
    ("notation", "link"),
    [
        ("brick/compound>wall wall/root>/NOUN", (LinkKind.COMPOUND, "wall", "brick", "")),
        ("Ida/root>/PROPN nurse/appos>Ida", (LinkKind.APPOSITION, "Ida", "nurse", "")),
        ("Ida/nmod:poss>car/PROPN car/root>/NOUN", (LinkKind.POSSESSOR, "car", "Ida", "")),
        ("left/root smiling/advcl>left", (LinkKind.CLAUSE, "left", "smiling", "")),
        ("left/root to/mark>eat eat/advcl>left", (LinkKind.CLAUSE, "left", "eat", "to")),
        (
            "left/root because/case>rain of/fixed>because/ADP rain/obl>left",
            (LinkKind.PHRASE, "left", "rain", "because_of"),
        ),
        (
            "key/nsubj>box is/cop>box in/case>box box/root>/NOUN",
            (LinkKind.SUBJECT, "box", "key", "in"),
        ),
    ],
)
def test_a_dependency_between_content_words_is_a_link(notation, link):
    assert links(notation) == {link}


def test_each_conjunct_has_the_link_of_the_first():
    found = links("left/root with/case>Ida Ida/obl>left/PROPN and/cc>Bo Bo/conj>Ida/PROPN")
    assert found == {(LinkKind.PHRASE, "left", name, "with") for name in ("Ida", "Bo")}


@pytest.mark.parametrize("remnant", ["orphan", "appos"])
def test_a_gapped_clause_repeats_its_verb(remnant):
    assert arguments(
        "Ida/nsubj>ate/PROPN ate/root rice/obj>ate and/cc>Bo Bo/conj>ate/PROPN "
        f"a/det>pear pear/{remnant}>Bo"
    ) == [("ate", {"ARG0": "Ida", "ARG1": "rice"}), ("ate", {"ARG0": "Bo", "ARG1": "pear"})]


def test_the_first_of_two_objects_is_the_recipient():
    (_, roles), *_ = arguments("We/nsubj>sent/PRON sent/root clients/obj>sent bills/obj>sent")
    assert roles == {"ARG0": "We", "ARG2": "clients", "ARG1": "bills"}


def test_the_object_of_cause_is_the_subject_of_its_infinitive():
    _, (verb, roles) = arguments(
        "Frost/nsubj>caused caused/root pipes/obj>caused to/mark>burst burst/acl>pipes"
    )
    assert (verb, list(roles.values())) == ("burst", ["pipes"])


@pytest.mark.parametrize(("noun", "is_expletive"), [("hours", True), ("steps", False)])
def test_it_is_an_expletive_where_an_infinitive_takes_time(noun, is_expletive):
    found = outline(f"It/nsubj>took/PRON took/root {noun}/obj>took to/mark>help help/advcl>took")
    assert found.is_expletive(0) == is_expletive


@pytest.mark.parametrize(
    ("first", "second", "differs"),
    [("", "acting", True), ("red", "blue", True), ("", "popular", False), ("red", "", False)],
)
def test_modifiers_tell_two_descriptions_apart(first, second, differs):
    def phrase(adjective):
        modifier = f"{adjective}/amod>chair" if adjective else ""
        found = outline(f"the/det>chair {modifier} chair/root>/NOUN")
        return found.noun_phrase(len(found.tokens) - 1)

    assert phrase(second).differs_from(phrase(first)) == differs


@pytest.mark.parametrize(("word", "sign"), [("over", ">"), ("nearly", "<")])
def test_a_word_before_a_number_makes_it_a_bound(word, sign):
    found = outline(f"{word}/advmod>40 40/nummod>men/NUM men/root>/NOUN")
    assert found.bounds == {1: (range(1), sign)}


@given(at_random())
def test_any_tree_has_an_outline_whose_links_join_two_different_words(document):
    (found,) = outlines_of(document)
    assert all(link.head in found.words and link.head != link.dependent for link in found.links)
    assert all(found.words[verb] is WordKind.EVENT for verb in found.predicates)
