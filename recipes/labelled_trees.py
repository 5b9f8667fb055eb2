"""Writes model-labelled trees, in one dialect of the GMB, for other models to learn."""

import json
from enum import Enum
from pathlib import Path
from random import Random
from typing import TypeVar

import typer

from benchmarks.measuring import letters
from drts_allennlp import Document, Parser
from drts_allennlp.corpora import read_records
from drts_allennlp.corpora.lines import read_lines
from drts_allennlp.corpora.sources import with_data_folder
from drts_allennlp.meaning.dialects import DOCUMENTS, SENTENCES
from drts_allennlp.text import respell
from recipes.labelling import (
    GUM,
    parsed,
    treebank_sentences,
    with_gold_dependencies,
    with_gold_syntax,
)

Item = TypeVar("Item")
MOST_TOKENS = 40
WITH_TREES = ("gmb-sentences/train.txt", "gmb-sentences/extra.txt", "gmb-1.0.0.zip[train]")


class Texts(str, Enum):
    news = "news"  # sentences of the GMB that have no tree
    treebank = "treebank"  # EWT's and GUM's, which are parsed in agreement with their gold syntax


def share(dialect: str, sentences: list[Item]) -> list[Item]:
    """Return every second sentence, so that the two GMB dialects get disjoint halves."""
    return sentences[(SENTENCES, DOCUMENTS).index(dialect) :: 2]


def news(dialect: str, count: int) -> list[Document]:
    records = (record for name in WITH_TREES for record in read_records(f"$DRTS_DATA/{name}"))
    sentences = (tokens for r in records if not r.problem for tokens in r.document().sentences)
    known = {letters("".join(map(respell, tokens))) for tokens in sentences}
    lines = (line.text for line in read_lines(with_data_folder("$DRTS_DATA/gmb-text.txt")))
    texts = sorted({tuple(line.split()) for line in lines if letters(line) not in known})
    Random(0).shuffle(texts)
    fitting = [Document((tokens,)) for tokens in texts if len(tokens) <= MOST_TOKENS]
    return share(dialect, fitting)[:count]


def treebank(dialect: str, count: int, network: Path) -> list[Document]:
    ewt, gum = treebank_sentences(count), treebank_sentences(count // 3, GUM)
    with_roles = map(with_gold_syntax, share(dialect, ewt))
    return [*with_roles, *with_gold_dependencies(share(dialect, gum), network)]


def main(
    teacher: str,
    network: Path,
    texts: Texts,
    dialect: str,
    target: Path,
    count: int = 9000,
    device: str = "cpu",
    precision: str = "float32",
    jobs: int = 1,
) -> None:
    """Parse texts with TEACHER, and write those without a warning to TARGET.

    COUNT is the number of news sentences in each dialect, or of EWT's sentences in both together.
    NETWORK is the syntax network that predicts the PropBank arguments in GUM.
    """
    documents = news(dialect, count) if texts is Texts.news else treebank(dialect, count, network)
    overrides = {"validation_dataset_reader.dialect": dialect}
    parser = Parser.load(teacher, overrides=overrides, device=device, precision=precision)
    lines = [
        {"sentences": parse.sentences, "lemmas": parse.lemmas, "gold": str(parse.tree)}
        for parse in parsed(parser, documents, jobs)
        if not parse.warnings
    ]
    target.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    typer.echo(f"Wrote {len(lines):,} of {len(documents):,} sentences to {target}", err=True)


if __name__ == "__main__":
    typer.run(main)
