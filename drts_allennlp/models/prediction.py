"""What a model predicts for one document."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from math import log, prod, tanh
from statistics import fmean
from typing import Any

from allennlp.common import FromParams

from drts_allennlp.analysis.warnings import ParseWarning, find_warnings
from drts_allennlp.corpora import Document
from drts_allennlp.meaning import Box, TreeError
from drts_allennlp.meaning.sbn import Sbn
from drts_allennlp.parses import Alternative, Parse, Provenance
from drts_allennlp.syntax.words import connectives
from drts_allennlp.text.spans import Extent, chain_spans

_USUAL_COVERAGE = 0.75  # Even a correct tree has no condition for the "kind" of "kind of".
_LEAST = 1e-300  # in place of a likelihood of 0, which has no logarithm


@dataclass(frozen=True, slots=True)
class Prediction:
    """What a model predicts for one document.

    Attributes:
        document: The input, with its lemmas.
        tree: The predicted tree. Only unconstrained decoding can give an error instead.
        confidence: The model's confidence, from 0 to 1.
        sbn: The predicted SBN, if the model outputs SBN. ``tree`` is then the SBN's tree view.
        left_out: A warning for each sentence that was not parsed.
        chains: The coreference chains: the mentions of each entity that is mentioned repeatedly.
        alternatives: The n-best trees, if they were requested.
        parsed_with: The model and its settings. The predictor fills this in.
    """

    document: Document
    tree: Box | TreeError
    confidence: float
    sbn: Sbn | None = None
    left_out: tuple[ParseWarning, ...] = ()
    chains: tuple[tuple[Extent, ...], ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    parsed_with: Provenance | None = None

    @property
    def error(self) -> str | None:
        """Why there is no tree, or `None` if there is one."""
        failed = isinstance(self.tree, TreeError)
        return f"the decoder's output is no tree: {self.tree}" if failed else None

    def with_gold(self) -> tuple[Any, Any]:
        """Return (predicted, gold) for scoring: two SBNs if SBN was predicted, else two trees."""
        return (self.sbn, self.document.sbn) if self.sbn else (self.tree, self.document.tree)

    def to_parse(self) -> Parse:
        """Return the prediction as a `Parse`, or raise its `TreeError`."""
        if isinstance(self.tree, TreeError):
            raise self.tree
        document = self.document
        words = (document.sentences, document.lemmas or (), document.text)
        skipped = {sentence for sentence, _ in self.left_out}
        connective_tokens = list(map(connectives, document.syntax))
        parse_warnings = find_warnings(
            self.tree, document.sentences, self.sbn is not None, connective_tokens
        )
        warnings = tuple(
            sorted([*self.left_out, *(d for d in parse_warnings if d.sentence not in skipped)])
        )
        return Parse(
            self.tree,
            *words,
            self.confidence,
            self.sbn,
            warnings,
            chain_spans(self.chains, document),
            self.alternatives,
            self.parsed_with,
            document.syntax,
        )

    def to_json(self) -> dict[str, Any]:
        """Return the prediction's part of a JSON output line: a parse's keys, or an ``error``."""
        return {"error": self.error} if self.error else self.to_parse().to_json()


@dataclass(frozen=True)
class Calibration(FromParams):
    """Maps a parse's mean likelihood to its expected F1, by a linear function in log-odds space."""

    slope: float = 1.0
    intercept: float = 0.0

    def __call__(self, likelihood: float) -> float:
        """Return the confidence for a likelihood from 0 to 1."""
        log_odds = log(max(likelihood, _LEAST)) - log(max(1 - likelihood, _LEAST))
        # This form of the logistic function cannot overflow, however steep the line is.
        return (1 + tanh((self.slope * log_odds + self.intercept) / 2)) / 2


def confidence(
    windows: Sequence[Sequence[Sequence[float]]],
    calibration: Calibration | None = None,
    coverage: float = 1.0,
) -> float:
    """Return a document's confidence, from the likelihoods of each stage of each window.

    The confidence is the product of the stages' mean likelihoods, since a clause is correct only if
    all stages are. It is scaled down in proportion if the ``coverage`` of the content words is
    lower than usual. It is rounded to two decimals, which nearly always hides the floating-point
    errors that depend on the batch.
    """
    stages = (list(chain(*stage)) for stage in zip(*windows, strict=True))
    likelihood = prod(fmean(likelihoods) for likelihoods in stages if likelihoods)
    estimate = calibration(likelihood) if calibration else likelihood
    return round(estimate * min(1.0, coverage / _USUAL_COVERAGE), 2)
