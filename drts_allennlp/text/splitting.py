"""Splits raw text into sentences and tokens as the GMB does. It needs no download."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from drts_allennlp.corpora import Document, located
from drts_allennlp.english.lists import any_of
from drts_allennlp.english.verbs import WITHOUT_APOSTROPHE
from drts_allennlp.errors import DrtsError
from drts_allennlp.limits import DEFAULT_LIMITS, Limits
from drts_allennlp.text.sentence_ends import LIST_MARKER, sentence_ranges
from drts_allennlp.text.spelling import APOSTROPHES, FOOTNOTE, NUMERIC_DATE, is_invisible

# spaCy peels affixes off a word in quadratic time, so a run this long stays one token.
_WHOLE = re.compile(rf".{{200,}}|(?:{NUMERIC_DATE.pattern})$")
# spaCy remembers every word, at about 450 bytes each, so the tokenizer is rebuilt after this many.
_MOST_WORDS = 30_000
_RUN = re.compile(r"\S+")
_CITATION = re.compile(
    r"(?<=[^\s\[\]])(\[[0-9]{1,3}\]){1,9}(?!\w)|(?<= )(\[[0-9]{1,3}\]){1,9}(?!\w)"
    rf"|(?:(?<=[.,;:!?\"”)])|(?<=[a-z]{{3}})){FOOTNOTE}(?!\w)"
)
_UNUSUAL = re.compile(r"[^ -_a-~\n]")  # all but plain ASCII
_SHOUTED_CONTRACTION = re.compile(
    r"(?<=[A-Z])(N'T|'(S|RE|VE|LL|D|M))\b|\bCANNOT\b"
    rf"|\b({any_of(WITHOUT_APOSTROPHE['nt'][1]).upper()})NT\b"
)
_SPLIT_BY_NOTHING = re.compile(r"\b([^\W\d]{1,30})\u200b([^\W\d]{1,30})\b")
_LINE_ENDS = "\r\x85\u2028\u2029"


@cache
def _tokenizer() -> Any:
    """spaCy's English tokenizer, except that it keeps hyphenated words and a few others whole."""
    from spacy import util
    from spacy.lang.char_classes import HYPHENS
    from spacy.lang.en import EnglishDefaults as English
    from spacy.tokenizer import Tokenizer
    from spacy.vocab import Vocab

    infixes = [infix for infix in English.infixes or () if HYPHENS not in str(infix)]
    return Tokenizer(
        Vocab(),  # It computes no attributes for a new word, and none are used.
        English.tokenizer_exceptions,
        util.compile_prefix_regex(English.prefixes or ()).search,
        util.compile_suffix_regex(English.suffixes or ()).search,
        util.compile_infix_regex([*infixes, "--+|[—–]"]).finditer,
        _WHOLE.match,
        English.url_match,
    )


def split(document: Document, limits: Limits = DEFAULT_LIMITS) -> Document:
    """Return the document with its text split into ``sentences``, unless it is already split.

    Each token is a substring of the original text. An empty text, or a sentence that exceeds the
    ``limits``, raises a `DrtsError`.

    Examples:
        >>> split(Document(text="Max fell. It didn't hurt.")).sentences
        (('Max', 'fell', '.'), ('It', 'did', "n't", 'hurt', '.'))
    """
    if document.sentences:
        return document
    if len(_tokenizer().vocab) > _MOST_WORDS:
        _tokenizer.cache_clear()
    text = document.text or ""
    plain, places = _plain_text(text)
    rows = (
        tuple(text[places[start] : places[end]] for start, end in _tokens(plain, *sentence))
        for sentence in sentence_ranges(plain)
    )
    sentences = tuple(filter(None, rows))
    with located(document.origin):
        if not sentences:
            raise DrtsError("the text is empty")
        limits.check_sentences(sentences)
    return replace(document, sentences=sentences)


def _plain_text(text: str) -> tuple[str, Sequence[int]]:
    """Normalize a text's characters for the splitting rules, and return it with an offset map.

    The map gives the original offset of each normalized character, followed by the length of the
    original text.
    """
    if not _UNUSUAL.search(text):
        return text, range(len(text) + 1)
    spaced = _SPLIT_BY_NOTHING.sub(_with_space, text).replace("\r\n", " \n")
    characters = [_plain_character(spaced, place) for place in range(len(text))]
    return "".join(characters), [
        *(n for n, character in enumerate(characters) if character),
        len(text),
    ]


def _with_space(match: re.Match[str]) -> str:
    """Replace a zero-width space with a real space if it separates two words.

    It may also occur inside a word, so both halves must be known words and their concatenation must
    not be.
    """
    import simplemma

    is_left_known, is_right_known, is_whole_known = (
        simplemma.is_known(w, "en") for w in (*match.groups(), "".join(match.groups()))
    )
    return (
        " ".join(match.groups())
        if is_left_known and is_right_known and not is_whole_known
        else match[0]
    )


def _plain_character(text: str, place: int) -> str:
    character, before = text[place], text[place - 1] if place else " "
    if character in _LINE_ENDS:
        return "\n"
    is_attached = not (before.isspace() or is_invisible(before))
    if is_invisible(character) or (unicodedata.combining(character) and is_attached):
        return ""
    if character in APOSTROPHES and before.isalnum():
        return "'"
    return (
        unicodedata.normalize("NFKC", character)[0].strip() or character
        if character.isalpha()
        else character
    )


def _tokens(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Yield the start and end offsets of each token in a sentence.

    A list marker such as "1." and a citation mark such as "[4]" are one token each.
    """
    if marker := LIST_MARKER.match(text, start, end):
        yield marker.span()
        start = marker.end()
    for citation in _CITATION.finditer(text, start, end):
        yield from _words(text, start, citation.start())
        yield citation.span()
        start = citation.end()
    yield from _words(text, start, end)


def _words(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for run in _RUN.finditer(text, start, end):
        first = run.start()
        for offset, size in _pieces(run[0]):
            yield first + offset, first + offset + size


@lru_cache(_MOST_WORDS)
def _pieces(run: str) -> list[tuple[int, int]]:
    """Tokenize a string without whitespace, and return each token's offset and length."""
    if run.endswith("Z.") and NUMERIC_DATE.fullmatch(run[:-1]):  # spaCy would see an initial.
        return [(0, len(run) - 1), (len(run) - 1, 1)]
    tokenizer, run = _tokenizer(), _lowered(run)
    word = run[:-1] if run[-1] in ".,?!" and run[-3:-1].islower() and len(run) > 2 else run
    if word.isalpha() and word.isascii() and tokenizer.rules.keys().isdisjoint((word, run)):
        return [(0, len(word)), (len(word), 1)][: 1 + (word != run)]  # Most runs need no rule.
    pieces = []
    for token in tokenizer(run):  # It leaves a contraction whole after an infix: "well...dont".
        parts = tokenizer(token.text) if token.text in tokenizer.rules else ()
        pieces += [(token.idx + p.idx, len(p)) for p in parts] or [(token.idx, len(token))]
    return pieces


def _lowered(run: str) -> str:
    """Lower-case an all-capitals contraction, since spaCy splits only lower-case contractions."""
    return run.lower() if _SHOUTED_CONTRACTION.search(run) and run.isascii() else run
