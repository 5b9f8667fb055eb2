"""Corpora of coreference, as they are published and as users save them."""

import shutil

import pytest

from drts_allennlp import DrtsError
from drts_allennlp.corpora.coreference import read_coreferences
from tests.places import FIXTURES

FOLDER = FIXTURES / "coreference"
FILES = ["harbour.conllu", "tower.conll", "names.tsv"]


def heads(path):
    return [
        (text.document.text, sorted([text.document.text[a:b] for a, b in c] for c in text.chains))
        for text in read_coreferences(str(path))
    ]


def test_conllu_gives_raw_text_and_heads():
    text = "The old pilot sold her boat. It didn't float.\n\n"
    text += "Ines and Omar laughed. They knew the boat."
    chains = [["Ines"], ["Omar"], ["and", "They"], ["boat", "It", "boat"], ["pilot", "her"]]
    assert heads(FOLDER / "harbour.conllu") == [(text, chains)]


def test_conll_2012_gets_heads_by_rule():
    ((_, chains),) = heads(FOLDER / "tower.conll")
    assert chains == [["keeper", "He"], ["tower", "it"]]


def test_gap_tells_of_one_pronoun():
    assert heads(FOLDER / "names.tsv")[1][1] == [["Otto"], ["he", "Emil"]]
    assert [text.asked for text in read_coreferences(str(FOLDER / "names.tsv"))] == [
        (27, 30),
        (23, 25),
    ]


def test_gap_may_have_every_cell_in_quotes(write):
    rows = (line.split("\t") for line in (FOLDER / "names.tsv").read_text().splitlines())
    saved = "".join("\t".join(f'"{cell}"' for cell in row) + "\n" for row in rows)
    assert heads(write("names.tsv", saved)) == heads(FOLDER / "names.tsv")


@pytest.mark.parametrize("name", FILES)
def test_a_file_from_windows_reads_the_same(name, write):
    saved = "\ufeff" + (FOLDER / name).read_text().replace("\n", " \r\n") + "\r\n\r\n"
    assert heads(write(name.upper(), saved)) == heads(FOLDER / name)


def test_a_folder_of_a_zip_is_selected(tmp_path):
    shutil.copytree(FOLDER, tmp_path / "corpus" / "dev")
    shutil.copytree(FOLDER, tmp_path / "corpus" / "train")
    archive = shutil.make_archive(tmp_path / "corpus", "zip", tmp_path / "corpus")
    assert heads(f"{archive}[dev]") == heads(FOLDER)
    with pytest.raises(DrtsError, match="expected a file in a folder test"):
        heads(f"{archive}[test]")


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("harbour.conllu", "Entity=1)", "_", ":4: a mention of 1 does not close"),
        ("harbour.conllu", "Entity=(1-person\n", "_\n", ":6: a mention of 1 closes, but none"),
        ("harbour.conllu", "old\t", "old ", ":5: expected 10 columns between tabs, found 9"),
        ("tower.conll", "1)|0)", "1)", ":2: a mention of 0 does not close"),
        ("names.tsv", "\t27\t", "\t26\t", ":2: the text does not have 'She' at the offset '26'"),
        ("names.tsv", "TRUE\tGreta", "yes\tGreta", ":2: A-coref is TRUE or FALSE"),
        ("names.tsv", "B-offset", "B", ":1: the header lacks GAP's column 'b-offset'"),
    ],
)
def test_a_bad_line_is_named(name, old, new, message, write):
    with pytest.raises(DrtsError, match=name + message):
        heads(write(name, (FOLDER / name).read_text().replace(old, new, 1)))


def test_the_published_corpora_are_read_whole(data):
    sizes = {"gum.zip[dev]": 12, "litbank.zip[:3]": 3, "gap/gap-validation.tsv": 454}
    assert {name: len(heads(data / name)) for name in sizes} == sizes
