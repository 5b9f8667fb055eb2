"""Detects text that is not in English.

``py3langid`` identifies the language. It takes a second to load and is misled by names and
addresses, so it is called only for running text with several non-English words.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from drts_allennlp.english.function_words import CLOSED
from drts_allennlp.english.nouns import NAME_PARTICLES
from drts_allennlp.text.senses import lemmas_by_pos

_WORD = re.compile(r"[^\W\d_](?:[^\s\d_@/.:=]*)")  # no address, number or code
_ENGLISH_SHARE = 0.8  # A sentence with at least this share of known words counts as English.
_SURELY_ENGLISH = 3  # the minimum number of words for a sentence to be certainly English
_COMMON_SHARE = 0.4  # A line with at most this share of lower-case words is a name or an address.
_MARGIN = 15.0  # how much greater another language's log-probability must be than that of English
_NO_LANGUAGE = ("zxx", "pcm")  # codes, and Nigerian Pidgin, which informal English is taken for
_LONGEST = 2000  # characters that are looked at
_CACHED = 4096


@lru_cache(_CACHED)
def foreign_language(tokens: tuple[str, ...]) -> str | None:
    """Return the English name of a sentence's language, or `None` if it may be English.

    Examples:
        >>> texts = ["Der Zug ist heute nicht angekommen", "Jan van der Meer visited São Paulo"]
        >>> [foreign_language(tuple(text.split())) for text in texts]
        ['German', None]
    """
    words = _words(tokens)
    common = _without_names(words)
    if max(_english_share(words), _english_share(common)) >= _ENGLISH_SHARE:
        return None
    has_no_spaces = len(words) < _SURELY_ENGLISH and not any(map(str.isascii, "".join(words)))
    is_running = sum(not _is_english(word) for word in common) > 1
    if not has_no_spaces and (not is_running or len(common) <= _COMMON_SHARE * len(words)):
        return None
    import py3langid
    from babel import Locale

    scores = dict(py3langid.rank(" ".join(words)[:_LONGEST].lower()))
    best = max(scores, key=scores.__getitem__)
    if best in _NO_LANGUAGE or scores[best] - scores["en"] < _MARGIN:
        return None
    return Locale("en").languages.get(best, best)


def document_language(sentences: Sequence[tuple[str, ...]]) -> str | None:
    """Return the name of a foreign document's language, or `None` if any sentence is English."""
    for words in map(_words, sentences):
        if len(words) >= _SURELY_ENGLISH and _english_share(words) >= _ENGLISH_SHARE:
            return None
    languages = list(map(foreign_language, sentences))
    whole = foreign_language(tuple(token for tokens in sentences for token in tokens))
    if all(languages):
        return whole or languages[0]
    others = (
        _words(tokens) for tokens, foreign in zip(sentences, languages, strict=True) if not foreign
    )
    return None if any(_english_share(words) == 1 and len(words) > 1 for words in others) else whole


def _words(tokens: Sequence[str]) -> list[str]:
    """Return the tokens that are words, leaving out numbers, addresses and codes.

    If most words contain ASCII letters, words in other scripts are dropped as quoted material.
    """
    words = [token for token in tokens if _WORD.fullmatch(token)]
    latin = [word for word in words if any(map(str.isascii, word))]
    return latin if 2 * len(latin) > len(words) else words


def _without_names(words: Sequence[str]) -> list[str]:
    """Return the words that are not part of a name, since names do not indicate the language.

    Acronyms and name particles, such as the "de" of "Rio de Janeiro", are removed too.
    """
    is_shouted = all(map(str.isupper, words))
    capitals = [False, *(word[0].isupper() and not is_shouted for word in words), False]
    return [
        word
        for place, word in enumerate(words, 1)
        if not capitals[place]
        and not (
            word in NAME_PARTICLES
            and capitals[place + 1]
            and any(capitals[max(place - 2, 2) : place])
        )
    ]


def _english_share(words: Sequence[str]) -> float:
    return sum(map(_is_english, words)) / len(words) if words else 1.0


@lru_cache(20_000)
def _is_english(word: str) -> bool:
    """Return whether each hyphen-separated part of a word is a function word or is in WordNet.

    WordNet's two-letter entries are ignored, since it lists "de", "la" and many others as
    abbreviations.
    """
    parts = word.lower().replace("’", "'").split("-")
    return all(
        part in CLOSED or part in ("n't", "go") or (len(part) > 2 and bool(lemmas_by_pos(part)))
        for part in parts
    )
