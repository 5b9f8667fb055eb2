"""Writes model-labelled trees of GMB sentences that have none, for a small model to learn."""

import json
from itertools import islice
from pathlib import Path
from random import Random

import typer

from benchmarks.measuring import letters
from drts_allennlp import Document, Parser
from drts_allennlp.commands.console import tracked
from drts_allennlp.corpora.lines import read_lines
from drts_allennlp.corpora.sources import with_data_folder
from drts_allennlp.text import respell
from recipes.turned_sentences import SOURCES, sentences

MOST_TOKENS = 40


def main(
    teacher: str, folder: Path, count: int = 6000, skip: int = 0, precision: str = "float32"
) -> None:
    """FOLDER gets sentences.jsonl and documents.jsonl, each from COUNT texts of its own.

    They come after the first SKIP texts. A parse that has a warning is left out.
    """
    known = {
        letters("".join(map(respell, tokens)))
        for names in SOURCES.values()
        for document in sentences(names)
        for tokens in document.sentences
    }
    lines = (line.text for line in read_lines(with_data_folder("$DRTS_DATA/gmb-text.txt")))
    texts = sorted({tuple(line.split()) for line in lines if letters(line) not in known})
    Random(0).shuffle(texts)
    unseen = islice((tokens for tokens in texts if len(tokens) <= MOST_TOKENS), skip, None)
    folder.mkdir(parents=True, exist_ok=True)
    for dialect in SOURCES:
        overrides = {"validation_dataset_reader.dialect": dialect}
        parser = Parser.load(teacher, overrides=overrides, precision=precision)
        documents = [Document((tokens,)) for tokens in islice(unseen, count)]
        with (folder / f"{dialect}.jsonl").open("w", encoding="utf-8") as file:
            for parse in tracked(parser.pipe(documents, 1000), dialect, len(documents)):
                if not parse.warnings:
                    line = {
                        "sentences": parse.sentences,
                        "lemmas": parse.lemmas,
                        "gold": str(parse.tree),
                    }
                    print(json.dumps(line), file=file)


if __name__ == "__main__":
    typer.run(main)
