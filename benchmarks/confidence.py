"""Confidence against F1 on dev data, and the calibration that makes them agree."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np
import typer
from scipy.optimize import curve_fit
from scipy.special import expit, logit
from scipy.stats import spearmanr

from benchmarks import pmb
from benchmarks.measuring import DEV_DOCUMENTS, DEV_SENTENCES, print_table, read_documents
from drts_allennlp import Parser, score, smatch
from drts_allennlp.archive_paths import shipped_names

Pairs = Sequence[tuple[float, float]]  # the confidence and the F1 of each item
BANDS = ((0, 0.75), (0.75, 0.85), (0.85, 0.95), (0.95, 1.01))


def measured(parser: Parser, name: str) -> Pairs:
    if "pmb" in name:
        gold = [document for corpus in pmb.DEV.values() for document in read_documents(corpus)]
        parses = zip(parser.pipe(document.text for document in gold), gold, strict=True)
        return [(parse.confidence, smatch(parse.sbn, item.sbn).f1) for parse, item in parses]
    gold = read_documents(DEV_SENTENCES if "sentence" in name else DEV_DOCUMENTS)
    parses = zip(parser.pipe(gold), gold, strict=True)
    return [(parse.confidence, score(parse.tree, item.tree).exact.f1) for parse, item in parses]


def fitted(pairs: Pairs) -> dict[str, float]:
    """Return the slope and intercept, in log-odds, that best map raw confidence to F1.

    The fit is by least squares. ``pairs`` must come from an uncalibrated model.
    """
    likelihoods, f1 = np.array(pairs).T
    odds = logit(likelihoods.clip(0.005, 0.995))
    (slope, intercept), _ = curve_fit(lambda x, a, b: expit(a * x + b), odds, f1, (1, 0))
    return {"slope": round(float(slope), 3), "intercept": round(float(intercept), 3)}


def row(name: str, pairs: Pairs) -> list[str]:
    def means(group: Pairs) -> str:
        both = " and ".join(f"{100 * fmean(column):.1f}" for column in zip(*group, strict=True))
        return f"{both} ({len(group)})" if group else ""

    bands = ([pair for pair in pairs if low <= pair[0] < high] for low, high in BANDS)
    return [
        f"`{name}`",
        f"{spearmanr(*zip(*pairs, strict=True))[0]:.2f}",
        *map(means, (pairs, *bands)),
    ]


def main(model: list[str] = shipped_names()) -> None:
    head = ["Model", "Spearman", "All", "Below 0.75", "To 0.85", "To 0.95", "Above"]
    print_table(head, (row(name, measured(Parser.load(name), name)) for name in model))


if __name__ == "__main__":
    typer.run(main)
