"""Builds the Smatch report for a corpus: overall scores and a breakdown of the errors."""

from collections.abc import Sequence
from dataclasses import asdict
from statistics import fmean
from typing import Any

from drts_allennlp.meaning import Clause, Constant, Variable
from drts_allennlp.meaning.sbn.reading import SYNSET
from drts_allennlp.meaning.sbn.sequence import CONNECTORS
from drts_allennlp.meaning.sbn.triples import MEMBER, label_of
from drts_allennlp.scoring.counts import Counts
from drts_allennlp.scoring.matching import Match
from drts_allennlp.scoring.mistakes import mistakes
from drts_allennlp.scoring.report import by_kind, by_length
from drts_allennlp.scoring.scorer import Result
from drts_allennlp.scoring.significance import Resampling

_PARTS_OF_SPEECH = {
    "n": "nouns",
    "v": "verbs",
    "a": "adjectives",
    "s": "adjectives",
    "r": "adverbs",
}
_EDGES = {f":{connector.lower()}": "discourse" for connector in CONNECTORS} | {
    ":negation": "negation",
    ":possibility": "modality",
    ":necessity": "modality",
    ":name": "names",
    MEMBER: "boxes",
}
KINDS = (
    *("nouns", "verbs", "adjectives", "adverbs", "roles", "names", "constants"),
    *("negation", "modality", "discourse", "boxes"),
)


def smatch_report(results: Sequence[Result], resampling: Resampling) -> dict[str, Any]:
    """Return what ``drts score --json`` prints for SBN."""
    counts = [result.match.score.exact for result in results]
    intervals = {
        "interval": resampling.interval(counts, mean=True),
        "f1_interval": resampling.interval(counts),
    }
    return {
        "smatch": _totals(results)["smatch"] | intervals,
        "items": len(results),
        "proved_optimal": sum(item.optimal for item in counts),
        "unreadable": sum(result.pair.predicted.error is not None for result in results),
        "unreadable_gold": sum(result.pair.gold.error is not None for result in results),
        "by_kind": by_kind(results, KINDS, kind_of_triple),
        "senses": _senses([result.match for result in results]),
        "mistakes": mistakes(result.match for result in results),
        "by_length": by_length(results, _totals),
        "resampling": asdict(resampling),
    }


def kind_of_triple(triple: Clause) -> str:
    """Return a triple's category for the report: one of `KINDS`, such as ``nouns`` or ``roles``.

    The triples that declare a box or put a concept in a box count as ``boxes``.
    """
    if not triple.arguments:
        concept = SYNSET.fullmatch(label_of(triple))
        return _PARTS_OF_SPEECH.get(concept["pos"], "nouns") if concept else "boxes"
    other = "constants" if isinstance(triple.arguments[0], Constant) else "roles"
    return _EDGES.get(triple.relation, other)


def _totals(results: Sequence[Result]) -> dict[str, Any]:
    counts = [result.match.score.exact for result in results]
    mean = fmean(item.f1 for item in counts)
    return {"smatch": {"mean_f1": mean, **sum(counts, Counts()).to_json()}}


def _senses(matches: Sequence[Match]) -> dict[str, Any]:
    """Count right and wrong senses, among mapped concepts whose lemma and part of speech agree."""
    right = wrong = 0
    for match in matches:
        right += len(_synsets(match.matched))
        gold = _synsets(match.missing)
        for node, synset in _synsets(match.extra).items():
            partner = gold.get(match.mapping[node], "") if node in match.mapping else ""
            right += partner == synset  # It is only at another depth.
            wrong += partner != synset and partner.rpartition(".")[0] == synset.rpartition(".")[0]
    return {"right": right, "wrong": wrong, "accuracy": right / (right + wrong or 1)}


def _synsets(triples: Sequence[Clause]) -> dict[Variable, str]:
    return {
        t.box: label_of(t) for t in triples if not t.arguments and SYNSET.fullmatch(label_of(t))
    }
