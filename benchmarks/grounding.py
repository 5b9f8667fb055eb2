"""Spans against the GMB's indexes, and raw text against gold tokens."""

from collections import Counter

import typer
from nltk.tokenize.treebank import TreebankWordDetokenizer

from benchmarks.measuring import DEV_DOCUMENTS, DEV_SENTENCES, print_table, read_documents
from drts_allennlp import Document, Parse, Parser, score
from drts_allennlp.meaning import Atom
from drts_allennlp.scoring import Score

_BRACKETS = {"-LRB-": "(", "-RRB-": ")"}


def right_spans(parses: list[Parse], gold: list[Document]) -> list[str]:
    """Return, as a table cell, the percentage of predicted concepts with the gold token span.

    Only concepts that the gold tree also has, with token indices, are counted.
    """
    counts: Counter[str] = Counter()
    for parse, document in zip(parses, gold, strict=True):
        places: dict[str, set[object]] = {}
        for atom in document.tree.conditions():
            if isinstance(atom, Atom) and len(atom.arguments) == 1 and atom.tokens:
                place = (atom.sentence, (atom.tokens[0], atom.tokens[-1] + 1))
                places.setdefault(atom.relation, set()).add(place)
        for clause, span in parse.spans().items():
            if len(clause.arguments) == 1 and clause.relation in places:
                counts["all"] += 1
                counts["right"] += (
                    bool(span) and (span.sentence, span.tokens) in places[clause.relation]
                )
    return [f"{counts['right'] / counts['all']:.1%} of {counts['all']:,}"]


def raw(document: Document) -> str:
    """Return a document's text, detokenised with NLTK, since the corpora have only tokens."""
    rows = ([_BRACKETS.get(token, token) for token in row] for row in document.sentences)
    return " ".join(map(TreebankWordDetokenizer().detokenize, rows))


def row(model: str) -> list[object]:
    parser = Parser.load(model)
    gold = read_documents(DEV_SENTENCES if "sentence" in model else DEV_DOCUMENTS)
    parses = list(parser.pipe(gold))
    scores = [
        [score(parse.tree, document.tree) for parse, document in zip(of_input, gold, strict=True)]
        for of_input in (parses, parser.pipe(map(raw, gold)))
    ]
    spans = [""] if "sentence" in model else right_spans(parses, gold)
    f1s = (f"{100 * sum(of_input, Score()).exact.f1:.2f}" for of_input in scores)
    return [f"`{model}`", *f1s, *spans]


def main(model: list[str] = ["gmb-sentence", "gmb-document"]) -> None:
    head = ["Model", "F1, gold tokens", "F1, raw text", "Right concept spans"]
    print_table(head, map(row, model))


if __name__ == "__main__":
    typer.run(main)
