"""What a model says about one document."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from statistics import fmean
from typing import Any

from drts_allennlp.corpora import Document
from drts_allennlp.grammar import Stages
from drts_allennlp.meaning import Box, TreeError
from drts_allennlp.parses import Parse


@dataclass(frozen=True, slots=True)
class Prediction:
    document: Document
    tree: Box | TreeError  # Only decoding without constraints gives an error.
    confidence: float

    def to_parse(self) -> Parse:
        if isinstance(self.tree, TreeError):
            raise self.tree
        found = self.document
        return Parse(self.tree, found.sentences, found.lemmas or (), found.text, self.confidence)

    def to_json(self) -> dict[str, Any]:
        if isinstance(self.tree, TreeError):
            return {"error": f"the decoder's output is no tree: {self.tree}"}
        return self.to_parse().to_json()


def confidence(passages: Sequence[Stages]) -> float:
    """The product of each stage's mean likelihood, since a clause needs all stages to be right.

    It has two decimals, so that rounding errors, which depend on the batch, hardly ever show.
    """
    stages = zip(*(passage.likelihoods for passage in passages), strict=True)
    pooled = ([likelihood for found in stage for likelihood in found] for stage in stages)
    return round(prod(fmean(found) for found in pooled if found), 2)
