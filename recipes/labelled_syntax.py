"""Writes, as CoNLL-U, the syntax that a large network gives to sentences that have no labels."""

from pathlib import Path
from typing import Optional

import typer
from allennlp.common.util import lazy_groups_of
from allennlp.models.archival import load_archive
from tqdm import tqdm

from drts_allennlp import Document, plugin
from drts_allennlp.text import split
from recipes.unlabelled_texts import examples, news

SENTENCES_AT_ONCE = 256


def main(teacher: Path, database: Path, target: Path, count: Optional[int] = None) -> None:
    """The sentences are the GMB's news, and the examples in the DATABASE of WordNet."""
    predictor = plugin.predictors.SyntaxPredictor.from_archive(load_archive(teacher))
    texts = list(dict.fromkeys([*news("$DRTS_DATA/gmb-text.txt"), *examples(database)]))[:count]
    with target.open("w", encoding="utf-8") as file:
        for batch in lazy_groups_of(tqdm(texts, unit="text"), SENTENCES_AT_ONCE):
            documents = [split(Document(text=text)) for text in batch]
            for document, parsed in zip(
                documents, predictor.predict_documents(documents), strict=True
            ):
                pairs = zip(parsed, document.sentences, strict=True)
                file.writelines(syntax.to_conllu(tokens) for syntax, tokens in pairs)


if __name__ == "__main__":
    typer.run(main)
