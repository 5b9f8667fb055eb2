"""Corrections of the GMB's negations, and the doubts about a parse."""

import json

import pytest

from drts_allennlp import Document, Parse, read_tree, score
from drts_allennlp.analysis.warnings import find_warnings
from drts_allennlp.dataset_readers import DrtsTreesReader
from drts_allennlp.meaning.sbn import read_sbn, to_tree
from drts_allennlp.models import Prediction
from drts_allennlp.outcomes import Outcome
from drts_allennlp.text import Lemmatizer, split


def document(text):
    return Lemmatizer()(split(Document(text=text)))


def taught(write, text, tree, **options):
    given = document(text)
    line = {"sentences": given.sentences, "lemmas": given.lemmas, "gold": f"DRS( {tree} )"}
    instances = DrtsTreesReader(**options).read(write("a.jsonl", json.dumps(line)))
    return [instance["document"].document.tree for instance in instances]


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        (
            "Ann sang and never sold a song.",
            "ann( X1 ) sing( E1 ) AGENT( E1 X1 ) never( E2 ) sell( E2 ) AGENT( E2 X1 ) "
            "song( X2 ) THEME( E2 X2 )",
            "ann( X1 ) sing( E1 ) AGENT( E1 X1 ) "
            "NOT( DRS( sell( E2 ) AGENT( E2 X1 ) song( X2 ) THEME( E2 X2 ) ) )",
        ),
        (
            "Nobody called.",
            "nobody( X1 ) call( E1 ) Agent( E1 X1 )",
            "NOT( DRS( person( X1 ) call( E1 ) Agent( E1 X1 ) ) )",
        ),
        ("It no longer works.", "no( E1 ) longer( E1 ) work( E1 )", "NOT( DRS( work( E1 ) ) )"),
        (
            "We did not see any owl.",
            "NOT( DRS( IMP( DRS( owl( X1 ) ) DRS( see( E1 ) ) ) ) )",
            "NOT( DRS( owl( X1 ) see( E1 ) ) )",
        ),
        (
            "You must not smoke.",
            "NOT( DRS( NEC( DRS( smoke( E1 ) ) ) ) )",
            "NEC( DRS( NOT( DRS( smoke( E1 ) ) ) ) )",
        ),
        ("Not only owls hoot.", *["not( X1 ) only( X1 ) owl( X1 ) hoot( E1 ) Agent( E1 X1 )"] * 2),
        (
            "We did not see every owl.",
            *["NOT( DRS( IMP( DRS( owl( X1 ) ) DRS( see( E1 ) ) ) ) )"] * 2,
        ),
    ],
)
def test_a_negation_is_put_right_only_if_the_reader_is_asked_to(text, wrong, right, write):
    (tree,) = taught(write, text, wrong, corrected=True)
    assert score(tree, f"DRS( {right} )").exact.f1 == 1
    assert taught(write, text, wrong) == [read_tree(f"DRS( {wrong} )")]


def test_a_tree_that_cannot_be_put_right_is_left_out_and_counted(write, caplog):
    assert taught(write, "Ann did not sing.", "ann( X1 ) sing( E1 )", corrected=True) == []
    assert "Left out 1 item(s) with a negative word" in caplog.text


@pytest.mark.parametrize(
    ("text", "tree", "message"),
    [
        ("Ann never sang.", "never( E1 ) sing( E1 )", '"never" has no negation'),
        ("Ann didn’t sing or dance.", "sing( E1 ) dance( E2 )", '"n’t" has no negation'),
        (
            "Each owl hoots.",
            "IMP( DRS( owl( X1 ) ) DRS( NOT( DRS( hoot( E1 ) ) ) ) )",
            "no word brings",
        ),
        ("Ann must leave, but Max may work.", "NEC( DRS( leave( E1 ) ) ) max( X1 )", 'verb "work"'),
        ("Ann arrived and sat.", "arrive( E1 )", 'verb "sat"'),
        ("I do not like it.", "NOT( DRS( thing( X1 ) ) )", 'verb "like"'),
        ("Ann has not left work.", "NOT( DRS( leave( E1 ) ) )", None),
        ("No, other owls hoot.", "hoot( E1 ) NOT( DRS( EQ( X1 X2 ) ) )", None),
        ("Ann not only sang, she gave up.", "sing( E1 ) give_up.v.01( E2 )", None),
        ("Owls rarely hoot.", "hoot( E1 )", '"rarely" is in no condition'),
        ("Owls rarely hoot.", "hoot( E1 ) rarely.r.01( S1 )", None),
        ("Owls scarcely hoot.", "NOT( DRS( hoot( E1 ) ) )", None),
        ("Owls that do not eat seldom hoot.", "NOT( DRS( eat( E1 ) ) ) hoot( E2 )", '"seldom"'),
        (
            "If Ann sings, so be it.",
            "IMP( DRS( sing( E1 ) ) DRS( thing( X1 ) ) )",
            '"If" has no implication',
        ),
    ],
)
def test_doubts(text, tree, message):
    said = list(find_warnings(read_tree(f"DRS( {tree} )"), document(text).sentences))
    assert [message in doubt.message for doubt in said] == [True] * bool(message)


def test_the_nested_negations_of_sbn_need_no_negative_word():
    sentences = document("Every owl hoots.").sentences
    every, no = (
        to_tree(read_sbn(f"NEGATION <1 owl.n.01 {second} hoot.v.01 Agent -1"))
        for second in ("NEGATION <1", "")
    )
    assert [len(list(find_warnings(tree, sentences, is_sbn=True))) for tree in (every, no)] == [
        0,
        1,
    ]


@pytest.mark.parametrize(
    ("text", "sbn", "messages"),
    [
        ("If it rains, I pay.", "rain.v.01 CONSEQUENCE <1 pay.v.01", []),
        ("If it rains, I pay.", "NEGATION <1 rain.v.01 NEGATION <1 pay.v.01", []),
        ("If it rains, I pay.", "rain.v.01 pay.v.01", ['"If" has no implication in the tree']),
        ("I wonder if it rains.", "wonder.v.01 rain.v.01", []),
        ("Ann asked her son if it rains.", "ask.v.02 rain.v.01", []),
        ("I pay as if it rains.", "pay.v.01 rain.v.01", []),
        ("I pay if it rains.", "pay.v.01 PRECONDITION <1 rain.v.01", []),
        ("I pay if it rains.", "pay.v.01 rain.v.01", ['"if" has no implication in the tree']),
        ("Unless it rains, I pay.", "NEGATION <1 rain.v.01 CONSEQUENCE <2 pay.v.01", []),
        (
            "Unless it rains, I pay.",
            "rain.v.01 CONSEQUENCE <1 pay.v.01",
            ['"Unless" has no negation in the tree'],
        ),
    ],
)
def test_a_lost_condition_is_doubted(text, sbn, messages):
    found = find_warnings(to_tree(read_sbn(sbn)), document(text).sentences, is_sbn=True)
    assert [doubt.message for doubt in found] == messages


def test_a_line_has_its_warnings_by_sentence_and_keeps_the_users_own():
    tree = read_tree("SDRS-0( K1( DRS-0( sing( E1 ) ) ) K2( DRS-1( call( E2 ) ) ) and( K1 K2 ) )")
    parse = Prediction(document("Ann sang. Nobody called."), tree, 0.9).to_parse()
    line = Outcome(1, parse, given={"warnings": "mine"}).to_json()
    assert line["warnings"] == [{"sentence": 1, "message": '"Nobody" has no negation in the tree'}]
    assert line["input_warnings"] == "mine"
    assert Parse.from_json(line).warnings == parse.warnings
