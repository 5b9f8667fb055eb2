"""A text with its tree. It needs no model, so stored parses open without one."""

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
    """One of the best trees of a text, with its confidence, and from a PMB model its SBN."""

    tree: Box
    confidence: float
    sbn: Sbn | None = None

    def to_json(self) -> dict[str, Any]:
        """Return it as an entry of ``alternatives``."""
        sbn = {"sbn": str(self.sbn)} if self.sbn else {}
        return sbn | {"tree": str(self.tree), "confidence": self.confidence}


class Provenance(NamedTuple):
    """What wrote a parse.

    Attributes:
        model: The name of a shipped model, or `None` for any other.
        fingerprint: A hash of the model's weights and dialect.
        settings: A hash of its config, with the beam and ``n_best``, and of the precision.
    """

    model: str | None
    fingerprint: str
    settings: str

    @classmethod
    def from_json(cls, value: Any) -> "Provenance | None":
        """Return the provenance under a line's ``parsed_with``, or `None` if that is none."""
        match value:
            case {"model": str() | None as model, "fingerprint": str(one), "settings": str(other)}:
                return cls(model, one, other)
        return None

    def __str__(self) -> str:
        return self.model or f"an archive with the fingerprint {self.fingerprint}"


class _Memo(list[NormalisedDrs]):
    """Holds a parse's normalised DRS once it is built. A pickled parse leaves it behind."""

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return _Memo, ()


@dataclass(frozen=True, slots=True)
class Parse:
    """A text with its meaning.

    Attributes:
        tree: The meaning as a tree.
        sentences: The tokens of each sentence.
        lemmas: Their lemmas.
        text: The text as it was given, if it was raw text.
        confidence: From 0 to 1. From a shipped model, it is the F1 to expect.
        sbn: From a PMB model, the meaning in SBN. ``tree`` is then its tree view.
        warnings: What the parser left out or doubts, each with its ``sentence`` and ``message``.
        chains: Coreference: for each thing that the text takes up again, its mentions in order.
            It is `None` for a stored line that does not have it.
        alternatives: With ``n_best``, the best trees from this one on.
        parsed_with: The model and the settings that wrote it, if they are known.
        syntax: From a model with a syntax network, the `Syntax` of each sentence.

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
        """The normalised DRS, from which events, logic and proofs are derived. It is built once."""
        if not self._meaning:
            self._meaning.append(normalise(self.document, self.chains or (), self.warnings))
        return self._meaning[0]

    @property
    def clauses(self) -> tuple[Clause, ...]:
        """The clauses of the tree."""
        return to_clauses(self.tree)

    def spans(self) -> dict[Clause, Span | None]:
        """Return each clause in order, with the words that it comes from, or else `None`."""
        tree, spans = self._stored or (None, {})
        return find_spans(self.tree, self.document, spans if tree is self.tree else {})

    def valued_tree(self) -> Box:
        """Return the tree with the text's numbers and dates in place of their placeholders."""
        return with_values(self.tree, self.document)

    def events(self) -> list[dict[str, Any]]:
        """Return a row for each event or state, as ``--format events`` has it, without ``id``."""
        return event_rows(self.meaning, self.confidence)

    def to_json(self) -> dict[str, Any]:
        """Return the keys that a parse has in an output line."""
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
        stated = record.fields.get("confidence")
        confidence = stated if isinstance(stated, int | float) else None
        words = (document.sentences, document.lemmas or (), document.text)
        warnings = tuple(stored_warnings(record.fields.get("warnings")))
        stored = record.fields.get("chains")
        chains = (
            None
            if stored is None
            else chain_spans(list(_stored_chains(stored, document)), document)
        )
        others = tuple(_stored_alternatives(record, limits))
        sbn, writer = record.sbn(TREE_FIRST), Provenance.from_json(record.fields.get("parsed_with"))
        syntax = _stored_syntax(record.fields.get("syntax"), document.sentences)
        spans = tree, stored_spans(tree, record.fields.get("clause_spans"), document)
        return cls(tree, *words, confidence, sbn, warnings, chains, others, writer, syntax, spans)

    def to_html(self, gold: Box | None = None) -> str:
        """Return the boxes as a page that needs no other file, with a ``gold`` tree beside them."""
        return "".join(page([self.exhibit(gold)]))

    def exhibit(self, gold: Box | None = None, title: str = "", note: str = "") -> Exhibit:
        """Return what a page shows of the parse."""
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
    """Anything that is no syntax of these very sentences is the user's own."""
    if not isinstance(entries, list) or len(entries) != len(sentences):
        return ()
    syntax = tuple(map(Syntax.from_json, entries, map(len, sentences)))
    return tuple(filter(None, syntax)) if all(syntax) else ()


def _stored_chains(entries: Any, document: Document) -> Iterator[list[Extent]]:
    """Anything else under ``chains`` is the user's own."""
    for chain in entries if isinstance(entries, list) else ():
        extents = (
            [stored_extent(span, document) for span in chain] if isinstance(chain, list) else []
        )
        if extents and all(extents):
            yield list(filter(None, extents))


def stored_warnings(entries: Any) -> Iterator[ParseWarning]:
    """Yield the parser's warnings under a line's ``warnings``. Anything else is the user's own."""
    for entry in entries if isinstance(entries, list) else ():
        match entry:
            case {"sentence": int(sentence), "message": str(message)}:
                yield ParseWarning(sentence, message)
