"""Cuts documents into the runs of sentences that are encoded and decoded as one."""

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

    A *position* counts the encoder's states: ``<d>``, the tokens with a ``<sep>`` between
    sentences, and ``</d>``. A *place* is a sentence and a token in it.

    Attributes:
        row: The row of its first sentence in a batch's tokens.
        tokens: The tokens of each sentence.
        lemmas: Their lemmas.
        syntax: That of each sentence, if the model reads it.
        values: The value expressions of each sentence.
    """

    row: int
    tokens: Sentences
    lemmas: Sentences
    syntax: tuple[Syntax, ...] = ()
    values: tuple[tuple[Expression, ...], ...] = ()

    @cached_property
    def outlines(self) -> list[Outline]:
        """The outline of each sentence, if there is `syntax`."""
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
        """The sentence of each of the encoder's states. A boundary goes with the one before."""
        return [0, *(n for n, words in enumerate(self.lemmas) for _ in range(len(words) + 1))]

    @cached_property
    def room(self) -> list[int]:
        """For each state, the tokens from it to the end of its sentence: none for a boundary."""
        return [0, *(left for words in self.lemmas for left in range(len(words), -1, -1))]

    def position(self, place: Place) -> int:
        """Return the position of a place. `None` has the position of ``<d>``."""
        return self.boundaries[place[0]] + 1 + place[1] if place else 0

    def place(self, position: int) -> Place:
        """Return the place at a position, or `None` for a boundary."""
        sentence = self.sentence_numbers[position]
        return (sentence, position - 1 - self.boundaries[sentence]) if self.room[position] else None

    def part(self, start: int, end: int) -> "Passage":
        """Return the passage of the sentences from ``start`` up to ``end``."""
        words = self.tokens[start:end], self.lemmas[start:end]
        return Passage(self.row + start, *words, self.syntax[start:end], self.values[start:end])


class Window(FromParams):
    """The most ``sentences`` and ``tokens`` parsed in one piece. A sentence is never cut."""

    def __init__(self, sentences: Optional[int] = None, tokens: Optional[int] = None) -> None:
        if any(size is not None and size < 1 for size in (sentences, tokens)):
            raise ConfigurationError("a window holds at least one sentence and one token")
        self._sentences = sentences or float("inf")
        self._tokens = tokens or float("inf")

    def holds(self, whole: Passage) -> bool:
        """Return whether a passage is parsed in one piece."""
        return len(list(self.cut(whole))) == 1

    def cut(self, whole: Passage) -> Iterator[Passage]:
        """Yield the passages that a document is parsed in, each as long as the window allows."""
        start = tokens = 0
        for end, sentence in enumerate(whole.lemmas):
            tokens += len(sentence)
            if end > start and (end - start >= self._sentences or tokens > self._tokens):
                yield whole.part(start, end)
                start, tokens = end, len(sentence)
        yield whole.part(start, len(whole.lemmas))
