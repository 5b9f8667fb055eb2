"""Cuts documents into the runs of sentences that are encoded and decoded as one."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Optional

from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError

from drts_allennlp.corpora import Sentences


@dataclass(frozen=True, slots=True)
class Passage:
    """Consecutive sentences, the first of which is row ``row`` of a batch's tokens."""

    row: int
    lemmas: Sentences

    @property
    def boundaries(self) -> list[int]:
        """The positions of ``<d>``, each ``<sep>`` and ``</d>`` among the encoder's states."""
        return [0, *accumulate(len(sentence) + 1 for sentence in self.lemmas)]

    @property
    def token_count(self) -> int:
        return sum(map(len, self.lemmas))


class Window(FromParams):
    """The most that is parsed as one tree. A sentence is never cut, whatever its length."""

    def __init__(self, sentences: Optional[int] = None, tokens: Optional[int] = None) -> None:
        if any(size is not None and size < 1 for size in (sentences, tokens)):
            raise ConfigurationError("a window holds at least one sentence and one token")
        self._sentences = sentences or float("inf")
        self._tokens = tokens or float("inf")

    def cut(self, whole: Passage) -> Iterator[Passage]:
        start = tokens = 0
        for end, sentence in enumerate(whole.lemmas):
            tokens += len(sentence)
            if end > start and (end - start >= self._sentences or tokens > self._tokens):
                yield Passage(whole.row + start, whole.lemmas[start:end])
                start, tokens = end, len(sentence)
        yield Passage(whole.row + start, whole.lemmas[start:])
