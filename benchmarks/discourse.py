"""The senses of the connectives between sentences, against the PDTB labels of GUM."""

import re
import zipfile
from collections.abc import Iterator

import typer

from benchmarks.measuring import print_table
from drts_allennlp.corpora.sources import with_data_folder
from drts_allennlp.english.connectives import Sense, connective_sense
from drts_allennlp.scoring import Counts

SENSES = {
    "Comparison.Contrast": Sense.CONTRAST,
    "Comparison.Concession": Sense.CONTRAST,
    "Expansion.Substitution": Sense.CONTRAST,
    "Contingency.Cause.Result": Sense.RESULT,
    "Contingency.Cause.Reason": Sense.REASON,
    "Temporal.Asynchronous.Precedence": Sense.LATER,
    "Temporal.Asynchronous.Succession": Sense.EARLIER,
    "Temporal.Synchronous": Sense.MEANWHILE,
}
# A label's sense, and the first token of each of its two arguments
LABEL = re.compile(r"(?:Explicit|AltLex):([^:]+):[^:]*:[^:]*:([0-9]+)[^:]*:([0-9]+)")


def sentences(conllu: str) -> Iterator[tuple[list[str], set[Sense]]]:
    """Yield each sentence but the first, with the senses of its connectives to earlier ones."""
    before = 0
    for block in conllu.strip().split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if line.split("\t")[0].isdigit()]
        labels = (label for row in rows for label in LABEL.findall(row[-1]))
        names = [name for name, *starts in labels if min(map(int, starts)) <= before]
        if before:
            senses = {sense for key, sense in SENSES.items() if any(key in name for name in names)}
            yield [row[1] for row in rows], senses
        before += len(rows)


def main(corpus: str = "$DRTS_DATA/gum.zip") -> None:
    def row(part: str) -> list[object]:
        total = Counts()
        with zipfile.ZipFile(with_data_folder(corpus)) as archive:
            for name in (n for n in archive.namelist() if f"/{part}/" in n and ".conllu" in n):
                for tokens, gold in sentences(archive.read(name).decode()):
                    sense = connective_sense(tokens)
                    total += Counts(sense in gold, bool(sense), bool(gold))
        rates = (total.precision, total.recall, total.f1)
        return [part, *(f"{100 * rate:.1f}" for rate in rates), total.gold]

    print_table(["Documents", "Precision", "Recall", "F1", "Relations"], map(row, ("train", "dev")))


if __name__ == "__main__":
    typer.run(main)
