"""Scores one long document: against itself less a sentence, and parses against their gold."""

import resource
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf
from unittest.mock import patch

import typer

from benchmarks.measuring import DEV_DOCUMENTS, DEV_SENTENCES, print_table, read_documents, timed
from drts_allennlp import Document, Parser, score, smatch
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.corpora.plain_text import read_text_lines
from drts_allennlp.meaning import Atom, Box, Clause, Constant, Variable, join, to_clauses
from drts_allennlp.meaning.clauses import is_numbered
from drts_allennlp.meaning.sbn import join_sbn, to_triples
from drts_allennlp.scoring import Counts, match, matching

SHORT_DOCUMENTS = [("gmb-document", DEV_DOCUMENTS, 4), ("gmb-sentence", DEV_SENTENCES, 20)]
SHORT_DOCUMENTS += [("pmb-en", "$DRTS_DATA/pmb-5.1.0/split/en/dev/standard.sbn", 30)]
ROOT = Variable("B", 0)
SENTENCES = [f"$DRTS_DATA/gmb-sentences/{name}.txt" for name in ("dev", "train", "extra")]


def cells(counts: Counts, seconds: float) -> list[str]:
    most = 200 * counts.upper_bound / (counts.predicted + counts.gold)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return [f"{100 * counts.f1:.2f}", f"{most:.2f}", f"{seconds:.0f}", f"{peak:.1f}"]


def first(lines: Sequence[str], characters: int) -> Sequence[str]:
    for number, line in enumerate(lines):
        if (characters := characters - len(line) - 2) < 0:
            return lines[:number]
    return lines


def less_a_sentence(model: str, characters: int) -> list[str]:
    records = read_records("$DRTS_DATA/gmb-text.txt", otherwise=read_text_lines)
    lines = first([record.fields["text"] for record in records], characters)
    texts = (lines[:20] + lines[21:], lines)
    one, other = Parser.load(model).pipe("\n\n".join(text) for text in texts)
    if one.sbn:
        return cells(*timed(smatch, one.sbn, other.sbn))
    result, seconds = timed(score, unnumbered(one.tree), unnumbered(other.tree))
    return cells(result.exact, seconds)


def unnumbered(tree: Box) -> Box:
    """Return the tree with all its numbered placeholders replaced by one constant.

    They are numbered through a document, so one extra placeholder would shift all later ones.
    """

    def plain(atom: Atom) -> Atom:
        return replace(atom, arguments=(atom.arguments[0], Constant("n")))

    return tree.rebuild(
        lambda _, b: replace(b, atoms=tuple(plain(a) if is_numbered(a) else a for a in b.atoms))
    )


def against_gold(characters: int) -> list[str]:
    gold = [record.document(GOLD_FIRST) for path in SENTENCES for record in read_records(path)]
    gold = gold[: len(first([" ".join(d.sentences[0]) for d in gold], characters))]
    parses = Parser.load("gmb-sentence").pipe(Document(d.sentences, d.lemmas) for d in gold)
    ours, theirs = [unnumbered(p.tree) for p in parses], [unnumbered(d.tree) for d in gold]
    pairs = zip(map(to_clauses, ours), map(to_clauses, theirs), strict=True)
    matches = [match(*pair, partial=False) for pair in pairs]
    # The clauses that join the sentences match wherever their roots are paired.
    roots, links = [m.mapping.get(ROOT) == ROOT for m in matches], 2 * len(gold) - 1
    joints = Counts(sum(roots) + sum(map(all, pairwise(roots))), links, links)
    apart = sum((m.score.exact for m in matches), joints)
    result, seconds = timed(score, join(ours), join(theirs))
    return [*cells(result.exact, seconds), f"{100 * apart.f1:.2f}"]


def beside_the_whole_search(model: str, corpus: str, size: int, count: int = 8) -> list[object]:
    """Return a table row that compares matching by sentences with matching whole documents.

    Each of ``count`` documents joins ``size`` items, few enough for a search over the whole.
    """
    gold = read_documents(f"{corpus}[:{size * count}]")
    parses = list(Parser.load(model).pipe(gold))

    def units(items: Sequence) -> Sequence[Clause]:
        if items[0].sbn:
            return to_triples(join_sbn(item.sbn for item in items))
        return to_clauses(join([unnumbered(item.tree) for item in items]))

    starts = range(0, len(gold), size)
    pairs = [(units(parses[n : n + size]), units(gold[n : n + size])) for n in starts]

    def total() -> Counts:
        return sum((match(*pair, partial=False).score.exact for pair in pairs), Counts())

    whole = total()
    with patch.multiple(matching, _LONG=0, count_pairings=lambda *_: inf):
        apart = total()
    return [f"`{model}`", size, f"{100 * apart.f1:.2f}", *cells(whole, 0)[:2]]


def main(sizes: list[int] = [100_000, 1_000_000]) -> None:
    def rows():
        for size in sizes:
            for model in ("gmb-document", "pmb-en"):
                yield [
                    f"`{model}`, less a sentence",
                    f"{size:,}",
                    *less_a_sentence(model, size),
                    "",
                ]
            yield ["`gmb-sentence`, against gold", f"{size:,}", *against_gold(size)]

    head = ["Pair", "Characters", "F1", "Upper bound", "CPU s", "Peak GB", "Sentences apart"]
    print_table(head, rows())
    print_table(
        ["Model", "Items a document", "By sentences", "Whole search", "Upper bound"],
        (beside_the_whole_search(*row) for row in SHORT_DOCUMENTS),
    )


if __name__ == "__main__":
    typer.run(main)
