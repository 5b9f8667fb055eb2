import shutil

import pytest
from allennlp.data import Vocabulary

from drts_allennlp import DrtsError
from drts_allennlp.dataset_readers import DrtsTreesReader, GmbReader
from tests.places import FIXTURES, RELEASE, SENTENCES


def texts(reader, path):
    return [str(instance["document"]) for instance in reader.read(path)]


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ({}, 6),
        ({"parts": "dev"}, 1),
        ({"parts": [0, "20-20"]}, 3),
        ({"parts": "train", "unit": "sentence"}, 8),
        ({"parts": "train", "unit": "linked_sentence"}, 8),
    ],
)
def test_parts_and_units(options, count):
    assert len(texts(GmbReader(**options), RELEASE)) == count


def test_the_authors_documents_are_read():
    expected = texts(GmbReader(), RELEASE)
    assert texts(DrtsTreesReader(), FIXTURES / "documents.txt") == expected


def test_a_bad_document_is_named_skipped_and_counted_unless_strict(tmp_path, caplog):
    release = shutil.copytree(RELEASE, tmp_path / "gmb")
    (release / "data/p20/d0002/en.drs.xml").write_text("<xdrs")
    assert len(texts(GmbReader(), release)) == 5
    assert "d0002/en.drs.xml: not well-formed XML" in caplog.text
    assert "skipped 1" in caplog.text
    with pytest.raises(DrtsError, match="d0002"):
        texts(GmbReader(strict=True), release)


def test_a_document_that_shares_a_sentence_with_other_data_is_left_out_whole(write):
    held_out = write("dev.jsonl", '{"sentences": [["MAX", "fell"]]}')
    path = {"paths": f"{RELEASE}[20]", "without": [held_out]}
    kept = texts(GmbReader(unit="sentence"), path)
    assert [text.split()[0] for text in kept] == ["The", "Two", "It"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "holds nothing"), ("A\na\nTREE\nDRS-1( a( X1 ) )", ":4: a box is aligned to sentence 1")],
)
def test_errors(content, cause, write):
    with pytest.raises(DrtsError, match=cause):
        texts(DrtsTreesReader(), write("a.txt", content))


def test_each_dialect_has_its_own_lemmas(write):
    other = write("a.txt", "fell\nfell\nDRS( fell( E1 ) )")
    readers = {"fall": DrtsTreesReader(dialect="a"), "fell": DrtsTreesReader(dialect="b")}
    vocab = Vocabulary.from_instances(
        [*readers["fall"].read(SENTENCES), *readers["fell"].read(other)]
    )
    for lemma, reader in readers.items():
        instance = reader.text_to_instance("fell")
        instance.index_fields(vocab)
        assert instance["document"].document.lemmas == ((lemma,),)
