"""Balanced accuracy of proofs and of `support` on the summaries of SummEdits."""

from collections.abc import Sequence
from functools import cache
from statistics import fmean

import typer

from benchmarks.measuring import print_table
from drts_allennlp import Parser
from drts_allennlp.corpora import read_records
from drts_allennlp.entailment import Checker
from drts_allennlp.reasoning import Prover
from drts_allennlp.support import DEFAULT_SUPPORT_MODEL, evidence_pairs, load_support_model

SUMMARIES = "$DRTS_DATA/entailment/summaries.jsonl"
THRESHOLD = 0.5


def balanced_accuracy(answers: Sequence[tuple[bool, bool]]) -> float:
    """The mean of the recall of consistent summaries and the recall of the others."""
    by_gold = ([own == gold for own, gold in answers if gold == side] for side in (True, False))
    return 100 * fmean(map(fmean, by_gold))


def main(model: str = "pmb-en", support_model: str = DEFAULT_SUPPORT_MODEL) -> None:
    lines = [record.fields for record in read_records(SUMMARIES)]
    parse = cache(Parser.load(model))
    checker = cache(lambda text: Checker(parse(text)))
    prover = cache(lambda text: Prover(parse(text).meaning))
    answers: dict[str, list[bool]] = {"Proofs": [], "The entailment model": [], "`support`": []}
    for line in lines:
        text, claim = line["premise"], parse(line["hypothesis"])
        verdict = checker(text)(claim, support_model=support_model)
        pairs = evidence_pairs(claim, parse(text), prover(text))
        scores = min(load_support_model(support_model)(pairs)), verdict.support
        own = [verdict.label == "entailment", *(score >= THRESHOLD for score in scores)]
        for column, answer in zip(answers.values(), own, strict=True):
            column.append(answer)
    domains = sorted({line["kind"] for line in lines})

    def row(name: str) -> list[str]:
        marked = list(zip(answers[name], lines, strict=True))
        figures = [
            balanced_accuracy([(a, x["gold"] == "entailment") for a, x in marked if x["kind"] == d])
            for d in domains
        ]
        return [name, *(f"{figure:.1f}" for figure in (*figures, fmean(figures)))]

    print_table(["Judge", *domains, "Mean"], map(row, answers))


if __name__ == "__main__":
    typer.run(main)
