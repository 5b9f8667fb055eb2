from hypothesis import given
from rich.cells import cell_len

from drts_allennlp import read_tree
from drts_allennlp.export import draw
from tests.strategies import trees


def test_referents_stand_above_their_conditions():
    assert draw(read_tree("DRS( max( X1 ) NOT( DRS( go( E1 ) ) ) )")).splitlines() == [
        "┌──────────────┐",
        "│ x1           │",
        "├──────────────┤",
        "│ max(x1)      │",
        "│   ┌────────┐ │",
        "│ ¬ │ e1     │ │",
        "│   ├────────┤ │",
        "│   │ go(e1) │ │",
        "│   └────────┘ │",
        "└──────────────┘",
    ]


@given(trees())
def test_boxes_stay_aligned_and_words_stay_text(tree):
    drawn = draw(read_tree(str(tree).replace("owl", "東京\x1b[2J")))
    assert len(set(map(cell_len, drawn.splitlines()))) == 1
    assert "\x1b" not in drawn
