"""What every shipped model must get right on ordinary English."""

import json
from functools import cache
from statistics import fmean

import pytest

from benchmarks.coreference import CASES, wrong_cases
from benchmarks.logic import is_right
from drts_allennlp import Parser
from drts_allennlp.archive_paths import shipped_names
from tests.places import ROOT
from tests.systems import modern

MODELS = [pytest.param(name, marks=[modern] * ("roberta" in name)) for name in shipped_names()]
pytestmark = pytest.mark.parametrize("name", MODELS)
load = cache(Parser.load)


def test_verbs_are_affirmed_and_denied_as_in_the_text(name):
    cases = list(map(json.loads, (ROOT / "benchmarks/logic.jsonl").read_text().splitlines()))
    parses = load(name).pipe(case["text"] for case in cases)
    assert fmean(is_right(case, p.tree) for case, p in zip(cases, parses, strict=True)) >= 0.96


def test_pronouns_have_their_antecedents(name):
    cases = list(map(json.loads, CASES.read_text().splitlines()))
    assert 1 - len(wrong_cases(load(name), cases)) / len(cases) >= 0.95


def test_how_a_text_is_typed_changes_no_tree(name):
    typed = "THE CREW CAN\u02bcT FIX THE EN\xadGINE. Zoe\u0308 did NOT\u200b \ufb01nd a boat."
    usual = "The crew cannot fix the engine. Zoë did not find a boat."
    ours, theirs = load(name).pipe([typed, usual])
    assert ours.tree == theirs.tree
    spans = [span for span in ours.spans().values() if span]
    assert {typed[slice(*span.characters)] for span in spans} >= {"EN\xadGINE", "\ufb01nd"}


def test_a_span_has_the_value_of_its_words(name):
    texts = {
        "The farm sold half a million eggs.": 500_000,
        "The bank lent $2 bn.": 2 * 10**9,
        "The shop opened on 2021-03-30.": "2021-03-30",
        "The king died on the 2nd of June 1901.": "1901-06-02",
        "The shop opened on 05/06/2007.": None,
    }
    for parse, value in zip(load(name).pipe(texts), texts.values(), strict=True):
        values = {span.value for span in parse.spans().values() if span} - {None}
        assert values == {value} - {None}, parse.text
