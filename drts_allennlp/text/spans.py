"""Leads from each clause back to the words that it comes from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from drts_allennlp.corpora import Document
from drts_allennlp.english.numbers import SCALES
from drts_allennlp.meaning import Atom, Box, Clause, Constant, Variable, align_by_lemma
from drts_allennlp.meaning.clauses import NUMBER_PLACEHOLDERS, clause_sources
from drts_allennlp.meaning.dialects import NAME
from drts_allennlp.meaning.grounding.alignment import align_stray_concepts
from drts_allennlp.meaning.grounding.anchoring import anchor
from drts_allennlp.meaning.grounding.words import name_of
from drts_allennlp.text.spelling import is_invisible, plain_tokens
from drts_allennlp.text.values import CURRENCIES, Phrase, Value, as_year, value_phrases

_WITHIN_A_NUMBER = {*SCALES, "half", "minus"}
_QUANTITY = "quantity.n.01"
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
            if start < 0 or not is_blank(text[end:start]):
                return None
            end = start + len(token)
            offsets[-1].append((start, end))
    return offsets


def is_blank(text: str) -> bool:
    """Return whether a text has only white space and invisible characters."""
    return all(map(is_invisible, "".join(text.split())))


def find_spans(tree: Box, document: Document) -> dict[Clause, Span | None]:
    """Return each clause of a document's tree in order, with its span.

    A clause that no word gives, or that several sentences do, has `None`. A scope covers the
    conditions in it. In a tree without anchors, words are found by lemma.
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
        elif source.tokens:
            start, end, value = values.of(source) or _words_of(source, document)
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
        start, end, value = values.of(atom) or _words_of(atom, document)
        if value is None and end - start == len(atom.tokens) and atom.sentence is not None:
            return atom
        *first, last = atom.arguments
        last = (
            Constant(str(value)) if value is not None and str(last) in NUMBER_PLACEHOLDERS else last
        )
        return Atom(atom.relation, (*first, last), atom.sentence or 0, tuple(range(start, end)))

    return tree.rebuild(lambda _, box: replace(box, atoms=tuple(map(valued, box.atoms))))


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
    return tree.rebuild(
        lambda _, box: replace(box, atoms=tuple(anchored.get(id(a), a) for a in box.atoms))
    )


class _Values:
    """The number or date that an atom stands for. A decoder points at any one of its tokens.

    One that no atom with a constant stands for goes to the concept at its place, or at
    its currency sign.
    """

    def __init__(self, document: Document, sources: Iterable[object]) -> None:
        self._sentences = document.sentences
        self._phrases: dict[int, list[Phrase]] = {}
        atoms = (s for s in sources if isinstance(s, Atom) and s.tokens and _is_number(s))
        self._taken = {(atom.sentence, self._phrase(atom)) for atom in atoms}

    def of(self, atom: Atom) -> tuple[int, int, Value | None] | None:
        tokens = self._sentences[atom.sentence or 0]
        if _is_number(atom):
            phrase = self._phrase(atom)
            if phrase and atom.arguments[-1] == _TIME:
                return phrase.start, phrase.end, as_year(phrase, tokens)
            return phrase
        token = tokens[atom.tokens[0]]
        may_be_one = not token.isalpha() or token in _WITHIN_A_NUMBER or atom.relation == _QUANTITY
        if len(atom.arguments) == 1 and may_be_one:
            is_sign = token in CURRENCIES
            phrase = self._phrase(atom, is_sign)
            if phrase and (atom.sentence, phrase) not in self._taken:
                return phrase.start - is_sign, phrase.end, phrase.value
        return None

    def _phrase(self, atom: Atom, offset: int = 0) -> Phrase | None:
        number = atom.sentence or 0
        if number not in self._phrases:
            self._phrases[number] = value_phrases(plain_tokens(self._sentences[number]))
        token = atom.tokens[0] + offset
        return next(
            (phrase for phrase in self._phrases[number] if phrase.start <= token < phrase.end), None
        )


def _is_number(atom: Atom) -> bool:
    last = atom.arguments[-1]
    return isinstance(last, Constant) and _NUMBER.match(last.value) is not None


def _words_of(atom: Atom, document: Document) -> tuple[int, int, None]:
    """A decoder points at the first token of a name."""
    start, end = atom.tokens[0], atom.tokens[-1] + 1
    spelt = name_of(atom) if atom.relation == NAME else atom.relation
    if "_" not in spelt:
        return start, end, None
    name = document.sentences[atom.sentence or 0][start : start + spelt.count("_") + 1]
    is_name = "_".join(plain_tokens(name)).lower() == spelt
    return start, start + len(name) if is_name else end, None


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
