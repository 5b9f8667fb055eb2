"""Precision, recall and F1, kept as the counts that they come from."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Counts:
    """A mapping that earns ``matched`` was found, and none earns more than ``matched + gap``."""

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
        return self.matched + self.gap

    @property
    def optimal(self) -> bool:
        return not self.gap

    @property
    def precision(self) -> float:
        return self.matched / (self.predicted or 1)

    @property
    def recall(self) -> float:
        return self.matched / (self.gold or 1)

    @property
    def f1(self) -> float:
        return 2 * self.matched / (self.predicted + self.gold or 1)

    def rates(self) -> dict[str, Any]:
        keys = ("matched", "predicted", "gold", "precision", "recall", "f1")
        return {key: getattr(self, key) for key in keys}

    def to_json(self) -> dict[str, Any]:
        return self.rates() | {"lower_bound": self.matched, "upper_bound": self.upper_bound}


@dataclass(frozen=True, slots=True)
class Score:
    """Scores add up, so that `sum(scores, Score())` is the micro average of a corpus."""

    exact: Counts = Counts()
    partial: Counts = Counts()

    def __add__(self, other: "Score") -> "Score":
        return Score(self.exact + other.exact, self.partial + other.partial)

    @property
    def optimal(self) -> bool:
        return self.exact.optimal and self.partial.optimal

    def to_json(self, partial: bool = True) -> dict[str, Any]:
        exact = {"exact": self.exact.to_json()}
        return exact | {"partial": self.partial.to_json()} if partial else exact
