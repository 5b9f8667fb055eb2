"""Entailment on SICK's trial pairs, from raw text."""

import typer

from benchmarks.measuring import letters, print_table, timed
from drts_allennlp import Parser, entails
from drts_allennlp.corpora import read_records

SICK = "$DRTS_DATA/samples/sick-trial.tsv"
LEARNT = ("pmb-5.1.0/split/en/train/gold.sbn", "pmb-extra/en-silver.sbn", "pmb-extra/en-bronze.sbn")


def main(model: list[str] = ["pmb-en", "gmb-document", "gmb-sentence"], corpus: str = SICK) -> None:
    """A pair is left out if the PMB's training data has one of its sentences."""
    records = (record for name in LEARNT for record in read_records(f"$DRTS_DATA/{name}"))
    learnt = {letters(record.fields.get("text", "")) for record in records}
    rows = [record.fields for record in read_records(corpus, column="sentence_A")]
    rows = [r for r in rows if learnt.isdisjoint(map(letters, (r["sentence_A"], r["sentence_B"])))]
    gold = [pair["entailment_judgment"].lower() for pair in rows]

    def labels(parser: Parser) -> list[str]:
        parses = parser.pipe(pair[key] for pair in rows for key in ("sentence_A", "sentence_B"))
        return [entails(*pair).label for pair in zip(parses, parses, strict=True)]

    def row(name: str) -> list[object]:
        ours, seconds = timed(labels, Parser.load(name))
        right = [label == expected for label, expected in zip(ours, gold, strict=True)]
        proved = [is_right for is_right, label in zip(right, ours, strict=True) if label[0] in "ec"]
        shares = (f"{100 * sum(marks) / len(marks):.1f}" for marks in (right, proved))
        return [
            f"`{name}`",
            *shares,
            len(proved),
            ours.count("unknown"),
            f"{len(rows) / seconds:.0f}",
        ]

    head = [f"Model ({len(rows)} pairs)", "Accuracy", "Right, of the proved", "Proved", "Unknown"]
    print_table([*head, "Pairs a CPU s"], map(row, model))


if __name__ == "__main__":
    typer.run(main)
