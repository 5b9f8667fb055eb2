from hypothesis import given

from drts_allennlp import read_tree, to_clauses
from drts_allennlp.meaning import to_graph
from drts_allennlp.meaning.clauses import without_repeats
from tests.strategies import trees


def written(clauses):
    return [str(clause) for clause in clauses]


def test_every_kind_of_node():
    tree = read_tree(
        "SDRS( K1( DRS( P1( DRS( Card( X2 CARD_NUMBER ) ) ) Card( X1 CARD_NUMBER )"
        " a( X1 ) a( X1 ) ) )"
        " K2( DRS( IMP( DRS( Timex( X3 TIME_NUMBER ) ) DRS( b( X3 ) ) ) ) ) as( K1 K2 ) )"
    )
    assert written(to_clauses(tree)) == [
        "b0 as b1 b3",
        "b0 DRS b1",
        "b0 DRS b3",
        'b1 Card x1 "CARD_NUMBER-0"',
        "b1 a x1",
        "b1 Prop p1 b2",
        'b2 Card x2 "CARD_NUMBER-1"',
        "b3 IMP b4 b5",
        'b4 Timex x3 "TIME_NUMBER-0"',
        "b5 b x3",
    ]


def test_a_referent_of_the_graph_belongs_to_the_outermost_box_that_needs_it():
    tree = read_tree("DRS( NOT( DRS( Agent( E1 X1 ) ) ) max( X1 ) )")
    assert set(written(to_graph(to_clauses(tree)))) == {
        *("b0 ref x1", "b1 ref e1"),
        *("b0 max c0", "c0 arg1 x1"),
        *("b0 NOT c1", "c1 arg1 b1"),
        *("b1 Agent c2", "c2 arg1 e1", "c2 arg2 x1"),
    }


@given(trees(referents=1, sorts="X"))
def test_dropping_repeats_keeps_the_clauses(tree):
    assert to_clauses(without_repeats(tree)) == to_clauses(tree)
    assert len(list(without_repeats(tree).conditions())) == len(to_clauses(tree))
