"""Treebanks in CoNLL-U, whose comments may add PropBank's arguments and ratings of factuality.

    # propbank = yes
    # predicate = 2 sell.01 ARG0:1-1 ARG1:3-4
    # factuality = 2 2.625

In these comments, words count from 1 and a span includes both ends. In this module's classes, words
count from 0.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from drts_allennlp.corpora.conll import Characters, Row, conllu_rows, documents, read_by_suffix
from drts_allennlp.corpora.lines import Line
from drts_allennlp.errors import Location

MOST_CERTAIN = 3.0  # the rating of an event that certainly happened; -3 if it certainly did not

_COMMENT = re.compile(r"#\s*(propbank|predicate|factuality)\s*=\s*(.*)", re.IGNORECASE)
_ARGUMENT = re.compile(r"([A-Z0-9-]+):([0-9]+)-([0-9]+)")
_RATING = re.compile(r"([0-9]+)\s+([-+]?[0-9]*\.?[0-9]+)")


class Word(NamedTuple):
    """A word with its labels in Universal Dependencies.

    Attributes:
        form: The word as it is written.
        lemma: Its lemma, in lower case.
        tag: Its universal part of speech.
        features: The morphological features, such as ``mood=imp``, and the entries of the ``MISC``
            column, all in lower case.
        head: The index of the word's head, or `None` for the root.
        relation: The dependency relation to the head, with any subtype.
        enhanced: The word's (head, relation) pairs in the enhanced graph, or else in the basic
            tree.
        characters: The word's start and end offsets in the sentence's text.
    """

    form: str
    lemma: str
    tag: str
    features: frozenset[str]
    head: int | None
    relation: str
    enhanced: tuple[tuple[int, str], ...]
    characters: Characters

    @property
    def basic_relation(self) -> str:
        """The relation without its subtype."""
        return self.relation.partition(":")[0]


class Argument(NamedTuple):
    """A span of words with its label in PropBank, such as ``ARG0`` or ``ARGM-TMP``."""

    label: str
    words: range


class Predicate(NamedTuple):
    """A roleset of PropBank, such as ``sell.01``, and its arguments."""

    roleset: str
    arguments: tuple[Argument, ...]


@dataclass(frozen=True)
class TreebankSentence:
    """A sentence with all of its treebank annotations.

    Attributes:
        text: The raw text.
        words: The words, whose heads form no cycle.
        predicates: The PropBank predicates by word index. `None` if PropBank does not cover the
            sentence.
        factuality: Ratings from -3 (did not happen) to 3 (happened), by word index, for rated
            events.
        origin: The sentence's file and first line.
    """

    text: str
    words: tuple[Word, ...]
    predicates: Mapping[int, Predicate] | None = None
    factuality: Mapping[int, float] = field(default_factory=dict)
    origin: Location | None = field(default=None, compare=False)

    @cached_property
    def children(self) -> list[list[int]]:
        """The dependents of each word, in their order."""
        children: list[list[int]] = [[] for _ in self.words]
        for number, word in enumerate(self.words):
            if word.head is not None:
                children[word.head].append(number)
        return children

    def dependents(self, head: int, *relations: str) -> list[int]:
        """Return the dependents of ``head`` that have one of ``relations``, ignoring subtypes."""
        return [n for n in self.children[head] if self.words[n].basic_relation in relations]

    def subtree(self, head: int, *relations: str) -> list[int]:
        """Return ``head`` and all its descendants, each head before its dependents.

        If ``relations`` are given, only arcs with those relations are followed.
        """
        below = [head]
        for word in below:
            below += self.dependents(word, *relations) if relations else self.children[word]
        return below

    def top_down(self) -> list[int]:
        """Return all words, each after its head."""
        roots = (number for number, word in enumerate(self.words) if word.head is None)
        return [number for root in roots for number in self.subtree(root)]

    def words_at(self, characters: Sequence[int]) -> list[int]:
        """Return the indices of the words that overlap a (start, end) character range."""
        start, end = characters
        places = (word.characters for word in self.words)
        return [
            number for number, place in enumerate(places) if place[0] < end and start < place[1]
        ]


def read_treebank(source: str) -> Iterator[TreebankSentence]:
    """Yield the sentences of the ``.conllu`` files of a path, which may be a folder or a zip.

    ``ewt.zip[dev]`` selects a folder ``dev``, or a file ``dev.conllu``.

    Raises:
        DrtsError: At the first bad line, or if there is no such file.
    """
    return read_by_suffix(source, {".conllu": read_sentences})


def read_sentences(lines: Iterable[Line]) -> Iterator[TreebankSentence]:
    """Yield each sentence of a CoNLL-U file."""
    for sentence in (sentence for document in documents(lines) for sentence in document):
        text, rows = conllu_rows(sentence)
        if rows := [row for row in rows if "." not in row.cells[0]]:
            yield _sentence(sentence, text.rstrip(), rows)


def _sentence(lines: Sequence[Line], text: str, rows: Sequence[Row]) -> TreebankSentence:
    words = tuple(_word(row, number, len(rows)) for number, row in enumerate(rows))
    predicates: dict[int, Predicate] = {}
    factuality: dict[int, float] = {}
    is_covered = False
    for line in lines:
        if comment := _COMMENT.fullmatch(line.text):
            key, value = comment[1].lower(), comment[2]
            if key == "predicate":
                predicates.update([_predicate(value, line, len(words))])
            elif key == "factuality":
                factuality.update([_rating(value, line, len(words))])
            else:
                is_covered = value.lower() == "yes"
    covered = predicates if is_covered or predicates else None
    sentence = TreebankSentence(text, words, covered, factuality, lines[0].location)
    if unreachable := set(range(len(words))).difference(sentence.top_down()):
        raise rows[min(unreachable)].line.location.error("the heads from this word on form a cycle")
    return sentence


def _word(row: Row, number: int, count: int) -> Word:
    label, form, lemma, tag, _, features, head, relation, enhanced, misc = row.cells[:10]
    if int(label) != number + 1:
        raise row.line.location.error(f"expected word {number + 1}, found {label}")
    parent = None if head == "0" else _position(head, row.line, count)
    arcs = [f"{head}:{relation}"] if enhanced == "_" else enhanced.split("|")
    pairs = (arc.strip().lower().partition(":")[::2] for arc in arcs)
    return Word(
        form,
        lemma.lower(),
        tag.upper(),
        frozenset(map(str.strip, f"{features}|{misc}".lower().split("|"))) - {"_"},
        parent,
        relation.lower(),
        tuple((_position(n, row.line, count), r) for n, r in pairs if n != "0" and "." not in n),
        row.characters,
    )


def _position(number: str, line: Line, count: int) -> int:
    if not number.isdecimal() or not 0 < int(number) <= count:
        raise line.location.error(f"expected the number of one of {count} words, found {number!r}")
    return int(number) - 1


def _predicate(value: str, line: Line, count: int) -> tuple[int, Predicate]:
    parts = value.split()
    spans = [_ARGUMENT.fullmatch(part.upper()) for part in parts[2:]]
    if len(parts) < 2 or ":" in parts[1] or not all(spans):
        raise line.location.error("expected a predicate like `2 sell.01 ARG0:1-1 ARG1:3-4`")
    arguments = tuple(
        Argument(
            span[1], range(_position(span[2], line, count), _position(span[3], line, count) + 1)
        )
        for span in spans
        if span
    )
    if not all(argument.words for argument in arguments):
        raise line.location.error("an argument ends before it starts")
    return _position(parts[0], line, count), Predicate(parts[1].lower(), arguments)


def _rating(value: str, line: Line, count: int) -> tuple[int, float]:
    rating = _RATING.fullmatch(value)
    if not rating or abs(float(rating[2])) > MOST_CERTAIN:
        raise line.location.error("expected a word's number and a rating from -3 to 3")
    return _position(rating[1], line, count), float(rating[2])
