"""The field for coreference training: a text excerpt with the antecedents of its anaphors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from allennlp.data import Field

from drts_allennlp.coreference.excerpts import Excerpt
from drts_allennlp.coreference.mentions import Mention
from drts_allennlp.text import respell
from drts_allennlp.text.features import word_features

WORDS, FEATURES, VECTORS, MENTIONS = "tokens", "word_features", "pretrained", "mention_features"


@dataclass(frozen=True, slots=True)  # The trainer would copy a tuple, part by part, for each batch.
class Answered:
    """A training example for a coreference ranker: an excerpt with its anaphors' antecedents.

    Attributes:
        excerpt: The excerpt.
        answers: For each question (an anaphor with its candidates), a weight for having no
            antecedent, and then a weight for each candidate.
        is_taught: Whether the weights are a teacher ranker's probabilities. Otherwise each correct
            answer has the weight 1, and choosing any correct answer counts as right.
    """

    excerpt: Excerpt
    answers: Sequence[Sequence[float]]
    is_taught: bool = False


def mention_features(mention: Mention) -> tuple[str, ...]:
    """Return a mention's grammatical and semantic features, such as form, agreement and role.

    Archives store the features by name.
    """
    side = mention.role.rpartition(" ")[2]
    return (
        f"form {mention.form.name}",
        f"agreement {int(mention.agreement)}",
        f"role {mention.role}",
        f"side {side}",
        f"referent {mention.referent is not None} {mention.members is not None}",
        f"equals {bool(mention.equals)}",
    )


class ExcerptField(Field):
    """A field that passes a labelled excerpt to the ranker unchanged, without making tensors."""

    __slots__ = ["answered"]

    def __init__(self, answered: Answered) -> None:
        self.answered = answered

    def __len__(self) -> int:
        return len(self.answered.excerpt.words)

    def human_readable_repr(self) -> str:
        """Return the words, with spaces between them."""
        return " ".join(self.answered.excerpt.words)

    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        """Count the words, the word features and the mention features."""
        for word in map(respell, self.answered.excerpt.words):
            counter[VECTORS][word] += 1
            counter[WORDS][word.lower()] += 1
            for feature in word_features(word):
                counter[FEATURES][feature] += 1
        for mention in self.answered.excerpt.mentions:
            for feature in mention_features(mention):
                counter[MENTIONS][feature] += 1

    def get_padding_lengths(self) -> dict[str, int]:
        """Return no padding lengths, because the ranker does its own padding."""
        return {}

    def as_tensor(self, padding_lengths: dict[str, int]) -> Answered:
        """Return the excerpt with its answers."""
        return self.answered

    def batch_tensors(self, tensor_list: list[Answered]) -> list[Answered]:
        """Return the excerpts as a list."""
        return tensor_list

    def empty_field(self) -> Any:
        """Raise a `NotImplementedError`: an excerpt is never padding."""
        raise NotImplementedError("an excerpt is never padding")
