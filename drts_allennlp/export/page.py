"""Draws boxes as HTML, in which pointing at a variable highlights its uses and its words."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple

from markupsafe import Markup

from drts_allennlp.analysis.drs import NormalisedDrs
from drts_allennlp.analysis.events import event_rows
from drts_allennlp.analysis.events.table import role_cells
from drts_allennlp.analysis.warnings import ParseWarning
from drts_allennlp.corpora import Document
from drts_allennlp.export.layout import Piece, lay_out, printable, spell
from drts_allennlp.meaning import Atom, Box, Clause, Variable, align_by_lemma, to_clauses, validate
from drts_allennlp.meaning.clauses import NUMBER_PLACEHOLDERS, PROPOSITION_RELATION, clause_sources
from drts_allennlp.meaning.grounding.cutting import cut
from drts_allennlp.meaning.statuses import STATUSES
from drts_allennlp.text.spans import Span, find_spans, token_offsets, with_values

_LOOKAHEAD = 8  # the number of leading items that decide the layout of a page


class Exhibit(NamedTuple):
    """One item to draw: a document with its tree, an optional gold tree, and annotations."""

    document: Document
    gold: Box | None = None
    title: str = ""
    note: str = ""
    chains: Sequence[Sequence[Span]] = ()
    warnings: Sequence[ParseWarning] = ()
    meaning: Callable[[], NormalisedDrs] | None = None  # gives the events, if it has a text


def page(exhibits: Iterable[Exhibit]) -> Iterator[str]:
    """Yield the pieces of a self-contained HTML page that shows the exhibits.

    Several parsed texts get one table of all their events, and their boxes are collapsed. A
    comparison with gold trees shows every item in full.
    """
    rest = iter(exhibits)
    first = list(islice(rest, _LOOKAHEAD))
    has_table = len(first) > 1 and any(e.meaning for e in first) and not any(e.gold for e in first)
    yield from _template("page.html").generate(exhibits=chain(first, rest), has_table=has_table)


def fragment(exhibit: Exhibit) -> str:
    """Return one exhibit as HTML for a notebook's cell, or for a page of your own."""
    return _template("exhibits.html").render(exhibits=[exhibit])


@cache
def _template(name: str) -> Any:
    from jinja2 import Environment, PackageLoader

    loader = PackageLoader(__package__)
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"sides": _sides, "events": _events, "printable": printable}
    environment.filters |= {"places": _places, "roles": role_cells, "typed": _typed}
    environment.filters["sentence_boxes"] = _sentence_boxes
    environment.globals["statuses"] = STATUSES
    return environment.get_template(name)


def _sides(document: Document, gold: Box | None) -> Iterator[tuple[str, Markup, object]]:
    """Yield a panel for the document's predicted tree, and a panel for ``gold`` if given.

    A panel is a heading, the tree's HTML with unmatched clauses marked, and a map from each
    referent to the tokens to highlight for it (see `_words`).
    """
    unmatched: tuple[Sequence[Clause], ...] = ((), ())
    if document.tree and gold and not any(fault.fatal for fault in validate(document.tree)):
        from drts_allennlp.scoring import match

        matched = match(to_clauses(document.tree), to_clauses(gold), partial=False)
        unmatched = matched.extra, matched.missing
    for heading, tree, marked in zip(
        ("Predicted", "Gold"), (document.tree, gold), unmatched, strict=True
    ):
        if tree:
            yield heading, _boxes(tree, document, marked), _words(tree, document)


def _typed(document: Document) -> list[list[tuple[str, str]]]:
    """Return each sentence as pairs of a token and the original spacing that follows the token.

    The spacing is one space at the end of a sentence, or if the original text is unknown.
    """
    text, offsets = document.text or "", token_offsets(document)
    if offsets is None:
        return [[(token, " ") for token in tokens] for tokens in document.sentences]
    return [
        [(text[a:b], text[b:c]) for (a, b), (c, _) in pairwise(row)]
        + [(text[slice(*row[-1])], " ")]
        for row in offsets
    ]


def _sentence_boxes(document: Document) -> dict[int, tuple[Markup, object]]:
    """Draw each sentence's part of the document's tree separately.

    Return a map from the sentence index to the HTML of the sentence's boxes and the tokens to
    highlight for each referent (see `_words`).
    """
    assert document.tree
    tree, words = with_values(document.tree, document), _words(document.tree, document)
    drawn: dict[int, tuple[Markup, object]] = {}
    for number, part in cut(align_by_lemma(tree, document.lemmas or document.sentences)).items():
        names = map(spell, part.referents())
        drawn[number] = lay_out(part, _Html()), {name: words.get(name, []) for name in names}
    return drawn


def _boxes(tree: Box, document: Document, unmatched: Sequence[Clause]) -> Markup:
    sources = clause_sources(tree) if unmatched else {}
    marked = {(clause.box.number, id(sources[clause])) for clause in unmatched}
    valued = with_values(tree, document)
    plain, anchored = (
        [(*box.atoms, *box.scopes) for box in version.boxes()] for version in (tree, valued)
    )

    def finish(block: Markup, number: int, place: int) -> Markup:
        with_anchor = anchored[number][place]
        if isinstance(with_anchor, Atom) and with_anchor.tokens:
            block = Markup('<div data-from="{}-{}">{}</div>').format(
                with_anchor.sentence, with_anchor.tokens[0], block
            )
        if (number, id(plain[number][place])) in marked:
            block = Markup('<div class="drts-unmatched" title="not matched">{}</div>').format(block)
        return block

    return lay_out(valued, _Html(), finish)


def _events(
    document: Document, meaning: Callable[[], NormalisedDrs] | None
) -> list[tuple[dict[str, Any], list[str]]]:
    """Return each row of the document's event table, with the tokens to highlight for the row.

    These are the tokens of the event's predicate and arguments, each written as ``sentence-token``,
    such as ``0-3``. ``meaning`` returns the normalised DRS. The list is empty without ``meaning``,
    tokens or a well-formed tree.
    """
    if not (meaning and document.tree and document.sentences) or validate(document.tree):
        return []
    drs, rows = meaning(), []
    events = (event for sentence in drs.sentences for event in sentence.events)
    for row, event in zip(event_rows(drs), events, strict=True):
        fillers = (member for _, phrase in event.roles for member in phrase.members or [phrase])
        extents = [event.extent, *(filler.extent for filler in fillers)]
        rows.append((row, [f"{s}-{n}" for s, start, end in extents for n in range(start, end)]))
    return rows


def _places(spans: Iterable[Span]) -> list[str]:
    return [f"{span.sentence}-{token}" for span in spans for token in range(*span.tokens)]


def _words(tree: Box, document: Document) -> dict[str, list[str]]:
    """Map each referent's name to the tokens that are highlighted when the user points at it.

    These are the tokens that the referent's concepts, numbers or proposition come from. A token is
    written as ``sentence-token``, as in ``{"x1": ["0-3"]}``.
    """
    tokens: dict[str, list[str]] = defaultdict(list)
    for clause, span in (find_spans(tree, document) if document.sentences else {}).items():
        first, *rest = clause.arguments
        number = rest and str(rest[0]).startswith(NUMBER_PLACEHOLDERS)
        if (
            span
            and isinstance(first, Variable)
            and (number or not rest or clause.relation == PROPOSITION_RELATION)
        ):
            tokens[spell(first)] += _places([span])
    return tokens


class _Html:
    def line(self, pieces: Sequence[Piece]) -> Markup:
        variable = Markup('<var data-variable="{0}">{0}</var>')
        texts = (variable.format(spell(p)) if isinstance(p, Variable) else spell(p) for p in pieces)
        return Markup('<div class="drts-line">{}</div>').format(Markup().join(texts))

    def beside(self, blocks: Sequence[Markup], sign: int) -> Markup:
        return Markup('<div class="drts-scope">{}</div>').format(Markup().join(blocks))

    def frame(self, above: Sequence[Markup], below: Sequence[Markup]) -> Markup:
        halves = (Markup().join(half) for half in (above, below))
        return Markup('<div class="drts-box"><div>{}</div><div>{}</div></div>').format(*halves)
