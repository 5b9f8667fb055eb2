"""Precision, recall and F1, kept as the counts that they come from."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Counts:
    """The counts behind precision, recall and F1. Counts can be added.

    Attributes:
        matched: What the best mapping that was found earns.
        predicted: The size of the prediction.
        gold: The size of the gold.
        gap: The most that any other mapping could earn beyond that.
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
        """The most that any mapping could earn."""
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
        """Return the three counts and the three rates by name."""
        keys = ("matched", "predicted", "gold", "precision", "recall", "f1")
        return {key: getattr(self, key) for key in keys}

    def to_json(self) -> dict[str, Any]:
        """Return the `rates`, and the bounds on ``matched``."""
        return self.rates() | {"lower_bound": self.matched, "upper_bound": self.upper_bound}


@dataclass(frozen=True, slots=True)
class Score:
    """The exact and the partial counts. ``sum(scores, Score())`` is a corpus's micro average."""

    exact: Counts = Counts()
    partial: Counts = Counts()

    def __add__(self, other: "Score") -> "Score":
        return Score(self.exact + other.exact, self.partial + other.partial)

    @property
    def optimal(self) -> bool:
        """Whether both mappings are proved to be the best."""
        return self.exact.optimal and self.partial.optimal

    def to_json(self, partial: bool = True) -> dict[str, Any]:
        """Return the ``exact`` counts as JSON, and with ``partial`` those too."""
        exact = {"exact": self.exact.to_json()}
        return exact | {"partial": self.partial.to_json()} if partial else exact
