"""Reads SemCor's sentences, with the senses and the names that people have marked."""

import json
from typing import NamedTuple
from zipfile import ZipFile

from nltk.tokenize.treebank import TreebankWordDetokenizer

from drts_allennlp.corpora.sources import with_data_folder

Marks = dict[tuple[int, ...], str]  # a label, by its tokens


class TaggedSentence(NamedTuple):
    """A sentence with senses (``say.v.01``) and names (``person``, ``location`` or ``group``)."""

    tokens: tuple[str, ...]
    senses: Marks
    names: Marks

    @property
    def text(self) -> str:
        return TreebankWordDetokenizer().detokenize(self.tokens)


def read_semcor(path: str = "$DRTS_DATA/semcor.zip") -> list[TaggedSentence]:
    def marks(spans: list) -> Marks:
        return {tuple(range(start, end)): label for start, end, label in spans}

    with ZipFile(with_data_folder(path)) as archive:
        items = map(json.loads, archive.read("semcor.jsonl").splitlines())
    return [
        TaggedSentence(tuple(i["tokens"]), marks(i["senses"]), marks(i["names"])) for i in items
    ]
