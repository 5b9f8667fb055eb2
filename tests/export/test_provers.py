"""The exports that provers read."""

import shutil
import subprocess

import pytest
import z3
from hypothesis import given, settings

from drts_allennlp import read_tree
from drts_allennlp.export import to_smtlib, to_tptp
from tests.export.test_exports import HOSTILE, named
from tests.strategies import trees

CONSISTENT = [
    "DRS( owl( X1 ) Card( X1 2.5 ) POS( DRS( NOT( DRS( owl( X2 ) ) ) ) ) )",
    "DRS( EQU( X1 speaker ) EQU( X1 Tom ) )",
    "DRS( EQU( X1 ? ) EQU( X2 ? ) NEQ( X1 X2 ) )",
    "DRS( EQU( X1 2.5 ) EQU( X1 2.50 ) )",
]
INCONSISTENT = [
    "DRS( owl( X1 ) IMP( DRS( owl( X2 ) ) DRS( bird( X2 ) ) ) NOT( DRS( bird( X3 ) ) ) )",
    "DRS( EQU( X1 Ann ) EQU( X1 Tom ) )",
    "DRS( EQU( X1 X2 ) NEQ( X1 X2 ) )",
    "DRS( EQU( X1 12345678901234567890 ) EQU( X1 12345678901234567891 ) )",
]
each_tree = pytest.mark.parametrize(
    ("tree", "is_consistent"),
    [(read_tree(tree), tree in CONSISTENT) for tree in CONSISTENT + INCONSISTENT]
    + [(named(*HOSTILE), True)],
)


def z3_answer(tree):
    context = z3.Context()
    return z3.Z3_eval_smtlib2_string(
        context.ref(), "(set-option :timeout 2000)" + to_smtlib(tree)
    ).strip()


def e_answer(tree):
    command = ["eprover", "--auto", "--silent", "--cpu-limit=5"]
    return subprocess.run(command, input=to_tptp(tree), text=True, capture_output=True).stdout


@each_tree
def test_z3_reads_smtlib(tree, is_consistent):
    assert to_smtlib(tree).startswith("(set-logic ALL)")
    assert z3_answer(tree) == ("sat" if is_consistent else "unsat")


@pytest.mark.skipif(not shutil.which("eprover"), reason="the prover E is not installed")
@each_tree
def test_e_reads_the_same_logic_in_tptp(tree, is_consistent):
    assert f"SZS status {'Satisfiable' if is_consistent else 'Unsatisfiable'}" in e_answer(tree)


@settings(max_examples=25)
@given(trees(depth=2))
def test_z3_reads_any_tree(tree):
    assert z3_answer(tree) in ("sat", "unsat", "unknown")
