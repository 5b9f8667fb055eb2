"""SBN as a value, and its tree view."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drts_allennlp import DrtsError, read_sbn, read_tree, to_clauses, validate
from drts_allennlp.export import draw, to_dot, to_fol, to_penman, to_svg
from drts_allennlp.meaning import Atom
from drts_allennlp.meaning.sbn import SbnError, join_sbn, to_tree, to_triples
from drts_allennlp.meaning.sbn.sequence import FIRST_BOX
from drts_allennlp.meaning.scopes import stances
from tests.strategies import sbns


def view(text):
    return str(to_tree(read_sbn(text)))


@given(sbns())
def test_what_is_written_is_read_back(sbn):
    assert read_sbn(str(sbn)) == sbn
    assert (
        read_sbn("%%% a header\n" + "".join(f'{node}  % a "comment\n' for node in sbn.nodes)) == sbn
    )


@settings(max_examples=500)
@given(sbns())
def test_the_view_is_well_formed_and_has_every_concept_and_negation(sbn):
    tree = to_tree(sbn)
    assert validate(tree) == []
    assert read_tree(str(tree)) == tree
    names = Counter(c.relation if isinstance(c, Atom) else c.kind for c in tree.conditions())
    wanted = Counter(concept.synset for concept in sbn.concepts().values())
    assert {name: names[name] for name in wanted} == wanted
    assert names["NOT"] == sum(c.name == "NEGATION" for c in sbn.connectors().values())


@given(sbns())
def test_every_export_takes_the_view(sbn):
    tree = to_tree(sbn)
    assert all(export(tree) for export in (draw, to_dot, to_fol, to_penman, to_svg))


@settings(max_examples=200)
@given(
    sbns(connectors=["NEGATION", "NEGATION", "CONJUNCTION"], box_roles=False),
    st.sets(st.sampled_from(["cat.n.01", "time.n.08", "see.v.01", "red.a.01"])),
)
def test_the_view_is_true_when_the_sbn_is(sbn, false_concepts):
    """In a world of one thing, of which every role holds."""
    members, ties = sbn.boxes(), sbn.ties()

    def holds(box):
        below = (holds(b) != (sbn.nodes[b].name == "NEGATION") for b in ties if ties[b] == box)
        return all(below) and false_concepts.isdisjoint(sbn.nodes[c].synset for c in members[box])

    def is_true(box):
        below = (is_true(scope.boxes[0]) != (scope.kind == "NOT") for scope in box.scopes)
        return all(below) and false_concepts.isdisjoint(atom.relation for atom in box.atoms)

    assert is_true(to_tree(sbn)) == holds(FIRST_BOX)


@settings(max_examples=200)
@given(
    sbns(connectors=["NEGATION", "NEGATION", "POSSIBILITY", "CONTRAST"], box_roles=False),
    st.sampled_from(["CONTINUATION", "CONTRAST", "EXPLANATION", "CONSEQUENCE"]),
    st.integers(1, 3),
    st.sampled_from(["", "Agent -1", "Agent -2"]),
)
def test_no_earlier_negation_denies_a_further_clause(sbn, connector, back, role):
    tree = to_tree(read_sbn(f"cat.n.01 {sbn} {connector} <{back} sing.v.01 {role}"))
    (stance,) = [stance for stance in stances(tree) if stance.atom.relation == "sing.v.01"]
    assert not stance.denied
    assert "POS" not in stance.operators


A, B, C = "DRS( a.v.01( E1 ) )", "DRS( b.v.01( E2 ) )", "DRS( c.v.01( E3 ) )"


@pytest.mark.parametrize(
    ("sbn", "tree"),
    [
        ("a.v.01 CONSEQUENCE <1 b.v.01", f"DRS( IMP( {A} {B} ) )"),
        ("CONDITION <1 a.v.01 CONSEQUENCE <1 b.v.01", f"DRS( IMP( {A} {B} ) )"),
        ("NEGATION <1 a.v.01 CONSEQUENCE <1 b.v.01", f"DRS( IMP( DRS( NOT( {A} ) ) {B} ) )"),
        (
            "a.v.01 Proposition >1 NEGATION <0 b.v.01 CONSEQUENCE <1 c.v.01",
            f"DRS( a.v.01( E1 ) Proposition( E1 P1 ) P1( DRS( IMP( DRS( NOT( {B} ) ) {C} ) ) ) )",
        ),
        (
            "CONDITION <1 NEGATION <1 a.v.01 CONSEQUENCE <1 b.v.01",
            f"DRS( IMP( DRS( NOT( {A} ) ) {B} ) )",
        ),
        ("NEGATION <1 a.v.01 PRECONDITION <1 b.v.01", f"DRS( IMP( {B} DRS( NOT( {A} ) ) ) )"),
        (
            "a.v.01 ALTERNATION <1 b.v.01 CONSEQUENCE <1 c.v.01",
            f"DRS( IMP( DRS( OR( {A} {B} ) ) {C} ) )",
        ),
        (
            "NEGATION <1 POSSIBILITY <1 a.v.01 EXPLANATION <1 b.v.01",
            f"SDRS( K1( DRS( NOT( DRS( POS( {A} ) ) ) ) ) K2( {B} ) EXPLANATION( K1 K2 ) )",
        ),
        (
            "NEGATION <1 cat.n.01 NEGATION <1 a.v.01 RESULT <1 b.v.01 Agent -2",
            f"DRS( NOT( DRS( cat.n.01( X1 ) NOT( SDRS( K1( {A} )"
            " K2( DRS( b.v.01( E2 ) Agent( E2 X1 ) ) ) RESULT( K1 K2 ) ) ) ) ) )",
        ),
        ("a.v.01 PRECONDITION <1 b.v.01", f"DRS( IMP( {B} {A} ) )"),
        ("ALTERNATION <1 a.v.01 ALTERNATION <2 b.v.01", f"DRS( OR( {A} {B} ) )"),
        ("a.v.01 ALTERNATION <1 b.v.01", f"DRS( OR( {A} {B} ) )"),
        ("POSSIBILITY <1 a.v.01 NECESSITY <7 b.v.01", f"DRS( POS( {A} ) NEC( {B} ) )"),
        ("a.v.01 NEGATION -1 b.v.01", f"DRS( a.v.01( E1 ) NOT( {B} ) )"),
        (
            "a.v.01 CONTRAST <1 b.v.01 RESULT <1 c.v.01",
            f"SDRS( K1( {A} ) K2( {B} ) K3( {C} ) CONTRAST( K1 K2 ) RESULT( K2 K3 ) )",
        ),
        (
            "a.v.01 Proposition >1 CONTINUATION <0 b.v.01",
            f"DRS( a.v.01( E1 ) Proposition( E1 P1 ) P1( {B} ) )",
        ),
        (
            "b.v.01 CONTINUATION <0 a.v.01 Proposition <1 CONTINUATION <2 c.v.01",
            f"SDRS( K1( DRS( a.v.01( E1 ) Proposition( E1 P1 ) P1( {B} ) ) ) K2( {C} )"
            " CONTINUATION( K1 K2 ) )",
        ),
        ("cat.n.01 male.n.02 ANA -1", "DRS( cat.n.01( X1 ) male.n.02( X1 ) )"),
        (
            'city.n.01 Name "New York" Quantity 25 Value X1',
            'DRS( city.n.01( X1 ) Name( X1 "New~York" ) Quantity( X1 25 ) Value( X1 "X1" ) )',
        ),
    ],
)
def test_each_connector_has_its_form(sbn, tree):
    assert view(sbn) == tree


def test_a_name_is_quoted_once_in_a_clause_and_is_a_constant_in_logic():
    tree = to_tree(read_sbn('city.n.01 Name "Oslo" time.n.08 EQU now'))
    assert 'b0 Name x1 "Oslo"' in map(str, to_clauses(tree))
    assert (
        to_fol(tree) == "exists t1 x1.(city_n_01(x1) & Name(x1,Oslo) & time_n_08(t1) & (t1 = now))"
    )


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("", "has no concept", 0),
        ("cat.n.01\nsleep.v.01 Agent -2", "-2, which points at no concept", 1),
        ("say.v.01 Proposition >1", "points at no box", 0),
        ("cat.n.01 Agent +1\n\nsleep.v.01 Agent -1", "is part of a cycle", None),
        ("say.v.01 Proposition <0", "is part of a cycle", 0),
        ("cat.n.01 Agent", "needs an argument", 0),
        ("cat.n.01 Agent sleep.v.01", "needs an argument", 0),
        ("NEGATION cat.n.01", "needs the box", 0),
        ("Agent -1 cat.n.01", "must follow its concept", 0),
        ("cat.n.01 sleep", "is no concept", 0),
        ('cat.n.01 Name "Old Tom\ndog.n.01 Name "Rex"', "never closes", 0),
    ],
)
def test_bad_sbn_gets_its_cause_and_line(text, cause, line):
    with pytest.raises(SbnError, match=cause) as raised:
        read_sbn(text)
    assert line in (raised.value.line, None)


def test_depth_is_limited_and_length_is_not():
    with pytest.raises(DrtsError, match="nested brackets"):
        view("NEGATION <1 cat.n.01 " * 5000)
    assert view("cat.n.01 " + "CONTINUATION <1 cat.n.01 ANA -1 " * 5000).count("( X1 )") == 5001


@given(st.lists(sbns(box_roles=False), min_size=1, max_size=3))
def test_joining_keeps_every_triple(parts):
    joined = read_sbn(str(join_sbn(parts)))
    labels = Counter(triple.relation for part in parts for triple in to_triples(part))
    labels[":continuation"] += len(parts) - 1
    assert Counter(triple.relation for triple in to_triples(joined)) == labels
