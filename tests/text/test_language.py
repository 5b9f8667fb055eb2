from functools import cache

import pytest

from drts_allennlp import Document, DrtsError, Limits, Parser
from drts_allennlp.corpora import read_records
from drts_allennlp.corpora.treebank import read_treebank
from drts_allennlp.meaning.sbn import read_sbn
from drts_allennlp.models.coverage import content_coverage
from drts_allennlp.models.prediction import confidence
from drts_allennlp.modules.passages import Passage
from drts_allennlp.text import split
from drts_allennlp.text.language import document_language, foreign_language

load = cache(Parser.load)
GERMAN = "Der Zug ist heute leider nicht angekommen."


def sentences(text):
    return split(Document(text=text), Limits(tokens=1000)).sentences


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (f"Ja. {GERMAN}", "German"),
        ("Le train n'est pas arrivé ce matin.", "French"),
        ("Поезд сегодня не пришёл.", "Russian"),
        ("火车今天没有到达。", "Chinese"),
        ("Teh pateint recieved ceftriaxone.", None),
        ("Universidad Nacional de Córdoba, ext. 4410", None),
        ("Ana Reis reports for RTP from Vila Nova de Gaia.", None),
        ("Write to jan.devries@voorbeeld.nl", None),
        (f"The train was late. {GERMAN} {GERMAN}", None),
    ],
)
def test_the_language_of_a_document(text, language):
    assert document_language(sentences(text)) == language


@pytest.mark.parametrize("name", ["gmb-document", "pmb-en"])
def test_a_shipped_model_refuses_a_document_and_leaves_out_a_sentence(name, drts):
    (line,) = drts("parse", "--text", GERMAN, "--model", name).lines
    assert line["error"] == "--text:1: the text is not English; it looks like German"
    with pytest.raises(DrtsError, match="not English"):
        load(name)(GERMAN)
    parse = load(name)(text := f"The train was late. {GERMAN} It lost $5M.")
    assert parse.warnings == ((1, "left out: sentence 2 is not English; it looks like German"),)
    spans = list(filter(None, parse.spans().values()))
    assert {span.sentence for span in spans} == {0, 2} and parse.text == text
    assert 5 * 10**6 in {span.value for span in spans}


def test_a_model_of_your_own_takes_any_language(tiny):
    assert Parser.load(tiny.archive)(GERMAN).sentences


def test_confidence_falls_with_the_share_of_content_words_that_a_parse_covers():
    parse = load("pmb-en")("The tired farmer sold a goat.")
    passage = Passage(0, parse.sentences, parse.lemmas, parse.syntax)
    assert list(content_coverage(passage, parse.sbn)) == [True] * 4
    assert list(content_coverage(passage, read_sbn("entity.n.01"))) == [False] * 4
    assert [confidence([[[0.9]]], coverage=share) for share in (1, 0.8, 0.25)] == [0.9, 0.9, 0.3]


def test_english_passes_and_dutch_does_not(data):
    english = (s.text for name in ("ewt", "gum") for s in read_treebank(f"{data}/{name}.zip[dev]"))
    languages = [
        document_language(split) or next(filter(None, map(foreign_language, split)), None)
        for split in map(sentences, english)
    ]
    assert list(filter(None, languages)) == ["French"]  # One e-mail quotes a proverb.
    records = read_records(data / "pmb-5.1.0/split/nl/dev/standard.sbn")
    dutch = [r.fields["text"] for r in records if len(r.fields["text"].split()) >= 6]
    assert sum(bool(document_language(sentences(text))) for text in dutch) >= 0.92 * len(dutch)
