"""Writes items of the PMB as rule-made trees in the two dialects of the GMB, as JSON Lines.

The GMB has hardly a question, an order or a negative pronoun, and the PMB has many. An item is kept
only if the rules account for every word of its one sentence.
"""

import json
from collections import Counter
from pathlib import Path

import typer

from drts_allennlp import DrtsError, validate
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.meaning import renumber
from drts_allennlp.text import Lemmatizer, split, table_entries
from recipes.gmb_dialects import DIALECTS, in_dialect
from recipes.plain_meanings import Unconvertible, plain_meaning


def gmb_lemmatizer() -> Lemmatizer:
    records = read_records("$DRTS_DATA/gmb-sentences/train.txt")
    counts = Counter(entry for record in records for entry in table_entries(record.document()))
    return Lemmatizer(entry for entry, _ in counts.most_common())


def main(sources: list[str], folder: Path) -> None:
    """Convert the PMB items in SOURCES, and write sentences.jsonl and documents.jsonl to FOLDER."""
    lemmatizer, skipped = gmb_lemmatizer(), Counter()
    lines: dict[str, list[str]] = {dialect: [] for dialect in DIALECTS}
    for record in (record for source in sources for record in read_records(source)):
        try:
            document = lemmatizer(split(record.document(GOLD_FIRST)))
            meaning = plain_meaning(document)
            trees = {dialect: renumber(in_dialect(meaning, dialect)) for dialect in DIALECTS}
        except (DrtsError, Unconvertible) as error:
            skipped[str(error) if isinstance(error, Unconvertible) else "ill-formed SBN"] += 1
            continue
        if any(map(validate, trees.values())):
            skipped["an empty box"] += 1
            continue
        for dialect, tree in trees.items():
            line = {"sentences": document.sentences, "lemmas": [meaning.lemmas], "gold": str(tree)}
            lines[dialect].append(json.dumps(line) + "\n")
    folder.mkdir(parents=True, exist_ok=True)
    for dialect, written in lines.items():
        (folder / f"{dialect}.jsonl").write_text("".join(written), encoding="utf-8")
    typer.echo(f"Wrote {len(written)} items, and skipped {dict(skipped.most_common())}", err=True)


if __name__ == "__main__":
    typer.run(main)
