"""The scopes that a syntax asks for."""

from dataclasses import replace

import pytest
from hypothesis import given

from drts_allennlp.corpora.syntax import Arc, Syntax
from drts_allennlp.syntax.mending import mended
from drts_allennlp.syntax.outline import outlines_of
from drts_allennlp.syntax.regions import Regions
from tests.analysed import analysed, at_random

SCOPES = {
    "He/nsubj>sing does/aux>sing not/advmod>sing sing/root and/cc>dance does~2/aux>dance "
    "not~2/advmod>dance dance/conj>sing/VERB": {"sing": "NOT", "dance": "NOT"},
    "He/nsubj>sing did/aux>sing not/advmod>sing sing/root and/cc>left left/conj>sing/VERB": {
        "sing": "NOT",
        "left": "",
    },
    "You/nsubj>eat must/aux>eat not/advmod>eat eat/root or/cc>drink drink/conj>eat/VERB": {
        "eat": "NEC NOT OR EITHER",
        "drink": "NEC NOT OR EITHER",
    },
    "Nobody/nsubj>met met/root the/det>cook cook/obj>met who/nsubj>quit/PRON quit/acl:relcl>cook": {
        "met": "NOT",
        "quit": "",
    },
    "We/nsubj>swim can/aux>swim not/advmod>swim swim/root": {"swim": "NOT POS"},
    "We/nsubj>stay stay/root unless/mark>rains it/nsubj>rains rains/advcl>stay": {
        "stay": "IF THEN",
        "rains": "IF NOT",
    },
    "She/nsubj>say did/aux>say not/advmod>say say/root he/nsubj>lied lied/ccomp>say": {
        "say": "NOT",
        "lied": "NOT P",
    },
    "According/case>Ann to/fixed>According Ann/obl>sank it/nsubj>sank sank/root": {"sank": "P"},
    "Rowing/csubj>easy is/cop>easy not/advmod>easy easy/root>/ADJ": {"rowing": "", "easy": "NOT"},
    "He/nsubj>came came/root with/case>money no/det>money money/obl>came": {
        "came": "",
        "money": "NOT",
    },
    "Paid/root :/punct>Paid No/discourse>Paid/INTJ": {"paid": "NOT"},
    "Will/nsubj>won/PROPN won/root": {"won": ""},
}


@pytest.mark.parametrize(("notation", "scopes"), SCOPES.items())
def test_a_word_is_within_the_scopes_of_its_own_clause(notation, scopes):
    tree = outlines_of(analysed(notation))[0].tree
    at = dict(zip(tree.words, Regions(tree).at, strict=True))
    chains = {word: [region.kind for region in at[word].outwards()][::-1] for word in scopes}
    assert {word: " ".join(chain) for word, chain in chains.items()} == scopes


def mended_syntax(document):
    return mended(*document.syntax, *document.sentences)


def arguments(document):
    tree = outlines_of(replace(document, syntax=(mended_syntax(document),)))[0].tree
    return {verb: {arc.argument for arc in arcs} for verb, arcs in tree.participants.items()}


def test_a_bare_verb_of_a_list_has_the_first_ones_subject_and_a_later_object():
    notation = "We/nsubj>wash wash/root ,/punct>dry dry/conj>wash and/cc>fold fold/conj>wash/VERB"
    document = analysed(f"{notation} linen/obj>wash")
    assert arguments(document) == {1: {0, 6}, 3: {0, 6}, 5: {0, 6}}


@pytest.mark.parametrize(("more", "is_shared"), [("", True), (" home/advmod>go", False)])
def test_an_object_of_the_last_two_verbs_is_of_a_bare_one_before(more, is_shared):
    verbs = "dry/conj>go/VERB and/cc>fold fold/conj>go/VERB"
    document = analysed(f"go/root{more} ,/punct>dry {verbs} linen/obj>fold")
    (syntax,), linen = document.syntax, len(document.sentences[0]) - 1
    assert arguments(document)[0] == set()
    syntax = replace(syntax, arguments=(*syntax.arguments, Arc(linen - 3, linen, "ARG1")))
    assert (linen in arguments(replace(document, syntax=(syntax,)))[0]) == is_shared


@pytest.mark.parametrize(
    ("notation", "relations"),
    [
        ("Ann/nsubj>left/PROPN Will/aux>left left/root", "nsubj flat root"),
        ("Ann/nsubj>left/PROPN Can/nsubj>left/PROPN left/root", "nsubj flat root"),
        ("Mr/compound>Will/PROPN Will/aux>left left/root", "compound nsubj root"),
        ("Ann/nsubj>Go/PROPN Will/aux>Go Go/root", "nsubj aux root"),
        ("Ann/nsubj>go/PROPN will/aux>go go/root", "nsubj aux root"),
    ],
)
def test_a_surname_is_no_auxiliary(notation, relations):
    assert mended_syntax(analysed(notation)).relations == tuple(relations.split())


@pytest.mark.parametrize(("verb", "head"), [("leaves", "asks"), ("leave", "pay"), ("left", "pay")])
def test_a_verb_with_a_tense_is_a_conjunct_of_its_like_and_not_of_an_infinitive(verb, head):
    document = analysed(f"asks/root to/mark>pay pay/xcomp>asks and/cc>{verb} {verb}/conj>pay/VERB")
    assert document.sentences[0][mended_syntax(document).heads[-1]] == head


@pytest.mark.parametrize(
    ("notation", "arc", "expected"),
    [
        ("is/cop>cook cook/root>/NOUN who/nsubj>sings/PRON sings/acl:relcl>cook", (3, 1), {1}),
        ("is/cop>cook cook/root>/NOUN singing/acl>cook", (2, 1), {1}),
        ("told/root Bob/obj>told it/nsubj>sank sank/ccomp>told", (3, 1), {2}),
        ("told/root Bob/obj>told to/mark>row row/xcomp>told", (3, 1), {1}),
        ("plan/nsubj:outer>sell is/cop>sell to/mark>sell sell/root hay/obj>sell", (3, 4), {4}),
    ],
)
def test_an_argument_is_in_its_clause_or_is_one_that_the_clause_lacks(notation, arc, expected):
    document = analysed(notation)
    syntax = replace(document.syntax[0], arguments=(Arc(*arc, "ARG1"),))
    assert arguments(replace(document, syntax=(syntax,)))[arc[0]] == expected


@given(at_random())
def test_any_syntax_is_still_a_tree_when_it_is_mended_and_written(document):
    syntax = mended_syntax(document)
    assert Syntax.from_json(syntax.to_json(), len(document.sentences[0])) == syntax
