"""Boxes as HTML, in which pointing at a variable lights up its uses and its words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from markupsafe import Markup

from drts_allennlp.corpora import Document
from drts_allennlp.export.layout import Piece, lay_out, printable, spell
from drts_allennlp.meaning import Box, Variable
from drts_allennlp.meaning.clauses import NUMBER_PLACEHOLDERS, PROPOSITION_RELATION
from drts_allennlp.text.spans import find_spans, with_values


class Exhibit(NamedTuple):
    """One item to draw: a document with its tree, a gold tree beside that, a title and a note."""

    document: Document
    gold: Box | None = None
    title: str = ""
    note: str = ""


def page(exhibits: Iterable[Exhibit]) -> Iterator[str]:
    """Yield, piece by piece, one page with these exhibits that needs no other file."""
    return _template("page.html").generate(exhibits=exhibits)


def fragment(exhibit: Exhibit) -> str:
    """Return one exhibit as HTML for a notebook's cell, or for a page of your own."""
    return _template("exhibits.html").render(exhibits=[exhibit])


@cache
def _template(name: str) -> Any:
    from jinja2 import Environment, PackageLoader

    loader = PackageLoader(__package__)
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"boxes": _boxes, "words": _words, "printable": printable}
    return environment.get_template(name)


def _boxes(tree: Box, document: Document) -> Markup:
    return lay_out(with_values(tree, document), _Html())


def _words(tree: Box, document: Document) -> dict[str, list[str]]:
    """The tokens of each referent: those of its concepts and numbers, or of its proposition."""
    tokens: dict[str, list[str]] = defaultdict(list)
    for clause, span in (find_spans(tree, document) if document.sentences else {}).items():
        first, *rest = clause.arguments
        number = rest and str(rest[0]).startswith(NUMBER_PLACEHOLDERS)
        if (
            span
            and isinstance(first, Variable)
            and (number or not rest or clause.relation == PROPOSITION_RELATION)
        ):
            tokens[spell(first)] += (f"{span.sentence}-{token}" for token in range(*span.tokens))
    return tokens


class _Html:
    def line(self, pieces: Sequence[Piece]) -> Markup:
        variable = Markup('<var data-variable="{0}">{0}</var>')
        spelt = (variable.format(spell(p)) if isinstance(p, Variable) else spell(p) for p in pieces)
        return Markup('<div class="drts-line">{}</div>').format(Markup().join(spelt))

    def beside(self, blocks: Sequence[Markup], sign: int) -> Markup:
        return Markup('<div class="drts-scope">{}</div>').format(Markup().join(blocks))

    def frame(self, above: Sequence[Markup], below: Sequence[Markup]) -> Markup:
        halves = (Markup().join(half) for half in (above, below))
        return Markup('<div class="drts-box"><div>{}</div><div>{}</div></div>').format(*halves)
