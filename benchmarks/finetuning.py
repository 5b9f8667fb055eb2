"""What 50 corrected lines teach a shipped model, and what it forgets.

The lines are training data in which one role has been given a new name, as a user's own convention
might. The model is then scored on other such lines, and on its dev data where that role is absent.
"""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from benchmarks import pmb
from benchmarks.measuring import DEV_DOCUMENTS, DEV_SENTENCES, print_table, read_documents, timed
from drts_allennlp import Document, Parser, read_tree, score
from drts_allennlp.commands.finetune import run as finetune
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.scoring import Score

LINES = 50
TRAINING = {
    "pmb-en": ("$DRTS_DATA/pmb-5.1.0/split/en/train/gold.sbn[:1500]", pmb.DEV["Dev"]),
    "gmb-sentence": ("$DRTS_DATA/gmb-sentences/train.txt[:1500]", DEV_SENTENCES),
    "gmb-document": ("$DRTS_DATA/gmb-1.0.0.zip[train][:300]", DEV_DOCUMENTS),
}
ROLE = re.compile(r"\b(Recipient|RECIPIENT)\b")
NEW_ROLE = "Addressee"


def f1(parser: Parser, gold: list[Document]) -> str:
    pairs = zip(parser.pipe(gold), gold, strict=True)
    trees = ((parse.tree, read_tree(ROLE.sub(NEW_ROLE, str(item.tree)))) for parse, item in pairs)
    return f"{100 * sum((score(*pair) for pair in trees), Score()).exact.f1:.2f}"


def row(name: str) -> list[str]:
    training, dev = TRAINING[name]
    lines = (record.to_json() for record in read_records(training) if not record.problem)
    lines = [
        line | {"gold": ROLE.sub(NEW_ROLE, line["gold"])}
        for line in lines
        if ROLE.search(line["gold"])
    ]
    gold = read_documents(dev)
    groups = [
        [item for item in gold if bool(ROLE.search(str(item.tree))) == has] for has in (True, False)
    ]
    with TemporaryDirectory() as folder:
        corrected, archive = Path(folder, "lines.jsonl"), Path(folder, "model.tar.gz")
        corrected.write_text("".join(json.dumps(line) + "\n" for line in lines[:LINES]))
        count = len([record.document(GOLD_FIRST) for record in read_records(corrected)])
        _, seconds = timed(finetune, [str(corrected)], archive, name)
        parsers = Parser.load(name), Parser.load(archive)
    cells = (
        " to ".join(f1(parser, group) for parser in parsers) + f" ({len(group)})"
        for group in groups
    )
    having, lacking = (
        sum(NEW_ROLE.lower() in str(parse.tree).lower() for parse in parsers[1].pipe(group))
        for group in groups
    )
    return [f"`{name}`", str(count), *cells, f"{having}; {lacking}", f"{seconds:.0f}"]


def main(model: list[str] = list(TRAINING)) -> None:
    groups = ["Dev items with the role", "The other dev items"]
    print_table(["Model", "Lines", *groups, "Parses with the new role", "CPU s"], map(row, model))


if __name__ == "__main__":
    typer.run(main)
