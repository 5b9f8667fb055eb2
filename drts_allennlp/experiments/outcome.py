"""All that the tables need of one trained system, in a file small enough to keep."""

import json
from collections.abc import Iterable
from dataclasses import asdict, astuple, dataclass
from pathlib import Path
from typing import NamedTuple

from drts_allennlp.corpora import read_records
from drts_allennlp.scoring import Counts, Score
from drts_allennlp.scoring.pairing import pair_up
from drts_allennlp.scoring.scorer import Scorer


class Item(NamedTuple):
    """The number of sentences in a gold item, and the score of its parse."""

    sentences: int
    score: Score


def scored_items(predictions: Path, gold: Path) -> list[Item]:
    """Score a file of predictions against its gold file, item by item."""
    pairs = pair_up(list(read_records(predictions)), list(read_records(gold)))
    return [Item(result.pair.sentences or 0, result.match.score) for result in Scorer()(pairs)]


def exact_counts(items: Iterable[Item]) -> list[Counts]:
    """Return each item's counts of exact matches."""
    return [item.score.exact for item in items]


@dataclass(frozen=True)
class Outcome:
    """What one system came to. It holds no text of a corpus.

    Attributes:
        items: For each data set that the system is scored on, its items.
        unconstrained: Its metrics when it decodes without constraints, if it stands in Table 5.
        learning_curve: Its exact F1 on the held-back slice after each epoch, if there is a slice.
    """

    items: dict[str, list[Item]]
    unconstrained: dict[str, float]
    learning_curve: list[float]

    def to_text(self) -> str:
        """Return it as JSON. An item is its sentences, then its exact and its partial `Counts`."""
        rows = {
            data: [[sentences, *astuple(score)] for sentences, score in items]
            for data, items in self.items.items()
        }
        return json.dumps(asdict(self) | {"items": rows}, separators=(",", ":")) + "\n"

    @classmethod
    def read(cls, path: Path) -> "Outcome":
        """Return the outcome in a file that has what `to_text` gave."""
        stored = json.loads(path.read_bytes())
        items = {
            data: [Item(n, Score(Counts(*exact), Counts(*partial))) for n, exact, partial in rows]
            for data, rows in stored["items"].items()
        }
        return cls(**stored | {"items": items})
