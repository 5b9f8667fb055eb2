"""Entailment from raw text."""

import json
import os
import signal
from dataclasses import replace
from functools import cache
from itertools import combinations
from threading import Timer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.entailment import PROVED, labels, read_pairs
from drts_allennlp import Parser, entails
from drts_allennlp.analysis.warnings import ParseWarning
from drts_allennlp.logic.formulas import And, Holds, Not, Or
from drts_allennlp.reasoning.solving import Deadline, GaveUpError, Solver
from tests.analysis.test_judgement import syntaxes
from tests.places import ROOT

load = cache(Parser.load)
REPORT = "".join(f"Truck {n} carried {n + 10} crates to the harbour. " for n in range(12)) + (
    "Maria Keller runs the depot. She dismissed a driver on 3 May 2019. "
    "The union said that the driver had warned her."
)
# Thirteen things in twelve boxes: Z3 needs far longer to refute that than a test may take.
IS_IN = [[Holds(f"{p} in {h}", None, ()) for h in range(12)] for p in range(13)]
PIGEONS = [Or(tuple(boxes)) for boxes in IS_IN]
PIGEONS += (
    Not(And(pair)) for one, other in combinations(IS_IN, 2) for pair in zip(one, other, strict=True)
)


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
        ("The suspicion is that Bob lied.", "Bob lied.", "neutral"),
        ("The suspicion is that Bob lied.", "The suspicion is that Bob lied.", "entailment"),
        ("The trouble is that Bob lied.", "Bob lied.", "entailment"),
        ("Ann sold four chairs.", "Ann sold a chair.", "entailment"),
        ("Ann may leave.", "Ann leaves.", "neutral"),
        ("A boy is playing a flute.", "A boy is playing an instrument.", "entailment"),
        ("Nobody was hurt.", "A driver was hurt.", "contradiction"),
        ("No one laughed.", "A child laughed.", "contradiction"),
        ("A woman came in. She stood up.", "A woman stood up.", "entailment"),
        ("Some dogs bark.", "Some dogs do not bark.", "neutral"),
        ("We sold 3 laptops.", "We sold 3 broken laptops.", "neutral"),
        ("One of the students left.", "One of the teachers left.", "neutral"),
        ("One of the students left.", "A student left.", "entailment"),
        ("An agreement was signed.", "The Oslo Peace Agreement was signed.", "neutral"),
    ],
)
def test_pairs_of_each_kind(name, premise, hypothesis, label):
    assert entails(premise, hypothesis, parser=load(name), seconds=20).label == label


def test_no_claim_of_any_kind_has_a_false_proof_and_most_true_ones_have_one():
    pairs = read_pairs(ROOT / "benchmarks/claims.jsonl")
    ours = list(zip(labels(load("pmb-en"), pairs), pairs, strict=True))
    assert [pair for label, pair in ours if label in PROVED and label != pair[2]] == []
    provable = [label == pair[2] for label, pair in ours if pair[2] in PROVED]
    assert sum(provable) >= 0.89 * len(provable)


SLOTS = {
    "subject": ["Ann Lee", "The clerk", "Two guards", "A firm from Ohio"],
    "verb": ["sold", "inspected", "has moved"],
    "object": ["the crates", "some boats", "12 pumps"],
    "rest": ["", "in 1999", "for $50", "after the storm"],
}
ADDED = {
    "subject": ["{} and Zorb", "{}, a violinist,", "{} of Quito", "{} who sneezed"],
    "verb": ["secretly {}", "{} and painted"],
    "object": ["{} and a tuba", "{} from Zorb", "{} with 77 holes"],
    "rest": ["{} in Quito", "{} at 4:15 pm", "{} seven times", "{} while Zorb slept", "{} xqzt"],
}
CONTEXTS = ["", " Nobody complained.", " Everyone left.", " If it rains, everything floods."]


@given(st.data())
def test_a_new_name_number_or_content_word_is_never_proved(data):
    parts = {slot: data.draw(st.sampled_from(choices)) for slot, choices in SLOTS.items()}
    slot = data.draw(st.sampled_from(list(ADDED)))
    longer = parts | {slot: data.draw(st.sampled_from(ADDED[slot])).format(parts[slot])}
    text, claim = (" ".join(" ".join(p.values()).split()) + "." for p in (parts, longer))
    premise = load("pmb-en")(text + data.draw(st.sampled_from(CONTEXTS)))
    assert entails(premise, claim, parser=load("pmb-en"), seconds=20).label != "entailment"


@settings(max_examples=40)
@given(st.data())
def test_any_syntax_gives_a_verdict_and_proves_nothing_of_an_unrelated_claim(data):
    texts = [
        "If no clerk who left at 5 pm is taller than Ann, she cannot pay $4 or more.",
        "Zorb sneezed.",
    ]
    premise, claim = load("pmb-en").pipe(texts)
    premise = replace(premise, syntax=data.draw(syntaxes(premise)), warnings=())
    assert entails(premise, claim, seconds=0.2).label != "entailment"
    assert entails(claim, premise, seconds=0.2).label != "contradiction"


def test_a_proof_says_what_its_pronouns_are_taken_for():
    verdict = entails(REPORT, "Maria Keller dismissed a driver.", parser=load("pmb-en"))
    assert [axiom for axiom in verdict.axioms if "refers" in axiom] == [
        '"She" refers to Maria Keller'
    ]


@pytest.mark.parametrize(
    ("claim", "label"),
    [
        ("Rex is a small animal.", "neutral"),
        ("Rex is a small horse.", "entailment"),
        ("Rex is a brown animal.", "entailment"),
    ],
)
def test_a_size_is_measured_against_its_noun(claim, label):
    assert entails("Rex is a small brown horse.", claim, parser=load("pmb-en")).label == label


def test_an_inconsistent_premise_proves_nothing():
    verdict = entails(
        "Tom left. Tom did not leave.", "Tom left.", parser=load("pmb-en"), seconds=20
    )
    assert (verdict.label, "contradicts itself" in verdict.warnings[0]) == ("unknown", True)


def test_a_sentence_whose_logic_is_in_doubt_proves_nothing():
    sure = load("pmb-en")("Tom left.")
    doubted = replace(sure, warnings=(ParseWarning(0, '"not" has no negation in the tree'),))
    pairs = [(sure, sure), (doubted, sure), (sure, doubted)]
    assert [entails(*pair, seconds=20).label for pair in pairs] == [
        "entailment",
        "neutral",
        "neutral",
    ]


def test_a_parse_without_syntax_is_read_from_its_tree():
    texts = ["A sparrow is singing.", "A bird is singing.", "Is a sparrow singing?"]
    sparrow, bird, asked = (replace(parse, syntax=()) for parse in load("pmb-en").pipe(texts))
    assert [entails(p, bird, seconds=20).label for p in (sparrow, asked)] == [
        "entailment",
        "neutral",
    ]


def test_claims_are_checked_against_one_document_with_their_evidence(drts, write):
    claims = [
        "Keller dismissed a driver in 2019.",
        "The driver warned Keller.",
        "Keller dismissed a cook.",
    ]
    paths = (
        write("claims.txt", "\r\n".join(claims)),
        write("report.txt", REPORT.replace(" She", "\n\nShe")),
    )
    proved, said, other = drts(
        "entails", paths[0], "--premise-file", paths[1], "--seconds", 20
    ).lines
    assert [line["label"] for line in (proved, said, other)] == ["entailment", "neutral", "neutral"]
    assert proved["evidence"][-1] == {
        "sentence": 13,
        "text": "She dismissed a driver on 3 May 2019.",
    }
    assert (len(proved["evidence"]) <= 2, other["evidence"], other["missing"]) == (
        True,
        [],
        ["cook"],
    )
    table = write("claims.csv", f"ID;Hypothesis\r\nc1;{claims[0]}\r\n")
    (line,) = drts("entails", table, "--premise-file", paths[1], "--seconds", 20).lines
    assert (line["id"], line["label"]) == ("c1", "entailment")
    assert drts("entails", paths[0], "--premise-file", paths[1], "--premise", "Hi.").status == 2


def test_the_prover_gives_up_at_its_deadline_and_at_a_ctrl_c(request):
    solver = Solver([And(tuple(PIGEONS))])
    with pytest.raises(GaveUpError):
        solver.conflict([0], Deadline(0.05))
    former = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job has none.
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, former))
    Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    end = Deadline(30)
    with pytest.raises(KeyboardInterrupt):
        solver.conflict([0], end)
    assert end.left() > 0
    assert entails("Tom left.", "Tom left.", parser=load("pmb-en"), seconds=1e-9).label == "unknown"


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


def test_the_deadline_holds_where_z3_ignores_its_timeout():
    nouns = "nail hat cup pen book lamp desk chair rope coat shoe".split()
    items = ", ".join(f"{n + 2} {nouns[n % len(nouns)]}s" for n in range(120))
    parse = load("pmb-en")(f"The barge carried {items} and 7 owls.")
    assert entails(parse, parse, seconds=1).label in ("unknown", "entailment")  # and does not hang
    assert entails("Tom left.", "Tom left.", parser=load("pmb-en")).label == "entailment"
