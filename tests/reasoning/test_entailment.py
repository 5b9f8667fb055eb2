"""Entailment from raw text, and the exports that provers read."""

import json
import shutil
import subprocess
from functools import cache

import pytest
import z3
from hypothesis import given, settings

from drts_allennlp import Document, Parser, entails, read_tree
from drts_allennlp.export import to_smtlib, to_tptp
from drts_allennlp.meaning.sbn import to_tree
from drts_allennlp.reasoning import judge
from tests.export.test_exports import HOSTILE, named
from tests.strategies import sbns, trees

load = cache(Parser.load)
CONSISTENT = "DRS( owl( X1 ) Card( X1 2.5 ) POS( DRS( NOT( DRS( owl( X2 ) ) ) ) ) )"
INCONSISTENT = "DRS( owl( X1 ) IMP( DRS( owl( X2 ) ) DRS( bird( X2 ) ) ) NOT( DRS( bird( X3 ) ) ) )"


@pytest.mark.parametrize("name", ["pmb-en", "gmb-document", "gmb-sentence"])
@pytest.mark.parametrize(
    ("premise", "hypothesis", "label"),
    [
        ("Every dog is friendly. Rex is a dog.", "Rex is friendly.", "entailment"),
        ("A sparrow is singing.", "A bird is singing.", "entailment"),
        ("A bird is singing.", "A sparrow is singing.", "neutral"),
        ("Nobody was arrested.", "A woman was arrested.", "contradiction"),
        ("The girl pushed the boy.", "The boy pushed the girl.", "neutral"),
        ("Ann said that Bob lied.", "Bob lied.", "neutral"),
        ("Ann sold four chairs.", "Ann sold a chair.", "entailment"),
        ("Ann may leave.", "Ann leaves.", "neutral"),
        ("A boy is playing a flute.", "A boy is playing an instrument.", "entailment"),
        ("No one laughed.", "A child laughed.", "contradiction"),
        ("A woman came in. She stood up.", "A woman stood up.", "entailment"),
        ("Some dogs bark.", "Some dogs do not bark.", "neutral"),
    ],
)
def test_pairs_of_each_kind(name, premise, hypothesis, label):
    assert entails(premise, hypothesis, parser=load(name), seconds=20).label == label


def test_an_inconsistent_premise_proves_nothing():
    verdict = judge(*(Document(tree=read_tree(tree)) for tree in (INCONSISTENT, CONSISTENT)), 20)
    assert (verdict.label, "contradicts itself" in verdict.warnings[0]) == ("unknown", True)


@settings(max_examples=25)
@given(trees(depth=2) | sbns(5).map(to_tree))
def test_no_tree_contradicts_itself_without_being_called_inconsistent(tree):
    assert judge(Document(tree=tree), Document(tree=tree), 0.3).label != "contradiction"


def z3_answer(tree):
    context = z3.Context()
    return z3.Z3_eval_smtlib2_string(
        context.ref(), "(set-option :timeout 2000)" + to_smtlib(tree)
    ).strip()


def e_answer(tree):
    command = ["eprover", "--auto", "--silent", "--cpu-limit=5"]
    return subprocess.run(command, input=to_tptp(tree), text=True, capture_output=True).stdout


def test_z3_reads_smtlib():
    given = [read_tree(CONSISTENT), read_tree(INCONSISTENT), named(*HOSTILE)]
    assert list(map(z3_answer, given)) == ["sat", "unsat", "sat"]


@settings(max_examples=25)
@given(trees(depth=2))
def test_z3_reads_any_tree(tree):
    assert z3_answer(tree) in ("sat", "unsat", "unknown")


@pytest.mark.skipif(not shutil.which("eprover"), reason="the prover E is not installed")
def test_e_reads_tptp():
    given = {read_tree(CONSISTENT): "Satisfiable", named(*HOSTILE): "Satisfiable"}
    for tree, status in (given | {read_tree(INCONSISTENT): "Unsatisfiable"}).items():
        assert f"SZS status {status}" in e_answer(tree)


def test_the_command_keeps_a_line_and_names_a_bad_one(drts, write):
    pair = {"premise": "A sparrow is singing.", "Hypothesis": "A bird is singing.", "label": "mine"}
    result = drts("entails", write("pairs.jsonl", json.dumps(pair) + '\r\n{"premise": "Hi."}\r\n'))
    good, bad = result.lines
    assert (good["label"], good["input_label"]) == ("entailment", "mine")
    assert good["axioms"] == ["sparrow is a kind of bird"]
    assert (
        result.status,
        bad["error"].endswith("pairs.jsonl:2: a pair needs one `hypothesis`, with a text"),
    ) == (1, True)

    table = write(
        "pairs.csv", "\ufeffPremise,hypothesis\r\nA sparrow is singing.,A bird is singing.\r\n"
    )
    assert drts("entails", table).lines[0]["label"] == "entailment"
    assert drts("entails", "--premise", "Hi.").status == 2
