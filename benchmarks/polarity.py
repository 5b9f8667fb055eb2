"""The polarity score of models on the PMB's dev set, from raw text."""

from statistics import fmean

import typer

from benchmarks.measuring import print_table
from benchmarks.pmb import DEV
from drts_allennlp import Parser
from drts_allennlp.archive_paths import shipped_names
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.scoring.polarity import GROUPS, polarity


def main(model: list[str] = shipped_names(), precision: str = "float32") -> None:
    documents = (record.document(GOLD_FIRST) for record in read_records(DEV["Dev"]))
    gold = [document for document in documents if polarity(None, document.sbn, document.text)]
    groups = [polarity(None, document.sbn, document.text).group for document in gold]

    def row(name: str) -> list[str]:
        right = {group: [] for group in GROUPS}
        parses = Parser.load(name, precision=precision).pipe(document.text for document in gold)
        for parse, document in zip(parses, gold, strict=True):
            group, wrong = polarity(parse.tree, document.sbn, document.text)
            right[group].append(not wrong)
            if wrong:
                typer.echo(f"{document.text} {wrong}\n    {parse.sbn or parse.tree}", err=True)
        return [f"`{name}`", *(f"{100 * fmean(right[group]):.1f}" for group in GROUPS)]

    head = [f"{group.capitalize()} ({groups.count(group)})" for group in GROUPS]
    print_table(["Model", *head], map(row, model))


if __name__ == "__main__":
    typer.run(main)
