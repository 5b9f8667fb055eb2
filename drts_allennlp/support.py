"""Scores how well a premise supports a claim, with a pretrained entailment (NLI) model."""

import logging
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import starmap

from drts_allennlp.errors import DrtsError
from drts_allennlp.hub import fetch, is_cached
from drts_allennlp.parses import Parse
from drts_allennlp.reasoning import Prover
from drts_allennlp.text.spans import document_values

logger = logging.getLogger(__name__)

DEFAULT_SUPPORT_MODEL = "facebook/bart-large-mnli"
_DOWNLOAD_SIZE = "1.6 GB"
_MOST_PIECES = 512
_CACHED_PAIRS = 1000  # Edited summaries repeat most of their sentences.
_NEW_VALUE_PENALTY = 0.25  # a factor that takes any score below the threshold


class SupportModel:
    """A Hugging Face sequence classifier for NLI, which must have the label ``entailment``.

    Args:
        name: The model's name at Hugging Face, or its folder.
    """

    def __init__(self, name: str = DEFAULT_SUPPORT_MODEL) -> None:
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        if name == DEFAULT_SUPPORT_MODEL and not is_cached(name):
            logger.warning("fetching %s (%s) from Hugging Face, once", name, _DOWNLOAD_SIZE)
        self._tokenizer = fetch(AutoTokenizer, name)
        self._model = fetch(AutoModelForSequenceClassification, name).eval()
        labels = {label.lower(): number for number, label in self._model.config.id2label.items()}
        if "entailment" not in labels:
            raise DrtsError(f"{name} has no label `entailment`, only {', '.join(labels)}")
        self._label = labels["entailment"]
        self._cached_probability = lru_cache(_CACHED_PAIRS)(self._probability)

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> Iterator[float]:
        """Yield the probability of entailment for each pair of evidence and claim.

        If a pair is too long for the model, its longer text is cut.
        """
        return starmap(self._cached_probability, pairs)

    def _probability(self, evidence: str, claim: str) -> float:
        import torch

        most = min(self._tokenizer.model_max_length, _MOST_PIECES)
        # Text that spells a special token, such as "</s>", is only text.
        options = {"truncation": True, "max_length": most, "split_special_tokens": True}
        inputs = self._tokenizer(evidence, claim, return_tensors="pt", **options)
        with torch.no_grad():
            return self._model(**inputs).logits[0].softmax(-1)[self._label].item()


@lru_cache(1)
def load_support_model(name: str) -> SupportModel:
    """Return the model of this name, which is loaded once."""
    return SupportModel(name)


def support_of(claim: Parse, premise: Parse, prover: Prover, model: SupportModel) -> float:
    """Return a score from 0 to 1 for how well the premise supports the whole claim.

    Each sentence of the claim gets the model's probability of entailment from the premise sentences
    that match it best, and the score is the lowest of these. The score is multiplied by 0.25 if the
    claim has a number or a date that the premise lacks, which entailment models often overlook.
    """
    lowest = min(model(evidence_pairs(claim, premise, prover)))
    claimed = _values(claim)  # A long premise is scanned only if the claim has a value.
    has_new_value = bool(claimed) and not claimed <= _values(premise)
    return round(lowest * (_NEW_VALUE_PENALTY if has_new_value else 1), 3)


def evidence_pairs(claim: Parse, premise: Parse, prover: Prover) -> list[tuple[str, str]]:
    """Return an ``(evidence, sentence)`` pair of texts for each sentence of a claim.

    The evidence is the premise sentences that match the sentence best, joined in text order. If
    none matches, it is the first sentence of the premise.
    """
    texts = [sentence.text or "" for sentence in premise.meaning.sentences]
    return [
        (
            " ".join(texts[n] for n in sorted(prover.nearest(claimed.words) or [0])),
            claimed.text or "",
        )
        for claimed in claim.meaning.sentences
    ]


def _values(parse: Parse) -> set[object]:
    expressions = (value for sentence in document_values(parse.document) for value in sentence)
    return {part.value for expression in expressions for part in expression.parts}
