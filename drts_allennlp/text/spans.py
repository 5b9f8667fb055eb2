"""Leads from each clause back to the words that it comes from."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

from drts_allennlp.corpora import Document
from drts_allennlp.meaning import Atom, Box, Clause, Constant, Variable, align_by_lemma
from drts_allennlp.meaning.clauses import NUMBER_PLACEHOLDERS, clause_sources
from drts_allennlp.meaning.dialects import NAME
from drts_allennlp.meaning.grounding.alignment import align_stray_concepts
from drts_allennlp.meaning.grounding.anchoring import anchor
from drts_allennlp.meaning.grounding.words import name_of
from drts_allennlp.text.spelling import is_invisible, plain_tokens
from drts_allennlp.text.values import Expression, Kind, Value, expression_at, sentence_values

_TIME = Constant("TIME_NUMBER")
_NUMBER = re.compile("CARD_NUMBER|TIME_NUMBER|-?[0-9]")
Extent = tuple[int, int, int]  # a sentence, and a start and an end among its tokens
_Offsets = list[list[tuple[int, int]]]


@dataclass(frozen=True, slots=True)
class Span:
    """The words that a clause comes from.

    Attributes:
        sentence: Their sentence, from 0.
        tokens: Their start and end among its tokens.
        characters: Their start and end in the text, if there is one.
        words: What stands there.
        value: Of a number or a date.
    """

    sentence: int
    tokens: tuple[int, int]
    characters: tuple[int, int] | None
    words: str
    value: Value | None = None

    def to_json(self) -> dict[str, Any]:
        """Return the span as an entry of ``clause_spans``."""
        entry: dict[str, Any] = {
            "sentence": self.sentence,
            "tokens": list(self.tokens),
            "characters": self.characters and list(self.characters),
            "words": self.words,
        }
        return entry if self.value is None else entry | {"value": self.value}


def token_offsets(document: Document) -> _Offsets | None:
    """Return where each token starts and ends in the text, or `None` if they are not its tokens."""
    text, end = document.text or "", 0
    offsets: _Offsets = []
    for sentence in document.sentences:
        offsets.append([])
        for token in sentence:
            start = text.find(token, end)
            if start < 0 or ((gap := text[end:start]) not in " " and not is_blank(gap)):
                return None
            end = start + len(token)
            offsets[-1].append((start, end))
    return offsets


def token_spaces(document: Document) -> list[tuple[bool, ...]]:
    """Return for each sentence whether white space follows each token. Without a text, it does."""
    text, offsets = document.text or "", token_offsets(document)
    if offsets is None:
        return [(True,) * len(tokens) for tokens in document.sentences]
    return [
        (*[b > a and any(map(str.isspace, text[a:b])) for (_, a), (b, _) in pairwise(row)], True)
        for row in offsets
    ]


def document_values(document: Document) -> list[tuple[Expression, ...]]:
    """Return the value expressions of each sentence of a document."""
    return list(map(sentence_values, document.sentences, token_spaces(document)))


def is_blank(text: str) -> bool:
    """Return whether a text has only white space and invisible characters."""
    return all(map(is_invisible, "".join(text.split())))


def find_spans(
    tree: Box, document: Document, stored: Mapping[Clause, Span] = {}
) -> dict[Clause, Span | None]:
    """Return each clause of a document's tree in order, with its span.

    A clause that no word gives, or that several sentences do, has `None`. A scope covers the
    conditions in it. In a tree without anchors, words are found by lemma. The spans of
    atoms that are ``stored`` are not looked for.
    """
    sources, offsets = clause_sources(_anchored(tree, document)), token_offsets(document)
    spans: dict[Clause, Span | None] = dict.fromkeys(sources)
    covered: dict[object, list[Extent]] = {}  # by box
    known: dict[tuple[Extent, Value | None], Span] = {}  # A word's conditions share its span.
    values = _Values(document, sources.values())
    for clause, source in reversed(sources.items()):
        extent, value = None, None
        if not isinstance(source, Atom):
            extents = [held for box in clause.arguments for held in covered.pop(box, ())]
            if len({sentence for sentence, _, _ in extents}) == 1:
                sentences, starts, ends = zip(*extents, strict=True)
                extent = (sentences[0], min(starts), max(ends))
        elif span := stored.get(clause):
            extent, value = (span.sentence, *span.tokens), span.value
            extents = [extent]
        elif source.tokens:
            start, end, value, _ = values.of(source) or _words_of(source, document)
            extent = (source.sentence or 0, start, end)
            extents = [extent]
        else:
            continue
        covered.setdefault(clause.box, []).extend(extents)
        if extent:
            if (extent, value) not in known:
                known[extent, value] = span_at(document, offsets, extent, value)
            spans[clause] = known[extent, value]
    return spans


def chain_spans(
    chains: Iterable[Iterable[Extent]], document: Document
) -> tuple[tuple[Span, ...], ...]:
    """Return the spans of each chain's mentions in a document."""
    offsets = token_offsets(document) if chains else None
    return tuple(tuple(span_at(document, offsets, at) for at in chain) for chain in chains)


def stored_extent(span: Any, document: Document) -> Extent | None:
    """Return the extent of a span in an output line, or `None` if it has no such tokens."""
    match span:
        case {"sentence": int(number), "tokens": [int(start), int(end)]}:
            size = len(document.sentences[number]) if 0 <= number < len(document.sentences) else 0
            return (number, start, end) if 0 <= start < end <= size else None
    return None


def with_values(tree: Box, document: Document) -> Box:
    """Return a document's tree with real numbers and dates in place of its placeholders.

    Each atom also gets all the tokens of its span. A value that cannot be read stays a placeholder.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> tree = read_tree("DRS( owl( X1 ) Card( X1 CARD_NUMBER ) )")
        >>> print(with_values(tree, Document((("two", "dozen", "owl"),))))
        DRS( owl( X1 ) Card( X1 24 ) )
    """
    if not document.sentences:
        return tree
    tree = _anchored(tree, document)
    values = _Values(document, tree.conditions())

    def valued(atom: Atom) -> Atom:
        is_role = len(atom.arguments) == 2 and isinstance(atom.arguments[1], Variable)
        if not atom.tokens or (is_role and atom.sentence is not None):
            return atom
        start, end, _, value = values.of(atom) or _words_of(atom, document)
        if value is None and end - start == len(atom.tokens) and atom.sentence is not None:
            return atom
        *first, last = atom.arguments
        if value is not None and str(last) in NUMBER_PLACEHOLDERS:
            last = Constant(str(value))
        return Atom(atom.relation, (*first, last), atom.sentence or 0, tuple(range(start, end)))

    return tree.rebuild(lambda _, box: box.with_atoms(map(valued, box.atoms)))


def _anchored(tree: Box, document: Document) -> Box:
    """In a tree without anchors, words are found by lemma."""
    if any(isinstance(item, Atom) and item.tokens for item in tree.conditions()):
        return tree
    words = document.words
    tree = align_by_lemma(tree, document.lemmas or document.sentences)
    return anchor(align_stray_concepts(tree, words), words)


def with_spans(tree: Box, spans: Any, document: Document) -> Box:
    """Return the tree anchored by the ``clause_spans`` of its line, as far as they fit."""
    sources = clause_sources(tree).values()
    if not isinstance(spans, list) or len(spans) != len(sources):
        return tree
    anchored = {}
    for source, span in zip(sources, spans, strict=True):
        if isinstance(source, Atom) and (extent := stored_extent(span, document)):
            tokens = tuple(range(*extent[1:]))
            anchored[id(source)] = replace(source, sentence=extent[0], tokens=tokens)
    return tree.rebuild(lambda _, box: box.with_atoms(anchored.get(id(a), a) for a in box.atoms))


def stored_spans(tree: Box, spans: Any, document: Document) -> dict[Clause, Span]:
    """Return the ``clause_spans`` of a line's atoms, as far as they still have their words.

    They are kept as they were stored, though another release may read a value in another way.
    """
    sources, offsets = clause_sources(tree), token_offsets(document)
    if not isinstance(spans, list) or len(spans) != len(sources):
        return {}
    kept = {}
    for (clause, source), entry in zip(sources.items(), spans, strict=True):
        if isinstance(source, Atom) and (extent := stored_extent(entry, document)):
            value = entry.get("value")
            span = span_at(document, offsets, extent, value if isinstance(value, Value) else None)
            if span.words == entry.get("words"):
                kept[clause] = span
    return kept


class _Words(NamedTuple):
    """The tokens of an atom, their value, and the number that takes the place of its placeholder.

    The two differ in "8 dollars and 20 cents", whose value is 8.2 and whose tree has 8 and 20.
    """

    start: int
    end: int
    value: Value | None = None
    constant: Value | None = None


class _Values:
    """The value that an atom stands for. A decoder points at any one token of its expression.

    A number that no atom with a constant stands for goes to the concepts at its words.
    """

    def __init__(self, document: Document, sources: Iterable[object]) -> None:
        self._sentences, self._expressions = document.sentences, document_values(document)
        atoms = (s for s in sources if isinstance(s, Atom) and s.tokens and _is_number(s))
        self._taken = {(atom.sentence, self._expression(atom)) for atom in atoms}

    def of(self, atom: Atom) -> _Words | None:
        expression, token = self._expression(atom), atom.tokens[0]
        if not expression or not (part := expression.part_at(token)):
            return None
        if not _is_number(atom):
            is_pronoun = self._sentences[atom.sentence or 0][token].lower() == "one"
            is_taken = (atom.sentence, expression) in self._taken
            is_thing = len(atom.arguments) == 1 and getattr(atom.arguments[0], "sort", "") != "E"
            if not is_thing or is_pronoun or is_taken or token < part.start - 1:
                return None
        elif atom.arguments[-1] == _TIME and not expression.is_moment:
            if not expression.may_be_years():
                return _Words(part.start, part.end)
            expression = expression.as_years()
            part = expression.part_at(token) or part
        if expression.kind in (Kind.SUM, Kind.RATIO):
            return _Words(expression.start, expression.end, expression.value, part.value)
        constant = (
            None if expression.has_bound_sign(self._sentences[atom.sentence or 0]) else part.value
        )
        return _Words(min(part.start, token), max(part.end, token + 1), part.value, constant)

    def _expression(self, atom: Atom) -> Expression | None:
        return expression_at(self._expressions[atom.sentence or 0], atom.tokens[0])


def _is_number(atom: Atom) -> bool:
    last = atom.arguments[-1]
    return isinstance(last, Constant) and _NUMBER.match(last.value) is not None


def _words_of(atom: Atom, document: Document) -> _Words:
    """A decoder points at the first token of a name."""
    start, end = atom.tokens[0], atom.tokens[-1] + 1
    spelt = name_of(atom) if atom.relation == NAME else atom.relation
    if "_" not in spelt:
        return _Words(start, end)
    name = document.sentences[atom.sentence or 0][start : start + spelt.count("_") + 1]
    is_name = "_".join(plain_tokens(name)).lower() == spelt
    return _Words(start, start + len(name) if is_name else end)


def span_at(
    document: Document, offsets: _Offsets | None, at: Extent, value: Value | None = None
) -> Span:
    """Return the span of some tokens, given the document's `token_offsets`."""
    sentence, start, end = at
    if offsets is None or document.text is None:
        words = " ".join(document.sentences[sentence][start:end])
        return Span(sentence, (start, end), None, words, value)
    first, last = offsets[sentence][start][0], offsets[sentence][end - 1][1]
    return Span(sentence, (start, end), (first, last), document.text[first:last], value)
