"""The model ``drts_coreference``."""

from collections.abc import Sequence
from typing import Any

import torch
from allennlp.common import Lazy
from allennlp.data import Vocabulary
from allennlp.models import Model

from drts_allennlp.dataset_readers.excerpt_field import Answered
from drts_allennlp.modules.joining.ranker import Ranker
from drts_allennlp.modules.tensors import IMPOSSIBLE, likelihoods_of, log_total
from drts_allennlp.scoring import Counts


@Model.register("drts_coreference")
class CoreferenceModel(Model):
    """Trains a `Ranker`. A parser's config names the trained archive under ``coreference``.

    The metrics ``pronouns`` and ``nouns`` are the fractions of such anaphors for which the correct
    answers get more than half of the probability.

    Args:
        vocab: The vocabulary.
        ranker: The settings of the ranker.
        noun_weight: The weight of the loss for a name or a noun, relative to the loss for a
            pronoun.
    """

    def __init__(
        self, vocab: Vocabulary, ranker: Lazy[Ranker], noun_weight: float = 0.5, **kwargs: Any
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.ranker = ranker.construct(vocab=vocab)
        self._noun_weight = noun_weight
        self._counts = {"pronouns": Counts(), "nouns": Counts()}

    def forward(self, excerpt: Sequence[Answered], dataset: Any = None) -> dict[str, Any]:
        """Return the ``loss`` of a batch of excerpts, marginalised over all correct antecedents."""
        scores = self.ranker([answered.excerpt for answered in excerpt])
        rows = [torch.tensor(row) for answered in excerpt for row in answered.answers]
        weights = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True).to(scores.device)
        kinds = [
            (item.is_taught, item.excerpt.mentions[question.anaphor].is_pronoun)
            for item in excerpt
            for question in item.excerpt.questions
        ]
        is_taught, is_pronoun = torch.tensor(kinds, device=scores.device).T
        # A negative weight marks a candidate that the corpus does not annotate.
        scores = scores.masked_fill(weights < 0, IMPOSSIBLE).log_softmax(-1)
        right = log_total(scores.masked_fill(weights <= 0, IMPOSSIBLE))
        losses = -torch.where(is_taught, (weights.clamp(min=0) * scores).sum(-1), right)
        is_right = likelihoods_of(right) > 1 / 2
        for name, chosen in (("pronouns", is_pronoun), ("nouns", ~is_pronoun)):
            count = int((chosen & ~is_taught).sum())
            self._counts[name] += Counts(int((is_right & chosen & ~is_taught).sum()), count, count)
        return {"loss": (losses * torch.where(is_pronoun, 1.0, self._noun_weight)).mean()}

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        """Return the accuracy for ``pronouns`` and for ``nouns``. ``reset`` clears the counts."""
        metrics = {name: counts.recall for name, counts in self._counts.items()}
        if reset:
            self._counts = dict.fromkeys(metrics, Counts())
        return metrics
