"""The scripts that make training data."""

import pytest

from benchmarks.logic import claims
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.meaning.sbn import read_sbn, to_tree
from scripts.rule_made_items import Rules

GOLD = {
    "Max opened the door.": 'male.n.02 Name "Max" open.v.01 Agent -1 Time +1 Patient +2 '
    "time.n.08 TPR now door.n.01",
    "The nurse opened it.": "person.n.01 Role +1 nurse.n.01 open.v.01 Agent -2 Time +1 Patient +2 "
    "time.n.08 TPR now entity.n.01",
}
NEGATIVE = {"no", "none", "nobody", "nothing", "never", "not", "neither", "cannot"}


@pytest.mark.parametrize(
    "rule",
    [
        "quantified",
        "anyone",
        "neither",
        "negated",
        "modal",
        "negative_object",
        "order",
        "any_object",
        "question",
        "relative",
    ],
)
def test_a_rule_denies_the_verb_just_when_its_text_does(rule):
    rules = Rules([(text, read_sbn(sbn)) for text, sbn in GOLD.items()], seed=0)
    for text, sbn in (getattr(rules, rule)() for _ in range(50)):
        is_negative = "n't" in text or not NEGATIVE.isdisjoint(text.split())
        said = set(claims(to_tree(read_sbn(sbn))))
        assert (("denied", "open") in said, ("affirmed", "open") in said) == (
            is_negative,
            not is_negative,
        ), text


def test_rule_made_items_are_read_as_training_data(write):
    rules = Rules([(text, read_sbn(sbn)) for text, sbn in GOLD.items()], seed=0)
    path = write("made.sbn", "".join(f"{text}\t{sbn}\n" for text, sbn in rules.items(300)))
    assert len([record.document(GOLD_FIRST) for record in read_records(path)]) == 300
