"""Finds the spans of a text that are in quotation marks, even across sentences."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from drts_allennlp.corpora import Document
from drts_allennlp.english.quotation_marks import CLOSING, OPENING, QUOTATION_MARKS, SINGLE
from drts_allennlp.syntax.clauses.judgement import Place

_PARAGRAPH = re.compile(r"\n\s*\n")
Offsets = Sequence[Sequence[tuple[int, int]]]


class Quotation(NamedTuple):
    """The positions of a quotation's opening mark and of the token after its last word."""

    start: Place
    end: Place


def quotations(document: Document, offsets: Offsets | None) -> Iterator[Quotation]:
    """Yield the outermost quotations in order.

    A quotation in double marks that is never closed ends with its paragraph. A quotation in single
    marks counts only if its closing mark follows punctuation, which tells the mark from an
    apostrophe.
    """
    text = document.text or ""
    start: Place | None = None
    is_single = False
    for number, tokens in enumerate(document.sentences):
        if start and offsets and _PARAGRAPH.search(text, *_gap(offsets, number)):
            yield from [Quotation(start, (number, 0))] * (not is_single)
            start = None
        for place, token in enumerate(tokens) if not QUOTATION_MARKS.isdisjoint(tokens) else ():
            if token not in QUOTATION_MARKS or (start and not is_single and token in SINGLE):
                continue
            opens = not start
            if offsets and token not in OPENING | CLOSING:
                first, last = offsets[number][place]
                opens = (
                    not text[first - 1 : first].strip("([:—– \t\r\n")
                    and text[last : last + 1].strip() != ""
                )
            if token in OPENING or (opens and token not in CLOSING):
                if start and not is_single:
                    yield Quotation(start, (number, place))
                start, is_single = (number, place), token in SINGLE
            elif start and (not is_single or (place and not tokens[place - 1][-1].isalnum())):
                yield Quotation(start, (number, place))
                start = None
    if start and not is_single:
        yield Quotation(start, (len(document.sentences), 0))


def _gap(offsets: Offsets, sentence: int) -> tuple[int, int]:
    return offsets[sentence - 1][-1][1], offsets[sentence][0][0]
