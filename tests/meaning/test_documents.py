"""Cutting a document's tree into sentences, anchoring it, and putting it together again."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from drts_allennlp import read_tree, score, to_clauses, validate
from drts_allennlp.corpora import GOLD_FIRST, Document, read_records
from drts_allennlp.meaning import align_by_lemma, join
from drts_allennlp.meaning.grounding.anchoring import anchor
from drts_allennlp.meaning.grounding.presupposition import take_apart
from drts_allennlp.meaning.grounding.words import Words, describes
from drts_allennlp.meaning.naming import variables
from drts_allennlp.modules.joining import NameLinker
from tests.places import RELEASE
from tests.strategies import trees


def document(name):
    return next(r for r in read_records(RELEASE) if r.id == name).document(GOLD_FIRST)


def presupposed(sentence):
    return {atom.relation for atom in take_apart(sentence.tree)[0].atoms}


@given(st.lists(trees(depth=2), min_size=2, max_size=4))
def test_joined_trees_are_well_formed_and_share_no_variable(parts):
    joined = join(parts)
    assert validate(joined) == []
    assert len(variables(joined)) == len(parts) + sum(len(variables(part)) for part in parts)
    assert [atom.relation for atom in joined.atoms] == ["CONTINUATION"] * (len(parts) - 1)


def test_a_condition_goes_to_its_sentence_or_follows_its_variable():
    first, second = document("p20/d0001").by_sentence()
    assert presupposed(first) == {"now", "max", "male"}
    assert presupposed(second) == {"now", "john"}


def test_linked_sentences_restate_each_mention():
    sentences = document("p20/d0002").linked_sentences()
    assert list(map(presupposed, sentences)) == [
        {"now", "ferry", "port_ellen"},
        {"now", "ferry"},
        {"now", "neuter"},
    ]
    assert [len(sentence.earlier) for sentence in sentences] == [0, 1, 2]


def test_a_tree_in_brackets_is_anchored_as_the_release_is():
    def anchors(whole):
        trees = ((anchor(part.tree, part.words), part) for part in whole.linked_sentences())
        return [
            {(a.relation, a.tokens[:1]) for b in tree.boxes() for a in b.atoms if describes(a)}
            for tree, _ in trees
        ]

    whole = document("p20/d0002")
    assert anchors(replace(whole, tree=read_tree(str(whole.tree)))) == anchors(whole)


def test_a_presupposition_goes_to_the_sentence_that_uses_it():
    tree = read_tree(
        "SDRS( K1( DRS( cat( X1 ) ) ) K2( SDRS( K3( DRS( cat( X2 ) sleep( E1 ) Agent( E1 X2 ) ) ) "
        "K4( DRS( eat( E2 ) Agent( E2 X1 ) ) ) CONTINUATION( K3 K4 ) ) ) PRESUPPOSITION( K1 K2 ) )"
    )
    words = (("a", "cat", "sleep"), ("the", "other", "cat", "eat"))
    assert list(map(presupposed, Document(words, words, tree).by_sentence())) == [set(), {"cat"}]


def test_linking_by_names_restores_all_but_the_pronoun():
    whole = document("p20/d0002")
    result = score(NameLinker()(whole.linked_sentences()), whole.tree).exact
    assert (result.gold - result.matched, result.predicted - result.matched) == (2, 2)


def test_without_a_box_of_presuppositions_linking_is_an_option():
    trees = ["DRS-0( max( X1 ) fall( E1 ) )", "DRS-1( max( X1 ) fall( E1 ) )"]
    parts = [Document((("Max", "fell"),), tree=read_tree(tree)) for tree in trees]
    assert "DRS( max( X2 ) fall( E2 ) )" in str(NameLinker()(parts))
    assert "DRS( max( X1 ) fall( E2 ) )" in str(NameLinker(presuppositions=False)(parts))


def test_a_box_is_aligned_to_the_sentence_of_most_of_its_conditions():
    tree = read_tree("DRS( a( X1 ) b( X2 ) c( X3 ) NOT( DRS( Equ( X1 X2 ) ) ) )")
    aligned = align_by_lemma(tree, [["a"], ["b", "c"]])
    assert [box.sentence for box in aligned.boxes()] == [1, 1]


def test_text_order_follows_the_words_and_keeps_the_clauses():
    tokens = ["Ann", "sang", "in", "Oslo"]
    tree = read_tree("DRS-0( oslo( X2 ) in( E1 X2 ) AGENT( E1 X1 ) sing( E1 ) ann( X1 ) )")
    ordered = anchor(tree, [Words.of(tokens, ["ann", "sing", "in", "oslo"])], text_order=True)
    assert [(atom.relation, *atom.tokens) for atom in ordered.atoms] == [
        ("ann", 0),
        ("sing", 1),
        ("AGENT", 1),
        ("in", 2),
        ("oslo", 3),
    ]
    assert set(to_clauses(ordered)) == set(to_clauses(tree))
    assert ordered.token == 1


@given(trees(), st.lists(st.sampled_from(["at", "owl", "3", "as", "he"]), min_size=1))
def test_anchoring_changes_no_condition(tree, tokens):
    anchored = anchor(align_by_lemma(tree, [tokens]), [Words.of(tokens, tokens)])
    assert anchored == tree
    assert all(0 <= t < len(tokens) for b in anchored.boxes() for a in b.atoms for t in a.tokens)
