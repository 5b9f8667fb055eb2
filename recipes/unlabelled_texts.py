"""Writes, as JSON Lines, sentences for the large PMB model to label and the small one to learn.

They are WordNet's example sentences, which are short and have many words, and news from the GMB.
"""

import json
import re
from pathlib import Path
from random import Random

import typer
from nltk.tokenize.treebank import TreebankWordDetokenizer

from benchmarks.measuring import letters
from drts_allennlp.corpora import read_records
from drts_allennlp.corpora.plain_text import read_plain_text

MEASURED = [
    *(f"pmb-5.1.0/split/en/{name}.sbn" for name in ("dev/standard", "test/standard", "test/long")),
    "pmb-extra/en-long-dev.sbn",
]
EXAMPLE = re.compile(r'"([A-Za-z][A-Za-z0-9 ,\'-]+[?!]?)"')
AUXILIARY = re.compile(r"\b(is|are|was|were|has|had|did|will|can)\b")
LEAST_WORDS, MOST_WORDS = 3, 24


def examples(database: Path) -> list[str]:
    """Those of verbs, and any other that has an auxiliary: the rest are mostly no sentences."""
    texts = []
    for name in ("verb", "noun", "adj", "adv"):
        for text in EXAMPLE.findall((database / f"data.{name}").read_text(encoding="utf-8")):
            if name == "verb" or AUXILIARY.search(text):
                texts.append(text[0].upper() + text[1:] + "." * text[-1].isalnum())
    return texts


def news(path: str) -> list[str]:
    paragraphs = (record.fields["text"] for record in read_records(path, otherwise=read_plain_text))
    lines = (line for paragraph in paragraphs for line in paragraph.splitlines())
    return [
        TreebankWordDetokenizer().detokenize(line.split()) for line in lines if "-LRB-" not in line
    ]


def main(database: Path, target: Path, from_wordnet: int = 10_000, from_news: int = 2_500) -> None:
    """DATABASE holds WordNet's files. No sentence is part of a text that a model is measured on."""
    if not (database / "data.verb").exists():
        raise typer.BadParameter(
            f"{database} does not hold WordNet 3.0's database; Debian's wordnet-base has it"
        )
    measured = " ".join(
        letters(record.fields["text"])
        for name in MEASURED
        for record in read_records(f"$DRTS_DATA/{name}")
    )
    chosen = []
    for texts, count in (
        (examples(database), from_wordnet),
        (news("$DRTS_DATA/gmb-text.txt"), from_news),
    ):
        fitting = {text for text in texts if LEAST_WORDS <= len(text.split()) <= MOST_WORDS}
        unseen = sorted(text for text in fitting if letters(text) not in measured)
        chosen += Random(0).sample(unseen, count)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(
        "".join(json.dumps({"text": text}) + "\n" for text in chosen), encoding="utf-8"
    )


if __name__ == "__main__":
    typer.run(main)
