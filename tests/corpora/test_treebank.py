"""Treebanks, what they tell of a clause, and the scores against them."""

from collections import Counter

import pytest

from benchmarks.treebank_scores import figures, judge_arguments, tally
from drts_allennlp import DrtsError
from drts_allennlp.corpora.treebank import read_treebank
from drts_allennlp.corpora.treebank_clauses import moods, participants
from tests.places import FIXTURES

PATH = FIXTURES / "treebank.conllu"
FERRY, SOLD, ROPE, NETS, PILOT, RAIN = SENTENCES = list(read_treebank(str(PATH)))


def test_the_text_is_as_it_was_written():
    written = [line[9:] for line in PATH.read_text().splitlines() if line.startswith("# text")]
    assert [sentence.text for sentence in SENTENCES] == written
    assert all(s.text[slice(*w.characters)] == w.form for s in SENTENCES for w in s.words)


def test_a_file_as_windows_saves_it_is_the_same(write):
    text = "\ufeff" + PATH.read_text().replace("\n\n", "\n\n\n").replace("\n", " \r\n")
    assert list(read_treebank(str(write("A.CONLLU", text)))) == SENTENCES


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("ARG1:6-9", "ARG1:6-19", ":3: expected the number of one of 10 words, found '19'"),
        ("ARG1:6-9", "ARG1:9-6", ":3: an argument ends before it starts"),
        ("ARG1:6-9", "ARG1", ":3: expected a predicate like"),
        ("= 5 -3", "= 5 -4", ":4: expected a word's number and a rating"),
        ("5\tnsubj", "1\tnsubj", ":5: the heads from this word on form a cycle"),
        ("2\tferry", "3\tferry", ":6: expected word 2, found 3"),
    ],
)
def test_a_bad_line_is_named(write, old, new, message):
    with pytest.raises(DrtsError, match=message):
        list(read_treebank(str(write("a.conllu", PATH.read_text().replace(old, new, 1)))))


def test_arguments_come_from_propbank_or_else_from_the_graph():
    def spelt(sentence, verb):
        return {
            label: [sentence.words[n].form for n in (head, *sorted(span))]
            for label, head, span in participants(sentence, verb)
        }

    assert spelt(ROPE, 0) == {"ARG1": ["rope", "the", "rope"], "ARG2": ["Omar", "to", "Omar"]}
    assert spelt(PILOT, 3) == {"ARG0": ["pilot", "The", "pilot"]}
    assert spelt(PILOT, 5)["ARG"] == ["us", "us"]


def test_each_clause_has_its_mood():
    by_form = [{s.words[n].form: mood for n, mood in moods(s).items()} for s in SENTENCES]
    assert by_form[:3] == [{"carry": "statement"}, {"sell": "question"}, {"Give": "order"}]
    assert by_form[5] == {"rained": "statement", "sail": "question", "fish": "question"}


def filler(sentence, words):
    start = sentence.text.index(words)
    return {"characters": [start, start + len(words)]}


@pytest.mark.parametrize(
    ("roles", "outcomes"),
    [
        ({"Agent": "Omar", "Theme": "nets"}, "right right found found"),
        ({"Agent": "nets"}, "wrong missed missed"),
        ({"Time": "Friday", "Theme": "Omar mended nets"}, "wrong missed missed"),
        ({"Theme": "and"}, "wrong missed missed"),
        ({"Theme": ["Ines", "nets"]}, "right wrong found missed"),
    ],
)
def test_a_filler_is_judged_by_its_place(roles, outcomes):
    fillers = {
        role: {"members": [filler(NETS, w) for w in words]}
        if isinstance(words, list)
        else filler(NETS, words)
        for role, words in roles.items()
    }
    assert list(judge_arguments(NETS, 3, [{"roles": fillers}])) == outcomes.split()


@pytest.mark.parametrize(("negated", "shares"), [(True, [1, 0, None, 0]), (False, [0, 1, 0.5, 1])])
def test_negation_and_facts_are_counted(negated, shares):
    def rows(sentence):
        row = {"characters": (0, len(sentence.text)), "negated": negated, "roles": {}}
        return [row | {"status": "denied" if negated else "fact"}]

    scores = figures(sum((tally(s, rows(s)) for s in SENTENCES), Counter()))
    assert list(scores.values())[:5] == [0, *shares]
