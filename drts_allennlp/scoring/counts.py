"""Precision, recall and F1, stored as the counts from which they are computed."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Counts:
    """The counts behind precision, recall and F1. Counts can be added.

    The unit is a clause (or an arc or a triple), or in the partial score a part of a clause.

    Attributes:
        matched: The number of units matched under the best variable mapping found.
        predicted: The number of units in the prediction.
        gold: The number of units in the gold.
        gap: An upper bound on how many more units another mapping could match.
    """

    matched: int = 0
    predicted: int = 0
    gold: int = 0
    gap: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.matched + other.matched,
            self.predicted + other.predicted,
            self.gold + other.gold,
            self.gap + other.gap,
        )

    @property
    def upper_bound(self) -> int:
        """An upper bound on ``matched`` over all variable mappings."""
        return self.matched + self.gap

    @property
    def optimal(self) -> bool:
        """Whether the mapping is proved to be the best."""
        return not self.gap

    @property
    def precision(self) -> float:
        """The share of the prediction that is matched."""
        return self.matched / (self.predicted or 1)

    @property
    def recall(self) -> float:
        """The share of the gold that is matched."""
        return self.matched / (self.gold or 1)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return 2 * self.matched / (self.predicted + self.gold or 1)

    def rates(self) -> dict[str, Any]:
        """Return the matched, predicted and gold counts, with precision, recall and F1, by name."""
        keys = ("matched", "predicted", "gold", "precision", "recall", "f1")
        return {key: getattr(self, key) for key in keys}

    def to_json(self) -> dict[str, Any]:
        """Return the `rates`, and the bounds on ``matched``."""
        return self.rates() | {"lower_bound": self.matched, "upper_bound": self.upper_bound}


@dataclass(frozen=True, slots=True)
class Score:
    """The counts for exact and partial F1. ``sum(scores, Score())`` micro-averages a corpus."""

    exact: Counts = Counts()
    partial: Counts = Counts()

    def __add__(self, other: "Score") -> "Score":
        return Score(self.exact + other.exact, self.partial + other.partial)

    @property
    def optimal(self) -> bool:
        """Whether the mappings for the exact and the partial score are both proved optimal."""
        return self.exact.optimal and self.partial.optimal

    def to_json(self, partial: bool = True) -> dict[str, Any]:
        """Return the ``exact`` counts as JSON, and the partial counts too if ``partial`` is set."""
        exact = {"exact": self.exact.to_json()}
        return exact | {"partial": self.partial.to_json()} if partial else exact
