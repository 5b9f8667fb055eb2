"""Referents that become one, and stay within reach."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drts_allennlp import read_sbn, read_tree, validate
from drts_allennlp.meaning import Atom, Variable, rename
from drts_allennlp.meaning.accessibility import inaccessible_referents
from drts_allennlp.meaning.linking import link
from drts_allennlp.meaning.sbn import to_tree
from drts_allennlp.meaning.sbn.anaphora import with_anaphora
from drts_allennlp.meaning.scopes import stances
from tests.strategies import sbns, trees

X1, X2, X3 = entities = [Variable("X", number) for number in (1, 2, 3)]
links = st.dictionaries(st.sampled_from(entities[1:]), st.just(X1))


def atoms(tree):
    return {condition for condition in tree.conditions() if isinstance(condition, Atom)}


@given(trees(), links, st.sets(st.sampled_from(entities)))
def test_linking_loses_nothing_and_strands_no_referent(tree, links, definite):
    linked = link(tree, links, definite)
    assert atoms(linked) >= atoms(rename(tree, lambda variable: links.get(variable, variable)))
    assert (inaccessible_referents(linked), validate(linked)) == (set(), [])


@given(trees(), links)
def test_linking_changes_the_polarity_of_no_event(tree, links):
    def events(tree):
        concepts = (s for s in stances(tree) if len(s.atom.arguments) == 1)
        events = (s for s in concepts if getattr(s.atom.arguments[0], "sort", "") == "E")
        return {(s.atom, s.denied) for s in events if s.atom.relation != "event"}

    assert events(link(tree, links, ())) == events(tree)


@pytest.mark.parametrize(
    ("tree", "stranded"),
    [
        ("IMP( DRS( cat( X1 ) ) DRS( Agent( E1 X1 ) ) )", False),
        ("IMP( DRS( Agent( E1 X1 ) ) DRS( cat( X1 ) ) )", True),
        ("OR( DRS( cat( X1 ) ) DRS( Agent( E1 X1 ) ) )", True),
        ("NOT( DRS( cat( X1 ) ) ) POS( DRS( male( X1 ) ) )", True),
        ("P1( SDRS( K1( DRS( cat( X1 ) ) ) K2( DRS( Agent( E1 X1 ) ) ) as( K1 K2 ) ) )", False),
    ],
)
def test_what_is_accessible(tree, stranded):
    assert inaccessible_referents(read_tree(f"DRS( {tree} )")) == ({X1} if stranded else set())


def test_a_name_rises_and_what_is_denied_of_it_stays():
    tree = read_tree("DRS( male( X2 ) NOT( DRS( tom( X1 ) rich( X1 ) ) ) )")
    assert link(tree, {X2: X1}, {X1}) == read_tree(
        "DRS( male( X1 ) tom( X1 ) NOT( DRS( rich( X1 ) ) ) )"
    )


def test_what_a_bound_pronoun_owns_sinks_with_it():
    before = "DRS( now( T1 ) male( X2 ) goat( X3 ) Of( X3 X2 ) "
    before += "IMP( DRS( monk( X1 ) ) DRS( Theme( E1 X3 ) ) ) )"
    after = "DRS( now( T1 ) IMP( DRS( monk( X1 ) male( X1 ) ) "
    after += "DRS( Theme( E1 X3 ) Of( X3 X1 ) goat( X3 ) ) ) )"
    assert link(read_tree(before), {X2: X1}, {X3}) == read_tree(after)


@given(sbns(), st.data())
def test_any_anaphora_leaves_sbn_well_formed_and_within_reach(sbn, data):
    positions = st.sampled_from(list(sbn.concepts()))
    linked = with_anaphora(sbn, data.draw(st.lists(st.tuples(positions, positions), max_size=3)))
    assert read_sbn(str(linked)) == linked
    assert inaccessible_referents(to_tree(linked)) == set()


def test_an_edge_that_would_close_a_cycle_is_turned_round():
    sbn = read_sbn("man.n.01 Co-Theme +2 male.n.02 dog.n.01 Owner -1")
    assert str(with_anaphora(sbn, [(1, 0)])).startswith("man.n.01 Co-Theme +2 ANA +1 male.n.02 dog")
