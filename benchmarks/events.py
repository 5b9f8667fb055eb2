"""The events of parses from raw text, against those of the PMB's dev gold."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

import typer

from benchmarks import pmb
from benchmarks.measuring import print_table, read_documents
from drts_allennlp import Parser
from drts_allennlp.analysis.events import event_rows
from drts_allennlp.analysis.normalising import normalise
from drts_allennlp.scoring import Counts


def word(event: dict) -> str:
    """Return the predicate's first word ("give" for "give up"), as the GMB has only that word."""
    return event["predicate"].split("_")[0]


def fillers(event: dict) -> Iterable[tuple[str, str]]:
    """Each role, with the last word of its filler."""
    return ((role, filler["words"].split()[-1].lower()) for role, filler in event["roles"].items())


VIEWS: dict[str, Callable[[dict], Iterable[object]]] = {
    "Predicates": lambda event: [word(event)],
    "With polarity": lambda event: [(word(event), event["negated"])],
    "Fillers": lambda event: [(word(event), filler) for _, filler in fillers(event)],
    "With their roles": lambda event: [(word(event), *pair) for pair in fillers(event)],
}


def main(model: list[str] = ["pmb-en", "gmb-document", "gmb-sentence"]) -> None:
    """Gold SBN has no anchors, so its concepts are tied to their words by lemma."""
    documents = read_documents(pmb.DEV["Dev"])
    texts = [document.text for document in documents]
    words = Parser.load("pmb-en").pipe(texts)
    gold = [
        event_rows(normalise(replace(parse.document, tree=item.tree, sbn=None, syntax=())))
        for item, parse in zip(documents, words, strict=True)
    ]

    def row(name: str) -> list[str]:
        totals = dict.fromkeys(VIEWS, Counts())
        for parse, theirs in zip(Parser.load(name).pipe(texts), gold, strict=True):
            sides = parse.events(), theirs
            for title, view in VIEWS.items():
                one, other = (
                    Counter(item for event in side for item in view(event)) for side in sides
                )
                totals[title] += Counts((one & other).total(), one.total(), other.total())
        return [f"`{name}`", *(f"{100 * counts.f1:.1f}" for counts in totals.values())]

    print_table(["Model", *VIEWS], map(row, model))


if __name__ == "__main__":
    typer.run(main)
