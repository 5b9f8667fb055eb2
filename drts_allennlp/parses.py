"""The result of parsing a text. This module needs no model, so stored parses load without one."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from drts_allennlp.analysis.drs import NormalisedDrs
from drts_allennlp.analysis.events import event_rows
from drts_allennlp.analysis.normalising import normalise
from drts_allennlp.analysis.warnings import ParseWarning
from drts_allennlp.corpora import TREE_FIRST, Document, Record, Sentences
from drts_allennlp.corpora.json_lines import json_record
from drts_allennlp.corpora.syntax import Syntax
from drts_allennlp.errors import Location
from drts_allennlp.export import draw
from drts_allennlp.export.page import Exhibit, fragment, page
from drts_allennlp.limits import DEFAULT_LIMITS, Limits
from drts_allennlp.meaning import Box, Clause, to_clauses
from drts_allennlp.meaning.sbn import Sbn
from drts_allennlp.text import split
from drts_allennlp.text.spans import (
    Extent,
    Span,
    chain_spans,
    find_spans,
    stored_extent,
    stored_spans,
    with_spans,
    with_values,
)


class Alternative(NamedTuple):
    """One of a text's n-best trees, with its confidence, and its SBN if from a PMB model."""

    tree: Box
    confidence: float
    sbn: Sbn | None = None

    def to_json(self) -> dict[str, Any]:
        """Return the alternative as an entry of an output line's ``alternatives``."""
        sbn = {"sbn": str(self.sbn)} if self.sbn else {}
        return sbn | {"tree": str(self.tree), "confidence": self.confidence}


class Provenance(NamedTuple):
    """The model and the settings that produced a parse.

    Attributes:
        model: The name of a shipped model, or `None` for any other model.
        fingerprint: A hash of the model's weights and of the corpus conventions of its output.
        settings: A hash of the model's config (including the beam and ``n_best``) and the
            precision.
    """

    model: str | None
    fingerprint: str
    settings: str

    @classmethod
    def from_json(cls, value: Any) -> "Provenance | None":
        """Read the ``parsed_with`` value of an output line. Return `None` if it is not valid."""
        match value:
            case {
                "model": str() | None as model,
                "fingerprint": str(fingerprint),
                "settings": str(settings),
            }:
                return cls(model, fingerprint, settings)
        return None

    def __str__(self) -> str:
        return self.model or f"an archive with the fingerprint {self.fingerprint}"


class _Memo(list[NormalisedDrs]):
    """Caches a parse's normalised DRS. The cached value is dropped when the parse is pickled."""

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return _Memo, ()


@dataclass(frozen=True, slots=True)
class Parse:
    """A parsed text with its meaning representation.

    Attributes:
        tree: The meaning as a tree.
        sentences: The tokens of each sentence.
        lemmas: The lemmas of each sentence.
        text: The original text, if the input was raw text.
        confidence: A score from 0 to 1. For a shipped model, it is the expected F1 of the parse.
        sbn: The meaning in SBN, if the model is a PMB model. ``tree`` is then converted from it.
        warnings: Warnings about what the parser left out or is unsure of, each with a ``sentence``
            and a ``message``.
        chains: The coreference chains: the mentions, in order, of each entity that is mentioned
            more than once. It is `None` for a stored line without chains.
        alternatives: With ``n_best``, the n-best trees, starting with this parse's tree.
        parsed_with: The model and the settings that produced the parse, if they are known.
        syntax: The `Syntax` of each sentence, if the model has a syntax network.

    Examples:
        >>> parse = Parse.from_json({"text": "Dogs bark.", "tree": "DRS( bark( E1 ) )"})
        >>> [(str(clause), span.characters) for clause, span in parse.spans().items()]
        [('b0 bark e1', (5, 9))]
    """

    tree: Box
    sentences: Sentences
    lemmas: Sentences
    text: str | None = None
    confidence: float | None = field(default=None, compare=False)
    sbn: Sbn | None = None
    warnings: tuple[ParseWarning, ...] = field(default=(), compare=False)
    chains: tuple[tuple[Span, ...], ...] | None = field(default=None, compare=False)
    alternatives: tuple[Alternative, ...] = field(default=(), compare=False)
    parsed_with: Provenance | None = field(default=None, compare=False)
    syntax: tuple[Syntax, ...] = field(default=(), compare=False, repr=False)
    # From a stored line: its tree, and the spans that it had for that tree.
    _stored: tuple[Box, dict[Clause, Span]] | None = field(default=None, compare=False, repr=False)
    _meaning: _Memo = field(default_factory=_Memo, init=False, compare=False, repr=False)

    @property
    def document(self) -> Document:
        """The text and its meaning as a `Document`."""
        return Document(
            self.sentences,
            self.lemmas or None,
            self.tree,
            self.text,
            sbn=self.sbn,
            syntax=self.syntax,
        )

    @property
    def meaning(self) -> NormalisedDrs:
        """The parse as a `NormalisedDrs`, which has the same form for every model.

        The event table, the first-order formulas and the entailment proofs are derived from it. It
        is built on first use, and cached.
        """
        if not self._meaning:
            self._meaning.append(normalise(self.document, self.chains or (), self.warnings))
        return self._meaning[0]

    @property
    def clauses(self) -> tuple[Clause, ...]:
        """The clauses of the tree."""
        return to_clauses(self.tree)

    def spans(self) -> dict[Clause, Span | None]:
        """Map each clause, in order, to the span of text that it comes from, or to `None`."""
        tree, spans = self._stored or (None, {})
        return find_spans(self.tree, self.document, spans if tree is self.tree else {})

    def valued_tree(self) -> Box:
        """Return the tree with its number and date placeholders filled in from the text.

        For "two dozen owls", ``Card( X1 CARD_NUMBER )`` becomes ``Card( X1 24 )``.
        """
        return with_values(self.tree, self.document)

    def events(self) -> list[dict[str, Any]]:
        """Return a dictionary for each event or state in the text, with its predicate and roles.

        These are the rows of ``drts parse --format events``, without the document's ``id``.
        """
        return event_rows(self.meaning, self.confidence)

    def to_json(self) -> dict[str, Any]:
        """Return the parse as the fields of a JSON output line."""
        spans, warnings = self.spans(), [warning._asdict() for warning in self.warnings]
        chains = [[span.to_json() for span in chain] for chain in self.chains or ()]
        return ({} if self.text is None else {"text": self.text}) | {
            "sentences": [list(sentence) for sentence in self.sentences],
            "lemmas": [list(sentence) for sentence in self.lemmas] or None,
            **({"sbn": str(self.sbn)} if self.sbn else {}),
            "tree": str(self.tree),
            "clauses": list(map(str, spans)),
            "alignments": [box.sentence for box in self.tree.boxes()],
            "clause_spans": [span and span.to_json() for span in spans.values()],
            **({} if self.chains is None else {"chains": chains}),
            **({"syntax": [syntax.to_json() for syntax in self.syntax]} if self.syntax else {}),
            "confidence": self.confidence,
            **(
                {"alternatives": [other.to_json() for other in self.alternatives]}
                if self.alternatives
                else {}
            ),
            **({"parsed_with": self.parsed_with._asdict()} if self.parsed_with else {}),
            **({"warnings": warnings} if warnings else {}),
        }

    @classmethod
    def from_json(cls, line: dict[str, Any], limits: Limits = DEFAULT_LIMITS) -> "Parse":
        """Return the parse in an output line. A bad line raises a `DrtsError`."""
        return cls.from_record(json_record(line, Location("the line")), limits)

    @classmethod
    def from_record(cls, record: Record, limits: Limits = DEFAULT_LIMITS) -> "Parse":
        """Return the parse in a record that has a text and a tree, or raise a `DrtsError`."""
        document = split(record.document(limits=limits), limits)
        tree = record.aligned(record.tree(TREE_FIRST, strict=False, limits=limits), document)
        tree = with_spans(tree, record.fields.get("clause_spans"), document)
        stored_confidence = record.fields.get("confidence")
        confidence = stored_confidence if isinstance(stored_confidence, int | float) else None
        words = (document.sentences, document.lemmas or (), document.text)
        warnings = tuple(stored_warnings(record.fields.get("warnings")))
        stored_chains = record.fields.get("chains")
        chains = (
            None
            if stored_chains is None
            else chain_spans(list(_stored_chains(stored_chains, document)), document)
        )
        alternatives = tuple(_stored_alternatives(record, limits))
        sbn, provenance = (
            record.sbn(TREE_FIRST),
            Provenance.from_json(record.fields.get("parsed_with")),
        )
        syntax = _stored_syntax(record.fields.get("syntax"), document.sentences)
        spans = tree, stored_spans(tree, record.fields.get("clause_spans"), document)
        return cls(
            tree, *words, confidence, sbn, warnings, chains, alternatives, provenance, syntax, spans
        )

    def to_html(self, gold: Box | None = None) -> str:
        """Draw the parse as boxes on a self-contained HTML page, beside ``gold`` if given."""
        return "".join(page([self.exhibit(gold)]))

    def exhibit(self, gold: Box | None = None, title: str = "", note: str = "") -> Exhibit:
        """Bundle the parse with an optional gold tree, title and note, ready to be drawn."""
        remarks = title, note, self.chains or (), self.warnings
        return Exhibit(self.document, gold, *remarks, lambda: self.meaning)

    def __str__(self) -> str:
        return draw(self.valued_tree())

    def _repr_html_(self) -> str:
        return fragment(self.exhibit())


def _stored_alternatives(record: Record, limits: Limits) -> Iterator[Alternative]:
    entries = record.fields.get("alternatives")
    for entry in entries if isinstance(entries, list) else ():
        match entry:
            case {"tree": str(), "confidence": int(confidence) | float(confidence)}:
                stored = Record(record.location, entry)
                yield Alternative(
                    stored.tree(TREE_FIRST, limits=limits), confidence, stored.sbn(TREE_FIRST)
                )


def _stored_syntax(entries: Any, sentences: Sentences) -> tuple[Syntax, ...]:
    """Read a line's ``syntax`` value, or return ``()`` if it is not valid for ``sentences``.

    An invalid value is assumed to be the user's own data.
    """
    if not isinstance(entries, list) or len(entries) != len(sentences):
        return ()
    syntax = tuple(map(Syntax.from_json, entries, map(len, sentences)))
    return tuple(filter(None, syntax)) if all(syntax) else ()


def _stored_chains(entries: Any, document: Document) -> Iterator[list[Extent]]:
    """Yield the valid coreference chains in a line's ``chains`` value.

    Other entries are assumed to be the user's own data, and are ignored.
    """
    for chain in entries if isinstance(entries, list) else ():
        extents = (
            [stored_extent(span, document) for span in chain] if isinstance(chain, list) else []
        )
        if extents and all(extents):
            yield list(filter(None, extents))


def stored_warnings(entries: Any) -> Iterator[ParseWarning]:
    """Yield the parser's warnings from a line's ``warnings`` value.

    Other entries are assumed to be the user's own data, and are ignored.
    """
    for entry in entries if isinstance(entries, list) else ():
        match entry:
            case {"sentence": int(sentence), "message": str(message)}:
                yield ParseWarning(sentence, message)
