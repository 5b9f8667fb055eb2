import pytest
from hypothesis import given
from hypothesis import strategies as st

from drts_allennlp import DrtsError, Limits, TreeError, read_tree, validate, write_tree
from drts_allennlp.meaning import Atom, Drs, Variable, to_symbol
from tests.strategies import trees

RAIN = "DRS( rain( E1 ) )"


@given(trees())
def test_a_written_tree_reads_back(tree):
    assert validate(tree) == []
    assert read_tree(write_tree(tree)) == tree


def test_any_order_spacing_and_old_spelling_is_read():
    loose = f"DRS-3(  DUPLEX( {RAIN}\t{RAIN} )\n owl( X1 ) )"
    assert str(read_tree(loose)) == f"DRS( owl( X1 ) DUP( {RAIN} {RAIN} ) )"
    assert write_tree(read_tree(loose), alignments=True).startswith("DRS-3( ")


@pytest.mark.parametrize(
    ("text", "fault", "cause"),
    [
        ("", "drs", "empty"),
        ("DRS( )", "drs", "at least one atom or scope"),
        ("DRS( rain( E1 )", "drs", "cut off"),
        (f"{RAIN} )", "drs", "closes nothing"),
        (f"{RAIN} {RAIN}", "drs", "follows the end"),
        ("DRS(rain(E1))", "drs", "space brackets"),
        (f"DRS( {RAIN} )", "drs", "needs a scope"),
        (f"DRS( K1( {RAIN} ) )", "drs", "belongs in an SDRS"),
        (f"SDRS( K1( {RAIN} ) K2( {RAIN} ) )", "drs", "at least one relation"),
        (f"SDRS( K1( {RAIN} ) as( K1 K1 ) )", "drs", "two segments, found one"),
        (f"DRS( IMP( {RAIN} ) )", "scoped", "IMP needs two boxes, found one"),
        (f"DRS( P1( {RAIN} ) P1( {RAIN} ) )", "scoped", "opens a second time"),
        ("DRS( NOT( rain( E1 ) ) )", "scoped", "only boxes"),
        ("DRS( rain( ) )", "atomic", "found none"),
        ("DRS( give( E1 X1 X2 ) )", "atomic", "found 3"),
        (f"SDRS( K1( {RAIN} ) K2( {RAIN} ) as( K1 K3 ) )", "atomic", "two segments of its SDRS"),
    ],
)
def test_each_rule_is_named(text, fault, cause):
    with pytest.raises(TreeError, match=cause) as refused:
        read_tree(text)
    assert refused.value.violations[0].fault == fault


def test_a_caret_points_at_the_fault():
    with pytest.raises(TreeError) as refused:
        read_tree(f"DRS( IMP( {RAIN} ) )")
    _, excerpt, caret = str(refused.value).splitlines()
    assert caret.index("^") == excerpt.index("IMP")


@given(st.lists(st.sampled_from(["DRS(", "SDRS(", "K1(", "NOT(", "a(", "X1", ")", ")", "(", "é"])))
def test_any_tokens_give_a_tree_or_the_own_error(tokens):
    try:
        tree = read_tree(" ".join(["DRS(", *tokens]))
    except DrtsError as error:
        assert str(error)
    else:
        assert validate(tree) == []


@given(st.text() | st.sampled_from(["DRS", "SDRS-1", "NOT", "K1", "P2", "X1", "(", ")", "a b"]))
def test_any_word_can_be_a_relation(word):
    tree = Drs((Atom(to_symbol(word), (Variable("X", 1),)),))
    assert read_tree(str(tree)) == tree


def test_depth_is_limited_and_adjustable():
    deep = "DRS( NOT( " * 2000 + RAIN + " ) )" * 2000
    with pytest.raises(DrtsError, match="limit of 200"):
        read_tree(deep)
    assert str(read_tree(deep, limits=Limits(depth=5000))) == deep
