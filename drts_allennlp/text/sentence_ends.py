"""Finds where the sentences of a raw text end."""

import re
from collections.abc import Iterator
from itertools import pairwise

import sentencex

from drts_allennlp.english.function_words import ENDS_NO_LINE
from drts_allennlp.english.lists import any_of
from drts_allennlp.english.nouns import ABBREVIATED_TITLES
from drts_allennlp.text.spelling import FOOTNOTE

_PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")
_LINE = re.compile(r"\S.*")
LIST_MARKER = re.compile(r"(?:[-*•‣◦▪–]|\(?(?:[0-9]{1,2}|[a-z])\)|[0-9]{1,2}\.|#{1,6})(?=\s+\S)")
# A line with one of these endings continues on the next line, however short it is.
_UNFINISHED = re.compile(
    rf"([,-]|\b({any_of(ENDS_NO_LINE, (f'{title.title()}.' for title in ABBREVIATED_TITLES))}))\s*$"
)
_HEADING_SHARE = 0.6  # the maximum length of a heading, as a share of its paragraph's line width
_LONGEST_QUOTATION = 200  # characters; a longer one is split at its own sentence ends
_ENCLOSING = re.compile(r"[\"“”«»()\[\]]|(?<!\w)['‘]|['’](?!\w)")
_SPACE = re.compile(r"\s")
# Closing quotes, closing brackets and citation marks belong to the preceding sentence.
_CLOSING = re.compile(
    rf"([\"”’'»)\]]+(?= |$))?({FOOTNOTE})?" r"( ?\[([0-9]{1,3}|[a-z ]{1,20} needed)\])*"
)


def sentence_ranges(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end offsets of each sentence. Only whitespace lies outside them.

    The end of a paragraph, heading or list item ends a sentence. The end of a wrapped line does
    not.

    Examples:
        >>> text = "Plans:\\n1. Rest\\n2. Ask Dr. Lee. She knows."
        >>> [text[start:end].strip() for start, end in sentence_ranges(text)]
        ['Plans:', '1. Rest', '2. Ask Dr. Lee.', 'She knows.']
    """
    for start, end in _blocks(text):
        marker = LIST_MARKER.match(text, start)
        first = marker.end() if marker else start
        ends = [first + offset for offset in _ends(_SPACE.sub(" ", text[first:end]))]
        yield from pairwise([start, *ends[:-1], end])


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    for paragraph in _PARAGRAPH.finditer(text):
        lines = list(_LINE.finditer(text, *paragraph.span()))
        width, start = max(len(line[0]) for line in lines), paragraph.start()
        is_list = sum(bool(LIST_MARKER.match(line[0])) for line in lines) > 1
        for line, following in pairwise(lines):
            # One word in the middle of a paragraph is more often the start of a wrapped name.
            may_head = line is lines[0] or len(line[0].split()) > 1
            hangs = _indent(text, following.start()) > _indent(text, line.start())
            if _starts_anew(line[0].rstrip(), following[0], width * may_head, is_list, hangs):
                yield start, line.end()
                start = following.start()
        yield start, paragraph.end()


def _indent(text: str, start: int) -> int:
    return start - text.rfind("\n", 0, start)


def _starts_anew(line: str, following: str, width: int, is_list: bool, hangs: bool) -> bool:
    """Return whether the line ``following`` starts a heading, list item or text of its own.

    Otherwise it continues the wrapped ``line``. ``width`` is the length of the paragraph's longest
    line, ``is_list`` says that the paragraph has several list markers, and ``hangs`` says that
    ``following`` is indented further than ``line``.
    """
    if LIST_MARKER.match(following):
        return is_list or line[-1] in ":.!?"
    is_short = len(line) + len(following.split(None, 1)[0]) <= _HEADING_SHARE * width
    is_whole = is_short or bool(LIST_MARKER.match(line) and not hangs)
    return is_whole and following[0].isupper() and not _UNFINISHED.search(line[-8:])


def _ends(block: str) -> list[int]:
    ends = {_closed(block, end) for end in _inner_ends(block)}
    return sorted(ends | {len(block.rstrip())})


def _closed(block: str, end: int) -> int:
    closing = _CLOSING.match(block, end)
    return closing.end() if closing else end


def _inner_ends(block: str) -> Iterator[int]:
    """Yield the end offset of each sentence in a block, splitting long quotations too.

    ``sentencex`` treats a quotation of any length as one sentence, so a long sentence is segmented
    again with its quotation marks and brackets blanked out.
    """
    start = 0
    for sentence in _segments(block):
        if len(sentence) > _LONGEST_QUOTATION:
            length = 0
            for part in _segments(_ENCLOSING.sub(" ", sentence))[:-1]:
                if not sentence[length + len(part)].islower():
                    yield start + length + len(part.rstrip())
                length += len(part)
        yield start + len(sentence.rstrip())
        start += len(sentence)


def _segments(text: str) -> list[str]:
    starts = [
        0,
        *(boundary["start_index"] for boundary in sentencex.get_sentence_boundaries("en", text)),
    ]
    return [text[start:end] for start, end in pairwise([*starts, len(text)]) if start < end]
