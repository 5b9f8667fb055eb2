import pytest

from drts_allennlp import read_tree
from drts_allennlp.meaning.binding import universes


@pytest.mark.parametrize(
    ("tree", "homes"),
    [
        ("DRS( IMP( DRS( a( X1 ) ) DRS( b( X1 X2 ) ) ) )", ["", "X1", "X2"]),
        ("DRS( OR( DRS( a( X1 ) ) DRS( b( X1 X2 ) ) ) )", ["X1", "", "X2"]),
        ("DRS( NOT( DRS( a( X1 ) ) ) P1( DRS( b( X1 ) ) ) )", ["P1 X1", "", ""]),
        ("SDRS( K1( DRS( a( X1 ) ) ) K2( DRS( b( X1 X2 ) ) ) c( K1 K2 ) )", ["", "X1", "X2"]),
    ],
)
def test_a_referent_is_accessible_from_all_its_uses(tree, homes):
    assert [" ".join(map(str, result)) for result in universes(read_tree(tree))] == homes


def test_walking():
    tree = read_tree("DRS( a( X1 ) P1( DRS( Equ( X1 X1 ) ) ) )")
    first, scope, second = tree.conditions()
    assert tree.referents() == {first.arguments[0]: [first, second], scope.label: []}
