import shutil
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import DocBin

from drts_allennlp import Parser

TEXTS = ["Max fell.", "Every well-fed owl hunts.  Max fell.", " "]


@pytest.fixture
def nlp(tiny, tmp_path):
    made = spacy.blank("en")
    made.add_pipe("drts", config={"model": shutil.copy(tiny.archive, str(tmp_path / "own.tar.gz"))})
    return made


@pytest.fixture(scope="module")
def expected(tiny):
    return [*Parser.load(tiny.archive).pipe(TEXTS[:2]), None]


def test_it_needs_no_import_and_costs_other_pipelines_nothing():
    program = (
        "import spacy, sys; spacy.blank('en').add_pipe('drts'); sys.exit('allennlp' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("processes", [1, 2])
def test_pipe(nlp, expected, processes):
    assert nlp(TEXTS[0])._.drts == expected[0]
    docs = list(nlp.pipe(TEXTS, n_process=processes, batch_size=2))
    assert [doc._.drts for doc in docs] == expected
    assert [doc._.drts_error for doc in docs] == [None, None, "doc: the text is empty"]


def test_the_pipelines_tokens_do_not_matter(nlp, expected):
    nlp.add_pipe("entity_ruler", first=True).add_patterns([{"label": "X", "pattern": "owl hunts"}])
    nlp.add_pipe("merge_entities", before="drts")
    doc = nlp(TEXTS[1])
    assert [token.text for token in doc[1:5]] == ["well", "-", "fed", "owl hunts"]
    assert doc._.drts == expected[1]


def test_docs_and_pipelines_can_be_stored(nlp, expected, tmp_path):
    stored = DocBin(docs=nlp.pipe(TEXTS), store_user_data=True).to_bytes()
    docs = list(DocBin().from_bytes(stored).get_docs(nlp.vocab))
    assert [doc._.drts for doc in docs] == expected
    assert docs[1]._.drts.to_json() == expected[1].to_json()
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "own.tar.gz").unlink()
    spacy.load(tmp_path / "saved").to_disk(tmp_path / "saved")
    assert spacy.load(tmp_path / "saved")(TEXTS[0])._.drts == expected[0]
