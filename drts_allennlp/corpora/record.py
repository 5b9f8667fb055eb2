"""One item of a corpus, before anything in it is trusted."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from drts_allennlp.corpora.document import Document, Sentences
from drts_allennlp.corpora.lines import SURROGATE
from drts_allennlp.errors import DrtsError, Location
from drts_allennlp.limits import DEFAULT_LIMITS, Limits
from drts_allennlp.meaning import (
    Box,
    Clause,
    TreeError,
    align_by_lemma,
    read_tree,
    with_alignments,
    write_tree,
)

# Where a tree is looked for, in order.
GOLD_FIRST = ("gold", "tree")
TREE_FIRST = ("tree", "gold")
TREE_ONLY = ("tree",)


@dataclass(frozen=True, slots=True)
class Record:
    """Every format is read into the keys of a JSON line; a corpus's own tree is its ``annotation``.

    Reading a file never stops at a bad item: its record has a ``problem``, and whoever asks it
    for a tree or a document gets the error. So each command decides what a bad item means.
    """

    location: Location
    fields: Mapping[str, Any]
    annotation: str | Box | None = None
    problem: str | None = None
    tree_line: int | None = None
    title: str | None = None  # serves as the id, but need not be unique
    clauses: tuple[Clause, ...] | None = None  # A clause file has these, and no tree.

    @property
    def id(self) -> Any:
        return self.fields.get("id", self.title or self.location.line)

    @property
    def has_text(self) -> bool:
        return "text" in self.fields or "sentences" in self.fields

    @property
    def tree_location(self) -> Location:
        return replace(self.location, line=self.tree_line or self.location.line)

    def written_tree(self, keys: tuple[str, ...]) -> str | Box | None:
        self._check()
        for key in keys:
            if (value := self.fields.get(key)) is not None:
                if not isinstance(value, str) or SURROGATE.search(value):
                    raise self.location.error(f"`{key}` must be a bracketed tree, in a string")
                return value
        return self.annotation

    def tree(
        self, keys: tuple[str, ...], *, strict: bool = True, limits: Limits = DEFAULT_LIMITS
    ) -> Box:
        """The tree under the first of ``keys`` that the record has."""
        written = self.written_tree(keys)
        if self.clauses is not None:
            raise self.location.error("a clause file holds no trees: it can only be scored")
        if written is None:
            wanted = " or ".join(f"`{key}`" for key in keys)
            failure = f", but an error: {self.fields['error']}" if "error" in self.fields else ""
            raise self.location.error(f"the line has no {wanted}{failure}")
        if isinstance(written, Box):
            return written
        with located(self.tree_location):
            return read_tree(written, strict=strict, limits=limits)

    def document(self, keys: tuple[str, ...] = (), limits: Limits = DEFAULT_LIMITS) -> Document:
        """The text, with its tree if there is one under ``keys``."""
        self._check()
        with located(self.location):
            document = read_text(self.fields, limits)
        tree = None
        if keys and self.written_tree(keys) is not None:
            tree = self.tree(keys, limits=limits)
        return replace(document, tree=tree, origin=self.location)

    def aligned(self, tree: Box, document: Document) -> Box:
        """The record's tree with its ``alignments``. Where it has none, lemmas decide."""
        known, sentences = self.fields.get("alignments"), range(len(document.sentences))
        if isinstance(known, list) and len(known) == len(list(tree.boxes())):
            tree = with_alignments(tree, [int(s) if s in sentences else None for s in known])
        return align_by_lemma(tree, document.lemmas or document.sentences)

    def to_json(self) -> dict[str, Any]:
        """The record as an input line, with its annotation as ``gold``."""
        line = {"id": self.id, **self.fields}
        if isinstance(self.annotation, Box):
            line["gold"] = write_tree(self.annotation, len(self.fields["sentences"]) > 1)
        elif self.annotation is not None:
            line["gold"] = self.annotation
        return line

    def _check(self) -> None:
        if self.problem is not None:
            raise self.location.error(self.problem)


@contextmanager
def located(location: Location | None) -> Iterator[None]:
    """Put the location before the message of any error in the input."""
    try:
        yield
    except TreeError as error:
        found = [replace(v, message=f"{location}: {v.message}") for v in error.violations]
        raise (TreeError(found) if location else error) from None
    except DrtsError as error:
        raise (location.error(error) if location else error) from None


def read_text(fields: Mapping[str, Any], limits: Limits) -> Document:
    """The ``text``, ``sentences`` and ``lemmas`` among the fields, once they are found sound."""
    text, sentences, lemmas = (fields.get(key) for key in ("text", "sentences", "lemmas"))
    if sentences is None:
        if text is None:
            raise DrtsError("there is no text: a line needs `text` or `sentences`")
        if not isinstance(text, str) or SURROGATE.search(text):
            raise DrtsError("`text` must be a string of Unicode characters")
        if lemmas is not None:
            raise DrtsError("`lemmas` needs `sentences`, the tokens that they belong to")
        limits.check("characters", len(text))
        return Document(text=text)
    sentences = _read_sentences("sentences", sentences)
    limits.check("characters", sum(len(token) for sentence in sentences for token in sentence))
    limits.check("tokens", max(map(len, sentences)))
    if lemmas is not None:
        lemmas = _read_sentences("lemmas", lemmas)
        if len(lemmas) != len(sentences):
            raise DrtsError(f"{len(sentences)} sentence(s) of tokens, but {len(lemmas)} of lemmas")
        for number, (tokens, found) in enumerate(zip(sentences, lemmas, strict=True), 1):
            if len(tokens) != len(found):
                counts = f"{len(tokens)} token(s) but {len(found)} lemma(s)"
                raise DrtsError(f"sentence {number} has {counts}")
    return Document(sentences, lemmas, text=text if isinstance(text, str) else None)


def _read_sentences(key: str, value: Any) -> Sentences:
    if not _is_filled(value) or not all(map(_is_filled, value)):
        raise DrtsError(f'`{key}` must be a list of lists, none empty, like [["Max", "fell"]]')
    for sentence in value:
        for token in sentence:
            if not isinstance(token, str) or not token.strip() or SURROGATE.search(token):
                raise DrtsError(f"`{key}` holds {json.dumps(token)[:40]}, which is not a word")
    return tuple(map(tuple, value))


def _is_filled(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) > 0
