"""A text with its tree. It needs no model, so stored parses open without one."""

from dataclasses import dataclass, field
from typing import Any

from drts_allennlp.corpora import TREE_FIRST, Document, Record, Sentences
from drts_allennlp.corpora.json_lines import json_record
from drts_allennlp.errors import Location
from drts_allennlp.export import draw
from drts_allennlp.export.page import Exhibit, fragment, page
from drts_allennlp.limits import DEFAULT_LIMITS, Limits
from drts_allennlp.meaning import Box, Clause, to_clauses
from drts_allennlp.text import split
from drts_allennlp.text.spans import Span, find_spans, with_spans


@dataclass(frozen=True, slots=True)
class Parse:
    """``text`` is as it was given. ``confidence`` is from 0 to 1, and ranks parses by their F1."""

    tree: Box
    sentences: Sentences
    lemmas: Sentences
    text: str | None = None
    confidence: float | None = field(default=None, compare=False)

    @property
    def document(self) -> Document:
        return Document(self.sentences, self.lemmas or None, self.tree, self.text)

    @property
    def clauses(self) -> tuple[Clause, ...]:
        return to_clauses(self.tree)

    def spans(self) -> dict[Clause, Span | None]:
        """Each clause in order, with the words that it comes from."""
        return find_spans(self.tree, self.document)

    def to_json(self) -> dict[str, Any]:
        """Its part of an output line."""
        spans = self.spans()
        return ({} if self.text is None else {"text": self.text}) | {
            "sentences": [list(sentence) for sentence in self.sentences],
            "lemmas": [list(sentence) for sentence in self.lemmas] or None,
            "tree": str(self.tree),
            "clauses": list(map(str, spans)),
            "alignments": [box.sentence for box in self.tree.boxes()],
            "clause_spans": [span and span.to_json() for span in spans.values()],
            "confidence": self.confidence,
        }

    @classmethod
    def from_json(cls, line: dict[str, Any], limits: Limits = DEFAULT_LIMITS) -> "Parse":
        """From an output line."""
        return cls.from_record(json_record(line, Location("the line")), limits)

    @classmethod
    def from_record(cls, record: Record, limits: Limits = DEFAULT_LIMITS) -> "Parse":
        document = split(record.document(limits=limits), limits)
        tree = record.aligned(record.tree(TREE_FIRST, strict=False, limits=limits), document)
        tree = with_spans(tree, record.fields.get("clause_spans"), document)
        stated = record.fields.get("confidence")
        confidence = stated if isinstance(stated, int | float) else None
        return cls(tree, document.sentences, document.lemmas or (), document.text, confidence)

    def to_html(self, gold: Box | None = None) -> str:
        """A page that needs no other file."""
        return "".join(page([Exhibit(self.document, gold)]))

    def __str__(self) -> str:
        return draw(self.tree)

    def _repr_html_(self) -> str:
        return fragment(Exhibit(self.document))
