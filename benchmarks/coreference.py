"""Coreference from raw text: pronouns and CoNLL F1 on GUM, F1 on GAP, and short texts."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

import typer
from scorch.scores import conll2012

from benchmarks.measuring import print_table
from drts_allennlp import Parse, Parser
from drts_allennlp.archive_paths import shipped_names
from drts_allennlp.coreference.referring import DEICTIC, pronoun
from drts_allennlp.corpora.conll import Characters
from drts_allennlp.corpora.coreference import Coreferences, read_coreferences
from drts_allennlp.scoring import Counts

GUM, GAP = "$DRTS_DATA/gum.zip[dev]", "$DRTS_DATA/gap/gap-validation.tsv"
CASES = Path(__file__).with_name("pronouns.jsonl")


def chains_of(parse: Parse) -> list[list[Characters]]:
    return [[span.characters for span in chain if span.characters] for chain in parse.chains]


def overlap(one: Characters, other: Characters) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def chain_at(chains: Sequence[list[Characters]], place: Characters) -> list[Characters]:
    """Return the chain of the shortest mention that overlaps ``place``.

    The shortest is taken because a coordination's span contains the spans of its members.
    """
    there = ((s[1] - s[0], chain) for chain in chains for s in chain if overlap(s, place))
    return min(there, default=(0, []))[1]


def pronoun_counts(gold: Coreferences, parse: Parse) -> Counts:
    """Count pronouns. One is correct if its nearest predicted noun antecedent corefers in gold."""
    text, ours, total = parse.text or "", chains_of(parse), Counts()

    def nouns_before(chain: Sequence[Characters], start: int) -> list[Characters]:
        return [(a, b) for a, b in chain if a < start and not pronoun(text[a:b])]

    for chain in gold.chains or ():
        for start, end in chain:
            kind = pronoun(text[start:end])
            if kind and not kind[1] & DEICTIC and nouns_before(chain, start):
                nearest = nouns_before(chain_at(ours, (start, end)), start)[-1:]
                total += Counts(any(overlap(n, head) for n in nearest for head in chain), 1, 1)
    return total


def conll_f1(texts: Sequence[Coreferences], parses: Sequence[Parse]) -> float:
    """Return the CoNLL F1, matching mentions by their heads and ignoring singletons."""
    key, response = [], []
    for number, (gold, parse) in enumerate(zip(texts, parses, strict=True)):
        chains = [chain for chain in gold.chains or () if len(chain) > 1]
        key += ({(number, head) for head in chain} for chain in chains)
        free = sorted({head for chain in chains for head in chain})
        heads = {}
        for span in sorted({s for c in chains_of(parse) for s in c}, key=lambda s: s[1] - s[0]):
            if head := next((head for head in free if overlap(head, span)), None):
                free.remove(head)
            heads[span] = head or (*span, "no head")
        response += ({(number, heads[span]) for span in chain} for chain in chains_of(parse))
    return conll2012(key, response)


def gap_counts(gold: Coreferences, parse: Parse) -> Counts:
    """Count as GAP's scorer does: whether each of the two names is in the pronoun's chain."""
    assert gold.asked and gold.chains
    ours = chain_at(chains_of(parse), gold.asked)
    said = [
        (any(overlap(name, span) for span in ours), number == 0)
        for number, chain in enumerate(gold.chains)
        for name in chain
        if name != gold.asked
    ]
    return Counts(*(sum(map(test, said)) for test in (all, lambda s: s[0], lambda s: s[1])))


def is_right(case: dict, parse: Parse) -> bool:
    """Return whether the case's ``same`` word pairs corefer, and its ``apart`` pairs do not.

    A word stands for its first occurrence in the text.
    """

    def share_a_chain(*pair: str) -> bool:
        one, other = (re.search(rf"\b{re.escape(word)}\b", case["text"]).span() for word in pair)
        chains = chains_of(parse)
        return any(all(any(overlap(s, word) for s in c) for word in (one, other)) for c in chains)

    same, apart = (case.get(key, ()) for key in ("same", "apart"))
    return all(share_a_chain(*p) for p in same) and not any(share_a_chain(*p) for p in apart)


def wrong_cases(parser: Parser, cases: Sequence[dict]) -> list[str]:
    parses = parser.pipe(case["text"] for case in cases)
    return [case["text"] for case, p in zip(cases, parses, strict=True) if not is_right(case, p)]


def main(
    model: list[str] = shipped_names(), cases: Path = CASES, precision: str = "float32"
) -> None:
    gum, gap = list(read_coreferences(GUM)), list(read_coreferences(GAP))
    short = [json.loads(line) for line in cases.read_text(encoding="utf-8").splitlines()]

    def row(name: str) -> list[object]:
        parser = Parser.load(name, precision=precision)
        of_gum, of_gap = (
            list(parser.pipe(t.document.text for t in corpus)) for corpus in (gum, gap)
        )
        rates = (
            sum(map(pronoun_counts, gum, of_gum), Counts()).recall,
            conll_f1(gum, of_gum),
            sum(map(gap_counts, gap, of_gap), Counts()).f1,
        )
        right = len(short) - len(wrong_cases(parser, short))
        return [f"`{name}`", *(f"{100 * rate:.1f}" for rate in rates), right]

    head = ["Model", "GUM pronouns", "GUM CoNLL F1", "GAP F1", f"Short texts ({len(short)})"]
    print_table(head, map(row, model))


if __name__ == "__main__":
    typer.run(main)
