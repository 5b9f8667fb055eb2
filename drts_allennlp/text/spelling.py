"""Normalizes tokens that corpora and users spell in several ways."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from drts_allennlp.english.function_words import STRESSED
from drts_allennlp.english.numbers import SHORT_SCALES
from drts_allennlp.english.verbs import BEFORE_NOT, WITHOUT_APOSTROPHE

_CACHED_WORDS, _CACHED_SENTENCES = 20_000, 2048
_LONGEST = 40  # characters of a token that a model sees
_TOKENS = {"(": "-LRB-", ")": "-RRB-", "``": '"', "''": '"', "—": "--", "–": "-"}
_CHARACTERS = str.maketrans("“”„‘’", '"""\'\'')
APOSTROPHES = "’‘`\u02bc\u201b\u2032\u02b9\xb4\uff07"
_APOSTROPHE = re.compile(f"[{APOSTROPHES}](?=\\w)|^[’\u02bc]$")
FOOTNOTE = "[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3}"
CITATION = re.compile(r"(\[[0-9]{1,3}\]){1,9}")
# List markers and citation marks. A model sees each of them as a quotation mark.
MARK = re.compile(
    rf"{CITATION.pattern}|"
    r"\[citation needed\]|[0-9]{1,2}\.|\(?([0-9]{1,2}|[a-z])\)|[*•‣◦▪]|#{2,6}"
    f"|{FOOTNOTE}"
)
NUMERIC_DATE = re.compile(
    r"[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}(?:T[0-9:]{5,8}Z?)?"
    r"|[0-9]{1,2}([-/.])[0-9]{1,2}\2[0-9]{4}"
)
_FRACTION = re.compile("[0-9]*[¼½¾⅐-⅞]")
_SHORT_FORMS = {"n't": "not", **SHORT_SCALES}
_ABBREVIATION = 4  # An all-capitals word of at most this many letters may be an abbreviation.


@lru_cache(_CACHED_WORDS)
def respell(token: str) -> str:
    """Return a token's normalized spelling for model input. Parses show the original token."""
    if MARK.fullmatch(token):
        return '"'
    if NUMERIC_DATE.fullmatch(token) or _FRACTION.fullmatch(token):  # Use forms seen in corpora.
        return "2.5" if _FRACTION.fullmatch(token) else "2004"
    return _TOKENS.get(token) or "_".join(token[:_LONGEST].translate(_CHARACTERS).split()) or "_"


def is_invisible(character: str) -> bool:
    """Return whether a character is a non-space format or control character, like a soft hyphen."""
    return unicodedata.category(character) in ("Cf", "Cc") and not character.isspace()


def plain_sentences(sentences: Sequence[Sequence[str]]) -> tuple[tuple[str, ...], ...]:
    """Return the `plain_tokens` of each sentence."""
    return tuple(map(plain_tokens, sentences))


def plain_tokens(tokens: Sequence[str]) -> tuple[str, ...]:
    """Return a sentence's tokens in standard spelling, with one output token per input token.

    Invisible characters are removed, and ligatures, accents and apostrophes are normalized. Text in
    all capitals gets its usual case, and "ca n't" or "ca nt" becomes "can not". Concept names are
    spelt from these tokens.

    Examples:
        >>> plain_tokens(["THE", "FIRM", "CA", "N’T", "PAY", "IRAN"])
        ('The', 'firm', 'can', 'not', 'pay', 'Iran')
    """
    return _plain_tokens(tuple(tokens))


@lru_cache(_CACHED_SENTENCES)
def _plain_tokens(tokens: tuple[str, ...]) -> tuple[str, ...]:
    if all(map(_is_plain, tokens)):
        return tokens
    plain = list(map(_plain_characters, tokens))
    capitals = [place for place, token in enumerate(plain) if token.isupper() and len(token) > 1]
    is_shouted = len(capitals) > 1 and not any(map(str.islower, "".join(plain)))
    for place in range(len(plain)) if is_shouted else capitals:
        word = _usual_case(plain[place], is_shouted)
        is_first = not any(map(str.isalnum, "".join(plain[:place][:3])))
        plain[place] = word[0].upper() + word[1:] if is_first else word
    for place, token in enumerate(plain):
        clitic, hosts = WITHOUT_APOSTROPHE.get(token.lower(), (token, ()))
        if place and plain[place - 1].lower() in hosts:
            token = plain[place] = clitic
        if token in _SHORT_FORMS:
            plain[place], before = _SHORT_FORMS[token], plain[place - 1]
            if token == "n't" and place and (full := BEFORE_NOT.get(before.lower())):
                plain[place - 1] = before[0] + full[1:]
    return tuple(plain)


@lru_cache(_CACHED_WORDS)
def _is_plain(token: str) -> bool:
    is_short = token in _SHORT_FORMS or token in WITHOUT_APOSTROPHE
    is_usual = not is_short and not (token.isupper() and len(token) > 1)
    return is_usual and _plain_characters(token) == token


@lru_cache(_CACHED_WORDS)
def _plain_characters(token: str) -> str:
    visible = (character for character in token if not is_invisible(character))
    letters = (
        unicodedata.normalize("NFKC", c) if c.isalpha() or c.isdecimal() else c for c in visible
    )
    word = unicodedata.normalize("NFC", "".join(letters)).replace("\N{MINUS SIGN}", "-")
    return _APOSTROPHE.sub("'", word) if word.strip() else "_"


def _usual_case(token: str, is_shouted: bool) -> str:
    """Restore the usual letter case of an all-capitals token.

    The ``simplemma`` dictionary decides which words are names and keep an initial capital.
    """
    import simplemma

    word = token.lower()
    is_short = sum(map(str.isalpha, token)) <= _ABBREVIATION
    if word in STRESSED or word[0] == "'":
        return word
    if "." in token or not word.islower() or (is_short and not is_shouted):
        return token
    if not simplemma.is_known(word, "en"):
        return token if is_short or not is_shouted else token.capitalize()
    return token.capitalize() if simplemma.lemmatize(word, "en")[0].isupper() else word
