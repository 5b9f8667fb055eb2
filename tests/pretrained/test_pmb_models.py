import re
from functools import cache
from statistics import fmean

import pytest
import spacy

from benchmarks.logic import is_right
from drts_allennlp import Parser, read_sbn, read_tree, smatch, validate
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.meaning.dialects import PEOPLE
from drts_allennlp.pretrained import model_path
from tests.places import PMB
from tests.systems import modern

MODELS = ["pmb-en", pytest.param("pmb-en-roberta", marks=modern)]
load = cache(Parser.load)


@pytest.mark.parametrize("name", MODELS)
def test_unseen_names_numbers_and_words_are_copied(name):
    parse = load(name)("Zbigniew Kowalczyk sold 4,317 ukuleles.")
    assert all(part in str(parse.sbn) for part in ('Name "Zbigniew Kowalczyk"', "EQU 4317"))
    words = {clause.relation: span.words for clause, span in parse.spans().items()}
    assert (words["Name"], words["sell.v.01"]) == ("Zbigniew Kowalczyk", "sold")


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize(
    ("words", "time"),
    [("noon", "12:00"), ("7:15 pm", "19:15"), ("12:30 a.m.", "00:30"), ("21:40", "21:40")],
)
def test_a_time_is_what_its_words_say(name, words, time):
    assert f"ClockTime {time}" in str(load(name)(f"The ferry leaves at {words} today.").sbn)


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("The permits arrived. They were set to expire.", 0),
        ("Varnex sold its mill.", 0),
        ("The nurses arrived. They were tired.", 2),
    ],
)
def test_a_pronoun_and_its_antecedent_agree_on_being_people(text, people):
    concepts = load("pmb-en")(text).sbn.concepts().values()
    assert any(role.name == "ANA" for concept in concepts for role in concept.roles)
    assert sum(concept.synset in PEOPLE for concept in concepts) == people


def test_every_clause_of_a_long_sentence_keeps_its_negation():
    verbs = "sing dance swim run cook read write sleep smoke drink laugh cry".split() * 3
    events = load("pmb-en")(", ".join(f"Ann did not {verb}" for verb in verbs) + ".").events()
    assert [(event["predicate"], event["negated"]) for event in events] == [
        (v, True) for v in verbs
    ]


def test_the_check_of_verbs_sees_a_wrong_polarity():
    tree = read_tree(
        "DRS( IMP( DRS( own.v.01( E1 ) ) DRS( NOT( DRS( POS( DRS( go( E2 ) ) ) ) ) ) ) )"
    )
    assert is_right({"denied": ["own", "go"], "possible": ["go"]}, tree)
    wrong = [{"affirmed": ["go"]}, {"possible": ["own"]}, {"present": ["stay"]}]
    assert not any(is_right(case, tree) for case in wrong)


def test_any_text_gives_well_formed_sbn():
    texts = [")", '" % -1', "😀", "He wrote 他 there.", "not " * 400, "Max fell. " * 100]
    texts += ["TALKS FAIL", "of the"]
    for parse in load("pmb-en").pipe(texts):
        assert (read_sbn(str(parse.sbn)), validate(parse.tree)) == (parse.sbn, [])


def test_spacy_gets_the_same_parse():
    nlp, text = spacy.blank("en"), "Nobody called Ann. She left."
    nlp.add_pipe("drts", config={"model": "pmb-en"})
    ours, direct = nlp(text)._.drts, load("pmb-en")(text)
    assert ours.to_json() == direct.to_json()
    assert ours.sbn == direct.sbn is not None


def test_workers_resume_to_the_same_lines(drts, write):
    whole = drts("parse", PMB, "--model", "pmb-en").out
    output = write("out.jsonl", whole[: len(whole) // 2])
    options = ("--output", output, "--resume", "--jobs", 2, "--batch-size", 2)
    assert drts("parse", PMB, "--model", "pmb-en", *options).status == 0
    assert output.read_text() == whole


@pytest.mark.parametrize(
    "name", ["pmb-en", pytest.param("pmb-en-roberta", marks=[modern, pytest.mark.slow])]
)
def test_a_card_states_what_its_archive_scores(name, data):
    gold = [
        r.document(GOLD_FIRST) for r in read_records(data / "pmb-5.1.0/split/en/dev/standard.sbn")
    ]
    parses = load(name).pipe(document.text for document in gold)
    mean = fmean(smatch(p.sbn, document.sbn).f1 for p, document in zip(parses, gold, strict=True))
    card = model_path(name).with_name(f"{name}.md").read_text(encoding="utf-8")
    (stated,) = re.findall(r"^\| Dev \| ([\d.]+) ", card, re.MULTILINE)
    # Another processor may break a near tie the other way.
    assert 100 * mean == pytest.approx(float(stated), abs=0.05)
