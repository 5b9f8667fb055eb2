"""One item of a corpus, as read from its file and not yet validated."""

import json
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager, suppress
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
from drts_allennlp.meaning.sbn import Sbn, SbnError, looks_like_sbn, read_sbn, to_tree
from drts_allennlp.meaning.sbn.reading import SYNSET

# The fields in which a record's tree is looked for, in order of preference.
GOLD_FIRST = ("gold", "tree")
TREE_FIRST = ("tree", "gold")
TREE_ONLY = ("tree",)


class WrittenSbn(str):
    """A string to be parsed as SBN rather than as a bracketed tree. It may be ill-formed."""


@dataclass(frozen=True, slots=True)
class Record:
    """One item of a corpus, in the same form for every file format.

    Reading a file never stops at a bad item. The item's record has a ``problem`` instead, which is
    raised as an error when the tree or the document is requested. So each command decides how to
    handle bad items.

    Attributes:
        location: Where the item starts.
        fields: The item's values by JSON key or column name, such as ``text`` or ``sentences``.
        annotation: The item's tree or SBN, if the file format stores it outside ``fields``, as a
            GMB release or a file of trees does.
        problem: Why the item cannot be read.
        tree_line: The line number of the annotation, if it is not on the item's first line.
        title: The fallback id, which need not be unique.
        clauses: The clauses of an item from a clause file, which has no tree.
    """

    location: Location
    fields: Mapping[str, Any]
    annotation: str | Box | None = None
    problem: str | None = None
    tree_line: int | None = None
    title: str | int | None = None
    clauses: tuple[Clause, ...] | None = None

    @property
    def id(self) -> Any:
        """The ``id`` field, falling back to the title and then to the line number."""
        return self.fields.get("id", self.title or self.location.line)

    @property
    def has_text(self) -> bool:
        """Whether the record has a ``text`` or ``sentences`` field."""
        return "text" in self.fields or "sentences" in self.fields

    @property
    def tree_location(self) -> Location:
        """The file and line of the record's annotation."""
        return replace(self.location, line=self.tree_line or self.location.line)

    def written_tree(self, keys: tuple[str, ...]) -> str | Box | None:
        """Return the record's tree or SBN as it is stored, without parsing it.

        ``keys`` are the fields to try in order, such as ``("gold", "tree")``. If the ``tree`` field
        is missing, the ``sbn`` field is tried in its place. If no field has a value, the result is
        ``annotation``, which may be `None`.
        """
        self._check()
        for key in keys:
            has_only_sbn = key == "tree" and self.fields.get(key) is None and self._has_sbn_key()
            name = "sbn" if has_only_sbn else key
            if (value := self.fields.get(name)) is not None:
                if not isinstance(value, str) or SURROGATE.search(value):
                    kind = "SBN" if name == "sbn" else "a bracketed tree"
                    raise self.location.error(f"`{name}` must be {kind}, in a string")
                return WrittenSbn(value) if name == "sbn" or looks_like_sbn(value) else value
        return self.annotation

    def written_sbn(self, keys: tuple[str, ...]) -> str | None:
        """Return the record's unparsed SBN string, or `None` if the record has no SBN.

        ``keys`` are the fields to try, as in `written_tree`. If the ``tree`` field is selected and
        holds a bracketed tree, the accompanying ``sbn`` field is returned.
        """
        written = self.written_tree(keys)
        if isinstance(written, WrittenSbn):
            return written
        sbn_field = self.fields.get("sbn") if written is self.fields.get("tree") else None
        return sbn_field if isinstance(sbn_field, str) and looks_like_sbn(sbn_field) else None

    def sbn(self, keys: tuple[str, ...], *, strict: bool = True) -> Sbn | None:
        """Return the record's parsed SBN, or `None` if the record has no SBN.

        ``keys`` are the fields to try, as in `written_tree`, and ``strict`` is as in `read_sbn`.
        Ill-formed SBN raises a `DrtsError` that gives the file and line.
        """
        if (written := self.written_sbn(keys)) is None:
            return None
        try:
            return read_sbn(written, strict=strict)
        except SbnError as error:
            location = self.tree_location
            if written is self.annotation:
                location = replace(location, line=(location.line or 1) + error.line)
            raise location.error(error) from None

    def tree(
        self, keys: tuple[str, ...], *, strict: bool = True, limits: Limits = DEFAULT_LIMITS
    ) -> Box:
        """Return the record's DRS as a parsed tree. SBN is converted to a tree.

        The tree is read from the first of the fields ``keys`` that has a value, or else from
        ``annotation``. ``strict`` and ``limits`` are as in `read_tree`. A missing or bad tree
        raises a `DrtsError` with file and line.
        """
        written = self.written_tree(keys)
        if self.clauses is not None:
            raise self.location.error("a clause file holds no trees: it can only be scored")
        if written is None:
            key_names = " or ".join(f"`{key}`" for key in keys)
            failure = f", but an error: {self.fields['error']}" if "error" in self.fields else ""
            raise self.location.error(f"the line has no {key_names}{failure}")
        if isinstance(written, Box):
            return written
        sbn = self.sbn(keys, strict=strict) if isinstance(written, WrittenSbn) else None
        with located(self.tree_location):
            if sbn:
                return to_tree(sbn, limits)
            return read_tree(written, strict=strict, limits=limits)

    def document(self, keys: tuple[str, ...] = (), limits: Limits = DEFAULT_LIMITS) -> Document:
        """Return the record's text as a `Document`. A bad record raises a `DrtsError`.

        If ``keys`` names fields, such as ``("gold", "tree")``, the document also gets the tree and
        the SBN that `tree` and `sbn` find there.
        """
        self._check()
        with located(self.location):
            document = read_text(self.fields, limits)
        tree = sbn = None
        if keys and self.written_tree(keys) is not None:
            tree, sbn = self.tree(keys, limits=limits), self.sbn(keys)
        return replace(document, tree=tree, origin=self.location, sbn=sbn)

    def aligned(self, tree: Box, document: Document) -> Box:
        """Return ``tree`` with each box labelled with the index of the sentence it comes from.

        The indices are taken from the record's ``alignments`` field, if that has one entry per box.
        A box still without an index gets the sentence whose lemmas match most of its concepts.
        """
        alignments, sentences = self.fields.get("alignments"), range(len(document.sentences))
        if isinstance(alignments, list) and len(alignments) == len(list(tree.boxes())):
            tree = with_alignments(tree, [int(s) if s in sentences else None for s in alignments])
        return align_by_lemma(tree, document.lemmas or document.sentences)

    def to_json(self) -> dict[str, Any]:
        """Return the record as a JSON object with its id and fields.

        Any ``annotation`` is written under the key ``gold``.
        """
        line = {"id": self.id, **self.fields}
        if isinstance(self.annotation, Box):
            line["gold"] = write_tree(self.annotation, len(self.fields["sentences"]) > 1)
        elif self.annotation is not None:
            line["gold"] = str(self.annotation)
            with suppress(DrtsError):  # Well-formed SBN goes on one line, without its comments.
                line["gold"] = str(self.sbn(()) or self.annotation)
        return line

    def _has_sbn_key(self) -> bool:
        """Return whether the ``sbn`` field should be read as a meaning representation.

        In a record with text, an ``sbn`` field without any synset is taken to be unrelated user
        data.
        """
        words = str(self.fields.get("sbn", "")).split()
        return not self.has_text or any(map(SYNSET.fullmatch, words))

    def _check(self) -> None:
        if self.problem is not None:
            raise self.location.error(self.problem)


def set_aside(fields: Mapping[str, Any], keys: Container[str]) -> dict[str, Any]:
    """Return a copy of ``fields`` in which the reserved ``keys`` get the prefix ``input_``.

    This keeps a user's column from being overwritten: ``score`` becomes ``input_score``. The prefix
    is repeated until the name is unique.
    """
    renamed = {}
    for key, value in fields.items():
        name = key
        while name in keys or (name != key and (name in fields or name in renamed)):
            name = f"input_{name}"
        renamed[name] = value
    return renamed


@contextmanager
def located(location: Location | None) -> Iterator[None]:
    """Prefix ``location`` to the message of any `DrtsError` raised inside the context."""
    try:
        yield
    except TreeError as error:
        violations = [replace(v, message=f"{location}: {v.message}") for v in error.violations]
        raise (TreeError(violations) if location else error) from None
    except DrtsError as error:
        raise (location.error(error) if location else error) from None


def read_text(fields: Mapping[str, Any], limits: Limits) -> Document:
    """Build a document from the fields ``text``, ``sentences`` and ``lemmas``.

    Raises:
        DrtsError: If the fields are missing, are inconsistent, or exceed the limits.
    """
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
    if "clause_spans" not in fields:  # Parser output is exempt from the sentence limits.
        limits.check_sentences(sentences)
    if lemmas is not None:
        lemmas = _read_sentences("lemmas", lemmas)
        if len(lemmas) != len(sentences):
            raise DrtsError(f"{len(sentences)} sentence(s) of tokens, but {len(lemmas)} of lemmas")
        for number, (tokens, token_lemmas) in enumerate(zip(sentences, lemmas, strict=True), 1):
            if len(tokens) != len(token_lemmas):
                counts = f"{len(tokens)} token(s) but {len(token_lemmas)} lemma(s)"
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
