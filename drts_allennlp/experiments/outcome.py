"""The results of one trained system that the tables need, stored in a small file."""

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
    """Return each item's numbers of matched, predicted and gold clauses under exact matching."""
    return [item.score.exact for item in items]


@dataclass(frozen=True)
class Outcome:
    """The evaluation results of one system. They contain no corpus text.

    Attributes:
        items: The scored items of each data set that the system is evaluated on.
        unconstrained: The metrics of unconstrained decoding, if the system appears in Table 5.
        learning_curve: The exact F1 on the validation data after each epoch, if there was any.
    """

    items: dict[str, list[Item]]
    unconstrained: dict[str, float]
    learning_curve: list[float]

    def to_text(self) -> str:
        """Serialise the outcome as JSON.

        Each item is a list of its number of sentences, its exact `Counts` and its partial `Counts`.
        """
        rows = {
            data: [[sentences, *astuple(score)] for sentences, score in items]
            for data, items in self.items.items()
        }
        return json.dumps(asdict(self) | {"items": rows}, separators=(",", ":")) + "\n"

    @classmethod
    def read(cls, path: Path) -> "Outcome":
        """Read an outcome from a file that holds the output of `to_text`."""
        stored = json.loads(path.read_bytes())
        items = {
            data: [Item(n, Score(Counts(*exact), Counts(*partial))) for n, exact, partial in rows]
            for data, rows in stored["items"].items()
        }
        return cls(**stored | {"items": items})
