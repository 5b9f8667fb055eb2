from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from drts_allennlp import read_tree
from drts_allennlp.export import draw
from drts_allennlp.meaning import Atom, Drs, Variable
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


@given(trees(depth=5), st.integers(8, 100))
def test_a_drawing_fits_its_width_and_has_every_atom(tree, width):
    drawing = draw(tree, width)
    assert max(map(cell_len, drawing.splitlines())) <= width
    assert drawing.count("owl") == str(tree).count("owl")


def test_a_drawing_grows_as_its_tree_does():
    def size(count):
        return len(draw(Drs(tuple(Atom("owl", (Variable("X", 1000 + n),)) for n in range(count)))))

    assert size(2000) < 11 * size(200)
