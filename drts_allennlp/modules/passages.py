"""Cuts documents into passages: runs of sentences that are encoded and decoded together."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, repeat
from typing import Optional

from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError

from drts_allennlp.corpora import Sentences
from drts_allennlp.corpora.syntax import Syntax
from drts_allennlp.grammar.stages import Place
from drts_allennlp.syntax.outline import Outline, outline_of
from drts_allennlp.text.values import Expression


@dataclass(frozen=True)
class Passage:
    """Consecutive sentences that are encoded as one sequence.

    A *position* is an index into the encoder's states: ``<d>``, the tokens with a ``<sep>`` between
    sentences, and ``</d>``. A *place* is a pair of a sentence index and a token index.

    Attributes:
        row: The row of the passage's first sentence in the batch's token tensors.
        tokens: The tokens of each sentence.
        lemmas: The lemmas of each sentence.
        syntax: The syntactic analysis of each sentence, if the model uses syntax.
        values: The numbers, dates and times that were recognised in each sentence.
    """

    row: int
    tokens: Sentences
    lemmas: Sentences
    syntax: tuple[Syntax, ...] = ()
    values: tuple[tuple[Expression, ...], ...] = ()

    @cached_property
    def outlines(self) -> list[Outline]:
        """The grammatical analysis (`Outline`) of each sentence, or none without `syntax`."""
        return list(map(outline_of, self.tokens, self.syntax, self.values or repeat(())))

    @cached_property
    def boundaries(self) -> list[int]:
        """The positions of ``<d>``, each ``<sep>`` and ``</d>`` among the encoder's states."""
        return [0, *accumulate(len(sentence) + 1 for sentence in self.lemmas)]

    @property
    def token_count(self) -> int:
        """The number of tokens in all its sentences."""
        return sum(map(len, self.lemmas))

    @cached_property
    def sentence_numbers(self) -> list[int]:
        """The sentence index of each encoder state. A boundary belongs to the sentence it ends."""
        return [0, *(n for n, words in enumerate(self.lemmas) for _ in range(len(words) + 1))]

    @cached_property
    def room(self) -> list[int]:
        """For each encoder state, the number of tokens from there to the end of the sentence.

        The count includes the token itself, and is 0 for a boundary.
        """
        return [0, *(left for words in self.lemmas for left in range(len(words), -1, -1))]

    def position(self, place: Place) -> int:
        """Return the encoder position of a (sentence, token) pair. `None` maps to ``<d>``."""
        return self.boundaries[place[0]] + 1 + place[1] if place else 0

    def place(self, position: int) -> Place:
        """Return the (sentence, token) pair at an encoder position, or `None` for a boundary."""
        sentence = self.sentence_numbers[position]
        return (sentence, position - 1 - self.boundaries[sentence]) if self.room[position] else None

    def part(self, start: int, end: int) -> "Passage":
        """Return the passage of the sentences from ``start`` up to ``end``."""
        words = self.tokens[start:end], self.lemmas[start:end]
        return Passage(self.row + start, *words, self.syntax[start:end], self.values[start:end])


class Window(FromParams):
    """The maximum numbers of ``sentences`` and ``tokens`` that are parsed as one passage.

    A sentence is never cut, even if it is longer than ``tokens``.
    """

    def __init__(self, sentences: Optional[int] = None, tokens: Optional[int] = None) -> None:
        if any(size is not None and size < 1 for size in (sentences, tokens)):
            raise ConfigurationError("a window's `sentences` and `tokens` must be at least 1")
        self._sentences = sentences or float("inf")
        self._tokens = tokens or float("inf")

    def holds(self, whole: Passage) -> bool:
        """Return whether a passage fits in the window, and so is parsed without being cut."""
        return len(list(self.cut(whole))) == 1

    def cut(self, whole: Passage) -> Iterator[Passage]:
        """Cut a document into consecutive passages, each as long as the window allows."""
        start = tokens = 0
        for end, sentence in enumerate(whole.lemmas):
            tokens += len(sentence)
            if end > start and (end - start >= self._sentences or tokens > self._tokens):
                yield whole.part(start, end)
                start, tokens = end, len(sentence)
        yield whole.part(start, len(whole.lemmas))
