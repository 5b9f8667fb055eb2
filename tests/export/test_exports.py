"""Each export is read by the library or program that it is for."""

import json
import re
import shutil
import subprocess
from collections import Counter
from xml.etree import ElementTree

import penman
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.inference import TableauProver
from nltk.sem import Expression
from nltk.sem.drt import DrtExpression

from drts_allennlp import Limits, read_tree, to_clauses
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.export import printable, to_dot, to_fol, to_nltk, to_penman, to_svg
from drts_allennlp.meaning import Atom, Constant, Drs, Variable, to_symbol
from tests.strategies import trees

HOSTILE = [
    "<b>&amp;</b>",
    '"];x',
    "\\N\\",
    "a",
    "x1",
    "b0",
    "all",
    "DRS",
    "-",
    "#:/~",
    "他",
    "\x1b",
]
needs_dot = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")


def named(*words):
    return Drs(tuple(Atom(to_symbol(w), (Variable("X", 1), Constant(w))) for w in words))


@pytest.fixture(scope="module")
def dev_trees(data):
    corpora = ["gmb-1.0.0.zip[dev]", "gmb-sentences/dev.txt"]
    return [record.tree(GOLD_FIRST) for name in corpora for record in read_records(data / name)]


def check_logic(tree):
    formula = DrtExpression.fromstring(to_nltk(tree)).fol()
    assert not formula.free()

    def in_order(text):
        return re.sub(r"(?<=exists )[\w ]+", lambda bound: str(sorted(bound[0].split())), text)

    assert in_order(to_fol(tree)) == in_order(str(formula))


def check_penman(tree):
    graph = penman.decode(to_penman(tree))
    concepts = {node: concept for node, _, concept in graph.instances()}

    def clause(box, node):
        arguments = [
            target for source, role, target in graph.triples if source == node and "ARG" in role
        ]
        relation = concepts[node]
        return " ".join([box, json.loads(relation) if '"' in relation else relation, *arguments])

    result = [clause(box, node) for box, _, node in graph.edges(role=":condition")]
    assert sorted(result) == sorted(map(str, to_clauses(tree)))
    assert Counter(edge.target for edge in graph.edges(role=":referent")) == Counter(
        str(referent).lower() for referent in tree.referents()
    )


@given(trees())
def test_every_referent_is_bound(tree):
    check_logic(tree)


def test_logic_takes_a_wide_and_a_deep_tree():
    wide = Drs(tuple(Atom("owl", (Variable("X", number),)) for number in range(1, 3001)))
    assert to_fol(wide).count("owl(") == 3000
    deep = "DRS( NOT( " * 1500 + "DRS( rain( E1 ) )" + " ) )" * 1500
    assert to_fol(read_tree(deep, limits=Limits(depth=4000))) == "-" * 1500 + "exists e1.rain(e1)"


@given(trees())
def test_penman_keeps_every_clause(tree):
    check_penman(tree)


def test_all_dev_trees(dev_trees):
    for tree in dev_trees:
        check_logic(tree)
        check_penman(tree)


@needs_dot
def test_graphviz_reads_all_dev_trees(dev_trees):
    text = "\n".join(map(to_dot, dev_trees))
    result = subprocess.run(["dot", "-Tcanon"], input=text, capture_output=True, text=True)
    assert (result.stderr, result.stdout.count("digraph {")) == ("", len(dev_trees))


@pytest.mark.parametrize(
    ("tree", "goal", "follows"),
    [
        ("DRS( man( X1 ) IMP( DRS( man( X2 ) ) DRS( die( X2 ) ) ) )", "exists x.die(x)", True),
        ("DRS( NOT( DRS( die( X1 ) ) ) )", "-exists x.die(x)", True),
        ("DRS( man( X1 ) POS( DRS( die( X1 ) ) ) )", "exists x.die(x)", False),
        ("DRS( man( X1 ) POS( DRS( die( X1 ) ) ) )", "exists w x.die(w,x)", True),
        ("DRS( man( X1 ) NEC( DRS( die( X1 ) ) ) )", "exists w x.die(w,x)", False),
        ("DRS( say( P1 ) P1( DRS( die( X1 ) ) ) )", "exists x.die(x)", False),
        (
            "SDRS( K1( DRS( man( X1 ) ) ) K2( DRS( die( X1 ) ) ) as( K1 K2 ) )",
            "exists x.(man(x) & die(x))",
            True,
        ),
    ],
)
def test_what_follows(tree, goal, follows):
    premise = Expression.fromstring(to_fol(read_tree(tree)))
    assert TableauProver().prove(Expression.fromstring(goal), [premise]) == follows


@given(st.lists(st.sampled_from(HOSTILE) | st.text(min_size=1, max_size=4), min_size=1))
def test_any_word_stays_a_word(words):
    tree = named(*words)
    assert len(DrtExpression.fromstring(to_nltk(tree)).conds) == len(to_clauses(tree))
    check_logic(tree)
    assert len(penman.decode(to_penman(tree)).edges(role=":condition")) == len(to_clauses(tree))
    shown = "".join(ElementTree.fromstring(to_svg(*words, tree)).itertext())
    assert shown.startswith("".join(map(printable, words)))


@needs_dot
def test_graphviz_shows_markup_as_text():
    drawn = subprocess.run(
        ["dot", "-Tsvg"], input=to_dot(named(*HOSTILE)).encode(), capture_output=True
    )
    shown = {element.text for element in ElementTree.fromstring(drawn.stdout).iter()}
    assert shown >= {printable(f"{to_symbol(word)} {word}") for word in HOSTILE}


@pytest.mark.parametrize("target", ["nltk", "fol", "penman", "dot"])
def test_the_command(drts, target):
    result = drts("convert", "-", "--to", target, stdin="DRS( owl( X1 ) )\nDRS( )\n")
    assert (result.status, "owl" in result.out, "<stdin>:2" in result.err) == (1, True, True)
