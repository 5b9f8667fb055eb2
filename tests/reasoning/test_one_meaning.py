"""Rows, proofs and exports all follow the tree, and nothing that is not understood is proved."""

import re
from dataclasses import replace
from functools import cache

import pytest
import z3
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.entailment import labels, own_statements, read_pairs
from drts_allennlp import Parse, Parser, entails
from drts_allennlp.export import to_fol, to_smtlib
from tests.places import ROOT

load = cache(Parser.load)
each_model = pytest.mark.parametrize("name", ["gmb-document", "gmb-sentence", "pmb-en"])
TEXT = "The farmer helped the sailor."


def edited(name, text, change):
    line = load(name)(text).to_json()
    return Parse.from_json(line | {"tree": change(line["tree"])})


def label(name, premise, claim):
    return entails(premise, claim, parser=load(name), seconds=20).label


@each_model
def test_swapped_roles_swap_the_row_and_the_verdicts(name):
    def swap(tree):
        (doer, other) = re.findall(r"([A-Z][A-Za-z]+)\( E1 X", tree)
        return re.sub(
            rf"\b({doer}|{other})\(", lambda m: f"{doer if m[1] == other else other}(", tree
        )

    parse = edited(name, TEXT, swap)
    (row,) = parse.events()
    assert (row["subject"], row["object"]) == ("the sailor", "The farmer")
    claims = ["The sailor helped the farmer.", TEXT]
    assert [label(name, parse, claim) for claim in claims] == ["entailment", "neutral"]


@each_model
def test_a_negation_around_the_tree_denies_its_row_and_its_text(name):
    parse = edited(name, TEXT, "DRS( NOT( {} ) )".format)
    assert [row["status"] for row in parse.events()] == ["denied"]
    assert label(name, parse, TEXT) == "contradiction"


@pytest.mark.parametrize(
    ("old", "new", "claim"),
    [("buy.v.01", "steal.v.01", "Ann stole 40 hens."), ("40", "50", "Ann bought 50 hens.")],
)
def test_a_corrected_concept_or_number_counts(old, new, claim):
    text = "Ann bought 40 hens."
    parse = edited("pmb-en", text, lambda tree: tree.replace(old, new))
    assert [label("pmb-en", parse, own) == "entailment" for own in (claim, text)] == [True, False]


@each_model
def test_an_unrelated_tree_proves_nothing_about_its_text(name):
    parse = edited(name, TEXT, lambda _: "DRS( zzz( X1 ) )")
    assert [label(name, *pair) for pair in ((parse, TEXT), (parse, parse))] == ["neutral"] * 2


@each_model
def test_an_export_asserts_only_what_the_rows_call_facts(name):
    def asserts_the_hit(text):
        solver, script = z3.Solver(), to_smtlib(load(name)(text).meaning).rpartition("(check")[0]
        solver.from_string(f"{script}(assert (forall ((e U)) (not (p_hit_2e_v_1 actual e))))")
        return solver.check() == z3.unsat

    texts = ["The van hit a post.", "The van almost hit a post.", "Rumour: The van hit a post."]
    assert list(map(asserts_the_hit, texts)) == [True, False, False]


def test_the_meaning_is_built_once_and_again_for_another_tree():
    parse, other = load("pmb-en").pipe([TEXT, "The farmer helped the tailor."])
    assert parse.meaning is parse.meaning
    assert to_fol(replace(parse, tree=other.tree).meaning) != to_fol(parse.meaning)


NEWS = [
    "Acme sold 340 pumps to Harlow Council in 2019.",
    "The storm destroyed 12 houses near Dunmore.",
    "Ada Keller paid $75 for the repair.",
    "Workers at Norfield laid 18 kilometres of cable.",
]
CHANGES = {r"\d": "6", r"Acme|Dunmore|Keller|Norfield": "Zorbin", r"\$": "€", "kilometres": "miles"}
FRAMES = [
    "Tom glorped that {}",
    "The glorp that {} spread.",
    "Glorp: {}",
    "Glorpily, {}",
    "Tom dreamt that {}",
    "Under the glorp scenario, {}",
]


@settings(max_examples=40, deadline=None)
@given(st.sampled_from(NEWS), st.sampled_from([*CHANGES.items(), *FRAMES]))
def test_a_changed_value_or_name_or_an_unknown_frame_ends_a_proof(text, change):
    assert label("pmb-en", text, text) == "entailment"
    if isinstance(change, str):
        framed = change.format(text[:-1] if change.endswith(".") else text).replace(" The", " the")
        assert label("pmb-en", framed, text) != "entailment"
        assert label("pmb-en", framed, framed) == "entailment"
    elif (claim := re.sub(*change, text, count=1)) != text:
        assert label("pmb-en", text, claim) != "entailment"


def test_few_traps_have_a_false_proof():
    pairs = read_pairs(ROOT / "benchmarks/traps.jsonl")
    verdicts = zip(labels(load("pmb-en"), pairs), pairs, strict=True)
    false = [
        p
        for own, p in verdicts
        if own == "entailment" or (own, p[2]) == ("contradiction", "neutral")
    ]
    assert len(false) <= 0.03 * len(pairs)


def test_real_statements_follow_from_their_passages_but_not_with_another_digit(data):
    parser, pairs = load("pmb-en"), own_statements()[::4]
    found = labels(parser, pairs)
    assert found.count("entailment") >= 0.92 * len(pairs)
    changed = [
        (text, re.sub(r"\d", lambda m: str((int(m[0]) + 3) % 10), claim), "")
        for text, claim, _ in pairs
    ]
    assert "entailment" not in labels(
        parser, [new for new, old in zip(changed, pairs, strict=True) if new[1] != old[1]]
    )
