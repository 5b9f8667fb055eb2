"""Reads the tokens of a document in Boxer's XML, and anchors conditions to the tokens."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from html import unescape
from typing import NamedTuple
from xml.etree.ElementTree import Element

from drts_allennlp.corpora.boxer_boxes import Anchor
from drts_allennlp.errors import DrtsError

_ID = "{http://www.w3.org/XML/1998/namespace}id"
_TOKEN_ID = re.compile(r"i([0-9]{1,9})[0-9]{3}")
_EMPTY_TOKEN = "ø"
_LEMMA_COLUMN = 3


class _Token(NamedTuple):
    id: str
    text: str
    lemma: str
    start: str | None = None  # the offset by which the PMB anchors


class Tokens:
    """A document's ``sentences`` and ``lemmas``, with the position of each Boxer token id.

    Args:
        xdrs: The document's element.
        tags: The content of ``en.tags``, where GMB 1.0.0 keeps its lemmas.
    """

    def __init__(self, xdrs: Element, tags: str | None) -> None:
        tokens = _tagged_tokens(xdrs) or _words(xdrs, tags)
        self.sentences: list[list[str]] = []
        self.lemmas: list[list[str]] = []
        self._by_id: dict[str, tuple[int, int]] = {}
        self._by_start: dict[str | None, tuple[int, int]] = {}
        current = None
        for token in tokens:
            if not (match := _TOKEN_ID.fullmatch(token.id)):
                raise DrtsError(f"{token.id!r} is not a token id such as i1001")
            if token.text == _EMPTY_TOKEN or not token.text:
                continue
            if match[1] != current:  # Sentence numbers may skip.
                current = match[1]
                self.sentences.append([])
                self.lemmas.append([])
            self._by_id[token.id] = (len(self.sentences) - 1, len(self.sentences[-1]))
            if token.start is not None:
                self._by_start[token.start] = self._by_id[token.id]
            self.sentences[-1].append(token.text)
            self.lemmas[-1].append(token.lemma or token.text.lower())
        if not self.sentences:
            raise DrtsError("the document has no tokens")

    def anchor(self, condition: Element) -> Anchor:
        """Return the index of a condition's sentence, and the condition's token indices in it.

        If the tokens lie in several sentences, the sentence with the most tokens is chosen, and the
        earliest wins a tie. A condition without known tokens gives ``(None, ())``.
        """
        ids = (_text(index) for index in condition.iterfind("indexlist/index"))
        indexed = [self._by_id.get(id_) for id_ in ids] or [
            self._by_start.get(condition.get("from"))
        ]
        places = sorted({place for place in indexed if place is not None})
        if not places:
            return None, ()
        ((sentence, _),) = Counter(number for number, _ in places).most_common(1)
        return sentence, tuple(position for number, position in places if number == sentence)


def _text(element: Element) -> str:
    return (element.text or "").strip()


def _tagged_tokens(xdrs: Element) -> list[_Token]:
    tokens = []
    for token in xdrs.iterfind("taggedtokens/tagtoken"):
        tags = {tag.get("type"): _text(tag) for tag in token.iterfind("tags/tag")}
        text, lemma = tags.get("tok", ""), tags.get("lemma", "")
        tokens.append(_Token(token.get(_ID, ""), text, lemma, tags.get("from")))
    return tokens


def _words(xdrs: Element, tags: str | None) -> list[_Token]:
    words = xdrs.findall("words/word")
    if words and tags is None:
        raise DrtsError("its lemmas are missing: there is no en.tags beside it")
    texts = [_text(word) for word in words]
    lemmas = _lemmas(texts, tags or "")
    return [_Token(w.get(_ID, ""), *pair) for w, *pair in zip(words, texts, lemmas, strict=True)]


def _lemmas(words: Sequence[str], tags: str) -> list[str]:
    """Return each word's lemma from ``en.tags``, or an empty string if the word is not there.

    ``en.tags`` may have tokens that the XML lacks and vice versa, so the two token sequences are
    aligned first.
    """
    rows = [line.split("\t") for line in tags.splitlines() if line.strip()]
    if any(len(row) <= _LEMMA_COLUMN for row in rows):
        raise DrtsError(f"en.tags needs {_LEMMA_COLUMN + 1} columns, separated by tabs")
    lemmas = [""] * len(words)
    tagged = [unescape(row[0].strip()) for row in rows]
    matcher = SequenceMatcher(None, [unescape(word) for word in words], tagged, autojunk=False)
    for start, row, size in matcher.get_matching_blocks():
        matching = rows[row : row + size]
        lemmas[start : start + size] = [unescape(r[_LEMMA_COLUMN].strip()) for r in matching]
    return lemmas
