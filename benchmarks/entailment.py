"""Entailment from raw text: on four sets of pairs, and against a long document."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from statistics import median

import typer
from allennlp.common.util import lazy_groups_of

from benchmarks.measuring import DEV_TREEBANKS, clocked, print_table
from drts_allennlp import Parser, entails
from drts_allennlp.corpora import read_records
from drts_allennlp.corpora.treebank import TreebankSentence, read_treebank

Pair = tuple[str, str, str]  # a premise, a hypothesis and its label
SICK = "$DRTS_DATA/samples/sick-trial.tsv"
SETS = {"MED": "med", "FraCaS": "fracas", "RTE-3": "rte3"}
PROVED = ("entailment", "contradiction")
LONG = 100_000  # characters
CLAIMS = 40
PASSAGE = 4  # sentences


def read_pairs(path: str | Path) -> list[Pair]:
    lines = (record.fields for record in read_records(str(path)))
    return [(line["premise"], line["hypothesis"], line["gold"]) for line in lines]


def sick() -> list[Pair]:
    rows = (record.fields for record in read_records(SICK, column="sentence_A"))
    return [(r["sentence_A"], r["sentence_B"], r["entailment_judgment"].lower()) for r in rows]


def own_statements() -> list[Pair]:
    """Return entailment pairs from GUM dev: a four-sentence passage, and a statement within it."""
    sentences = read_treebank(DEV_TREEBANKS[1])
    documents = groupby(sentences, lambda sentence: str(sentence.origin).rpartition(":")[0])
    pairs = []
    for passage in (group for _, own in documents for group in lazy_groups_of(own, PASSAGE)):
        text = " ".join(s.text + "\n\n" * (s.text[-1] not in '.?!"”]:') for s in passage)
        pairs += ((text, s.text, "entailment") for s in passage if is_statement(s))
    return pairs


def is_statement(sentence: TreebankSentence) -> bool:
    finite = (word.features for word in sentence.words if "verbform=fin" in word.features)
    return sentence.text.rstrip('"”')[-1:] == "." and any("mood=imp" not in own for own in finite)


def is_right(label: str, gold: str) -> bool:
    """Return whether a label is correct. The prediction `unknown` counts as neutral.

    The gold label `no entailment` accepts every prediction but `entailment`.
    """
    label = label if label in PROVED else "neutral"
    return label != "entailment" if gold == "no entailment" else label == gold


def labels(parser: Parser, pairs: Sequence[Pair]) -> list[str]:
    parses = parser.pipe(text for pair in pairs for text in pair[:2])
    return [entails(*two).label for two in zip(parses, parses, strict=True)]


def row(parser: Parser, pairs: Sequence[Pair]) -> list[object]:
    ours, seconds = clocked(labels, parser, pairs)
    marked = [
        (label, is_right(label, pair[2]), pair[2]) for label, pair in zip(ours, pairs, strict=True)
    ]
    right = [mark for _, mark, _ in marked]
    proved = [mark for label, mark, _ in marked if label in PROVED]
    found = [mark for _, mark, gold in marked if gold == "entailment"]
    shares = (f"{100 * sum(marks) / max(1, len(marks)):.1f}" for marks in (right, proved, found))
    return [len(pairs), *shares, ours.count("unknown"), f"{len(pairs) / seconds:.0f}"]


def long_document(parser: Parser) -> list[object]:
    """Check some of a long document's own statements against it, and return counts and times.

    The first check includes the time to prepare the document.
    """
    sentences, size = [], 0
    for sentence in (s for corpus in reversed(DEV_TREEBANKS) for s in read_treebank(corpus)):
        if (size := size + len(sentence.text) + 2) > LONG:
            break
        sentences.append(sentence.text)
    document = parser("\n\n".join(sentences))
    facts = dict.fromkeys(row["text"] for row in document.events() if row["status"] == "fact")
    claims = list(facts)[:: len(facts) // CLAIMS][:CLAIMS]
    verdicts, seconds = zip(
        *(clocked(entails, document, claim) for claim in parser.pipe(claims)), strict=True
    )
    proved = sum(verdict.label == "entailment" for verdict in verdicts)
    return [
        f"{proved} of {len(claims)}",
        *(f"{s:.2f}" for s in (seconds[0], median(seconds), max(seconds))),
    ]


def main(model: list[str] = ["pmb-en"], pairs: list[Path] = []) -> None:
    """PAIRS are further files of JSON Lines, with `premise`, `hypothesis` and `gold`."""
    sets = {"SICK": sick()}
    sets |= {name: read_pairs(f"$DRTS_DATA/entailment/{file}.jsonl") for name, file in SETS.items()}
    sets["Own statements"] = own_statements()
    sets |= {path.name: read_pairs(path) for path in pairs}
    parsers = {name: Parser.load(name) for name in model}
    head = ["Model", "Data", "Pairs", "Accuracy", "Right, of the proved", "True claims proved"]
    rows = (
        [f"`{n}`", title, *row(p, data)] for n, p in parsers.items() for title, data in sets.items()
    )
    print_table([*head, "Unknown", "Pairs a second"], rows)
    head = ["Model", "Its own sentences proved", "The first, s", "The median", "The slowest"]
    print_table(head, ([f"`{name}`", *long_document(parser)] for name, parser in parsers.items()))


if __name__ == "__main__":
    typer.run(main)
