"""Maps each clause of a DRS to the span of text that it comes from."""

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
        sentence: The sentence index, from 0.
        tokens: The start and end token indices within the sentence.
        characters: The start and end character offsets, if the document has raw text.
        words: The text of the span.
        value: The normalized value, if the span is a number or a date.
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
    """Return each token's start and end offsets, or `None` if the tokens do not match the text."""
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
    """Return, for each sentence, whether whitespace follows each token.

    If the document has no raw text, every token is assumed to be followed by whitespace.
    """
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
    """Map each clause of a document's tree, in order, to its span.

    The span is `None` for a clause that comes from no word, or from several sentences. A scope's
    span covers the conditions inside the scope. If the tree has no token anchors, its conditions
    are matched to words by lemma. Atoms with a span in ``stored`` keep that span.
    """
    sources, offsets = clause_sources(_anchored(tree, document)), token_offsets(document)
    spans: dict[Clause, Span | None] = dict.fromkeys(sources)
    covered: dict[object, list[Extent]] = {}  # by box
    span_cache: dict[tuple[Extent, Value | None], Span] = {}  # A word's conditions share its span.
    values = _Values(document, sources.values())
    for clause, source in reversed(sources.items()):
        extent, value = None, None
        if not isinstance(source, Atom):
            extents = [inner for box in clause.arguments for inner in covered.pop(box, ())]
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
            if (extent, value) not in span_cache:
                span_cache[extent, value] = span_at(document, offsets, extent, value)
            spans[clause] = span_cache[extent, value]
    return spans


def chain_spans(
    chains: Iterable[Iterable[Extent]], document: Document
) -> tuple[tuple[Span, ...], ...]:
    """Convert the mentions of each coreference chain from token extents to spans."""
    offsets = token_offsets(document) if chains else None
    return tuple(tuple(span_at(document, offsets, at) for at in chain) for chain in chains)


def stored_extent(span: Any, document: Document) -> Extent | None:
    """Return the sentence index, start token and end token of a span stored in an output line.

    Return `None` if the span is malformed or lies outside the document's tokens.
    """
    match span:
        case {"sentence": int(number), "tokens": [int(start), int(end)]}:
            size = len(document.sentences[number]) if 0 <= number < len(document.sentences) else 0
            return (number, start, end) if 0 <= start < end <= size else None
    return None


def with_values(tree: Box, document: Document) -> Box:
    """Return a document's tree with values from the text in place of ``CARD_NUMBER`` and its like.

    Each atom is also anchored to all the tokens of its number or name. A value that cannot be read
    stays a placeholder.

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
    """Return the tree with token anchors. If it has none, match conditions to words by lemma."""
    if any(isinstance(item, Atom) and item.tokens for item in tree.conditions()):
        return tree
    words = document.words
    tree = align_by_lemma(tree, document.lemmas or document.sentences)
    return anchor(align_stray_concepts(tree, words), words)


def with_spans(tree: Box, spans: Any, document: Document) -> Box:
    """Return the tree with each atom's sentence and tokens restored from a saved parse.

    ``spans`` is the ``clause_spans`` field of an output line, with one entry for each clause. Spans
    that do not fit the tree or the document are ignored.
    """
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
    """Return the `Span` of each atom's clause, as recorded in a saved parse.

    ``spans`` is the ``clause_spans`` field of an output line. An entry is dropped if its words no
    longer match the document. Its number or date is kept as saved, even though another version of
    this package may read the words differently.
    """
    sources, offsets = clause_sources(tree), token_offsets(document)
    if not isinstance(spans, list) or len(spans) != len(sources):
        return {}
    valid_spans = {}
    for (clause, source), entry in zip(sources.items(), spans, strict=True):
        if isinstance(source, Atom) and (extent := stored_extent(entry, document)):
            value = entry.get("value")
            span = span_at(document, offsets, extent, value if isinstance(value, Value) else None)
            if span.words == entry.get("words"):
                valid_spans[clause] = span
    return valid_spans


class _Words(NamedTuple):
    """The tokens that an atom comes from, and the number or date that they express, if any.

    ``value`` is the value of the whole expression, and ``constant`` replaces the atom's
    placeholder, such as ``CARD_NUMBER``. They can differ: "8 dollars and 20 cents" has the value
    8.2, but its two atoms have the constants 8 and 20.
    """

    start: int
    end: int
    value: Value | None = None
    constant: Value | None = None


class _Values:
    """Looks up the number, date or time in the text that an atom stands for.

    An atom such as ``Card( X1 CARD_NUMBER )`` may be anchored to any one token of the number. If a
    number has no such atom, its value goes to the concepts that are anchored to its tokens.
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
    """Return an atom's token range, extended to cover the whole of a multiword name.

    A decoder anchors a name only to its first token.
    """
    start, end = atom.tokens[0], atom.tokens[-1] + 1
    symbol = name_of(atom) if atom.relation == NAME else atom.relation
    if "_" not in symbol:
        return _Words(start, end)
    name = document.sentences[atom.sentence or 0][start : start + symbol.count("_") + 1]
    is_name = "_".join(plain_tokens(name)).lower() == symbol
    return _Words(start, start + len(name) if is_name else end)


def span_at(
    document: Document, offsets: _Offsets | None, at: Extent, value: Value | None = None
) -> Span:
    """Return the `Span`, with its words and character offsets, of a range of tokens.

    ``at`` is (sentence, start token, end token), and ``offsets`` are the document's
    `token_offsets`.
    """
    sentence, start, end = at
    if offsets is None or document.text is None:
        words = " ".join(document.sentences[sentence][start:end])
        return Span(sentence, (start, end), None, words, value)
    first, last = offsets[sentence][start][0], offsets[sentence][end - 1][1]
    return Span(sentence, (start, end), (first, last), document.text[first:last], value)
