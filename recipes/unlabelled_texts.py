"""Writes, as JSON Lines, sentences for the PMB's teacher to label.

They are WordNet's example sentences, which are short and have many distinct words, the texts of the
PMB's bronze items, and news from the GMB.
"""

import json
import re
from collections.abc import Iterable
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import typer
from nltk.tokenize.treebank import TreebankWordDetokenizer

from benchmarks.measuring import DEV_TREEBANKS, letters
from drts_allennlp.corpora import read_records
from drts_allennlp.corpora.plain_text import read_plain_text
from drts_allennlp.corpora.treebank import read_treebank

BARRED = [
    *(f"pmb-5.1.0/split/en/{name}.sbn" for name in ("dev/standard", "test/standard", "test/long")),
    "pmb-extra/en-long-dev.sbn",
    "pmb-extra/from-sick.sbn",
]
EXAMPLE = re.compile(r'"([A-Za-z][A-Za-z0-9 ,\'-]+[?!]?)"')
AUXILIARY = re.compile(r"\b(is|are|was|were|has|had|did|will|can)\b")
BRONZE = "$DRTS_DATA/pmb-extra/en-bronze.sbn"
LEAST_WORDS, MOST_WORDS, MOST_NEWS_WORDS = 3, 24, 40


def examples(database: Path) -> list[str]:
    """Return WordNet's examples for verbs, and its other examples that contain an auxiliary.

    The remaining examples are mostly not full sentences.
    """
    if not (database / "data.verb").exists():
        raise typer.BadParameter(
            f"{database} does not hold WordNet 3.0's database; Debian's wordnet-base has it"
        )
    texts = []
    for name in ("verb", "noun", "adj", "adv"):
        for text in EXAMPLE.findall((database / f"data.{name}").read_text(encoding="utf-8")):
            if name == "verb" or AUXILIARY.search(text):
                texts.append(text[0].upper() + text[1:] + "." * text[-1].isalnum())
    return texts


def news(path: str = "$DRTS_DATA/gmb-text.txt") -> list[str]:
    paragraphs = (record.fields["text"] for record in read_records(path, otherwise=read_plain_text))
    lines = (line for paragraph in paragraphs for line in paragraph.splitlines())
    return [
        TreebankWordDetokenizer().detokenize(line.split()) for line in lines if "-LRB-" not in line
    ]


def pmb_texts(path: str) -> list[str]:
    return [record.fields["text"].strip() for record in read_records(path)]


def sample(texts: Iterable[str], count: int, most_words: int = MOST_WORDS) -> list[str]:
    """Return up to ``count`` random texts, leaving out SICK and all evaluation data."""
    fitting = sorted({text for text in texts if LEAST_WORDS <= len(text.split()) <= most_words})
    Random(0).shuffle(fitting)
    return list(islice((text for text in fitting if letters(text) not in _barred()), count))


@cache
def _barred() -> str:
    texts = [text for name in BARRED for text in pmb_texts(f"$DRTS_DATA/{name}")]
    texts += (sentence.text for corpus in DEV_TREEBANKS for sentence in read_treebank(corpus))
    return " ".join(map(letters, texts))


def main(database: Path, target: Path, short: int = 7000, from_news: int = 2500) -> None:
    """Write sentences to TARGET: up to SHORT each from WordNet's DATABASE and the PMB's bronze."""
    chosen = sample(examples(database), short) + sample(pmb_texts(BRONZE), short)
    chosen += sample(news(), from_news, MOST_NEWS_WORDS)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(
        "".join(json.dumps({"text": text}) + "\n" for text in chosen), encoding="utf-8"
    )


if __name__ == "__main__":
    typer.run(main)
