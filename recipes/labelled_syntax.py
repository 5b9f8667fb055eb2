"""Writes, as CoNLL-U, the syntax that a large network gives to sentences that have no labels."""

from dataclasses import replace
from pathlib import Path
from random import Random

import torch
import typer
from allennlp.common.util import lazy_groups_of
from allennlp.models.archival import load_archive
from tqdm import tqdm

from drts_allennlp import Document, plugin
from drts_allennlp.corpora.syntax import Syntax
from drts_allennlp.text import split
from recipes.pmb_gold import GOLD
from recipes.semcor import read_semcor
from recipes.unlabelled_texts import examples, news, pmb_texts, sample

SENTENCES_AT_ONCE = 1000
MOST_WORDS = 40
HASTY = 0.1  # the share of sentences in lower case, and that of those without their last mark


def hastily_typed(tokens: tuple[str, ...], syntax: Syntax, random: Random) -> str:
    """Return a sentence as CoNLL-U, at random lower-cased or without its final punctuation.

    The labels come from the clean sentence, so the student learns to parse careless typing.
    """
    if random.random() < HASTY:
        tokens = tuple(token.lower() for token in tokens)
    last = len(tokens) - 1
    is_used = last in syntax.heads or any(last in arc[:2] for arc in syntax.arcs)
    if random.random() < HASTY and last and tokens[last] in ".?" and not is_used:
        tokens, syntax = tokens[:last], replace(syntax, factuality=syntax.factuality[:last])
    return syntax.to_conllu(tokens)


def main(
    teacher: Path, database: Path, target: Path, count: int = 18_000, bfloat16: bool = False
) -> None:
    """Label sentences with the syntax network TEACHER, and write them to TARGET.

    COUNT sentences each come from the GMB's news and from SemCor. Half as many each come from the
    PMB's training texts and from the examples in WordNet's DATABASE.
    """
    predictor = plugin.predictors.SyntaxPredictor.from_archive(load_archive(teacher))
    long = (news(), (sentence.text for sentence in read_semcor()))
    short = (pmb_texts(GOLD), examples(database))
    texts = [text for source in long for text in sample(source, count, MOST_WORDS)]
    texts += (text for source in short for text in sample(source, count // 2, MOST_WORDS))
    random = Random(0)
    with target.open("w", encoding="utf-8") as file:
        for batch in lazy_groups_of(tqdm(texts, unit="text"), SENTENCES_AT_ONCE):
            documents = [split(Document(text=text)) for text in batch]
            with torch.autocast("cpu", torch.bfloat16, bfloat16):
                parses = predictor.predict_documents(documents)
            for document, parsed in zip(documents, parses, strict=True):
                pairs = zip(document.sentences, parsed, strict=True)
                file.writelines(hastily_typed(*pair, random) for pair in pairs)


if __name__ == "__main__":
    typer.run(main)
