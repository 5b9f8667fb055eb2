"""Finds the candidate concepts for a sentence's tokens: the WordNet senses of words and phrases."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

from drts_allennlp.english.verbs import PARTICLES
from drts_allennlp.text import wordnet
from drts_allennlp.text.wordnet import PARTS_OF_SPEECH

_LONGEST_PHRASE = 5  # tokens
_PARTICLE_REACH = 5  # the most tokens from a verb to its particle
_SEPARATORS = re.compile(r"[-_'’.]")
_UNKNOWN_WORD = re.compile(r"[^\W_][\w.'-]{0,39}")
_CACHED_WORDS = 20_000


class Entry(NamedTuple):
    """A candidate lemma and part of speech for a token, with the sense not yet chosen.

    Attributes:
        lemma: The lemma, in WordNet's spelling.
        pos: ``n``, ``v``, ``a`` or ``r``.
        rule: The rule that produced the entry, such as ``inflected``, ``phrase`` or ``unknown``.
        length: The number of tokens that the entry spans, starting at the token itself.
    """

    lemma: str
    pos: str
    rule: str
    length: int = 1

    def concept(self, sense: int) -> str:
        """Return the SBN name, such as ``give.v.01``, of a sense number (counted from 1)."""
        return f"{self.lemma}.{self.pos}.{sense:02}"

    def concepts(self) -> list[str]:
        """Return the SBN names of all senses. A word missing from WordNet has only sense 1."""
        count = len(wordnet.senses(self.lemma, self.pos)) or 1
        return list(map(self.concept, range(1, count + 1)))


def entries(tokens: Sequence[str], lemmas: Sequence[str]) -> list[tuple[Entry, ...]]:
    """Return, for each token of a sentence, the word and phrase entries that start at the token.

    ``lemmas`` come from a lemmatizer, and are used only for words missing from WordNet.

    Examples:
        >>> starting = entries(["He", "gave", "it", "up"], ["he", "give", "it", "up"])[1]
        >>> [(entry.lemma, entry.rule) for entry in starting if entry.pos == "v"]
        [('give', 'inflected'), ('give_up', 'particle')]
    """
    words = list(map(plain_form, tokens))
    rows = []
    stems = list(map(_stems, words))
    for start, (word, lemma) in enumerate(zip(words, lemmas, strict=True)):
        of_word = word_entries(word, lemma)
        phrases = list(_phrase_entries(words, stems, start))
        rows.append(_distinct([*of_word, *phrases]) if phrases else of_word)
    return rows


def _distinct(entries: Sequence[Entry]) -> tuple[Entry, ...]:
    """Remove duplicates, keeping the first entry for each lemma and part of speech."""
    by_name: dict[tuple[str, str], Entry] = {}
    for entry in entries:
        by_name.setdefault(entry[:2], entry)
    return tuple(by_name.values())


@lru_cache(_CACHED_WORDS)
def plain_form(token: str) -> str:
    """Return a token as WordNet would spell it: in lower case, and without accents."""
    if token.isascii():
        return token.lower()
    letters = unicodedata.normalize("NFKD", token.lower().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(_CACHED_WORDS)
def lemmas_by_pos(word: str) -> dict[str, tuple[str, ...]]:
    """Map each possible part of speech of a word, given in `plain_form`, to its WordNet lemmas."""
    lemmas = {pos: tuple(wordnet.lemmas_of(word, pos)) for pos in PARTS_OF_SPEECH}
    return {pos: lemmas[pos] for pos in lemmas if lemmas[pos]}


@lru_cache(_CACHED_WORDS)
def base_form(token: str, lemma: str, pos: str) -> str | None:
    """Return a token's WordNet lemma for the part of speech ``pos``, or `None` if it has none.

    ``lemma`` is a lemmatizer's guess. It is used if WordNet allows it and it is either a noun or
    different from the token. Otherwise the most frequent candidate lemma is used.

    Examples:
        >>> base_form("left", "left", "v"), base_form("building", "build", "n")
        ('leave', 'building')
    """
    word = plain_form(token)
    lemmas = lemmas_by_pos(word).get(pos, ())
    if lemma in lemmas and (lemma != word or pos == "n"):
        return lemma
    return max(lemmas, key=lambda base: wordnet.frequency(base, pos), default=None)


@lru_cache(_CACHED_WORDS)
def word_entries(word: str, lemma: str) -> tuple[Entry, ...]:
    """Return a word's possible lemmas, each with its part of speech. Multiword lemmas are omitted.

    ``word`` is in lower case and without accents. ``lemma`` is a lemmatizer's guess, which is used
    if WordNet lacks the word as a noun or as a verb.
    """
    candidates = [
        Entry(base, pos, "word" if base == word else "inflected")
        for pos, bases in lemmas_by_pos(word).items()
        for base in bases
    ]
    if not candidates or _SEPARATORS.search(word):
        candidates += (
            Entry(*name, "respelt") for stem in _stems(word) for name in _lemmas_spelt_as(stem)
        )
    if "-" in word:
        for part, rule in ((word.partition("-")[0], "first"), (word.rpartition("-")[2], "last")):
            candidates += (
                Entry(base, pos, f"{rule} part")
                for pos in PARTS_OF_SPEECH
                for base in wordnet.lemmas_of(part, pos)
            )
    covered_pos = {entry.pos for entry in candidates if not entry.rule.endswith("part")}
    rule = "other use" if covered_pos else "unknown"
    for pos, base in (("n", plain_form(lemma)), ("v", plain_form(lemma)), ("a", word)):
        if pos not in covered_pos and _UNKNOWN_WORD.fullmatch(base):
            candidates.append(Entry(base, pos, rule))
    return _distinct(candidates)


def _phrase_entries(
    words: Sequence[str], stems: Sequence[Sequence[str]], start: int
) -> Iterator[Entry]:
    """Yield the entries for multiword WordNet lemmas that begin at the token ``start``.

    A phrase may inflect its first word, as in "gave up", or its last word, as in "hot dogs".
    """
    first, (spellings, beginnings) = stems[start], _spellings()
    heads = first if first[0] else ()
    for end in range(start + 1, min(len(words), start + _LONGEST_PHRASE)):
        last, length = stems[end], end + 1 - start
        if not heads:
            break
        if not last[0]:  # a hyphen
            continue
        keys = [head + last[0] for head in heads]
        for key in keys + [heads[0] + stem for stem in last[1:]]:
            for lemma, pos in _lemmas_spelt_as(key) if key in spellings else ():
                rule = f"phrase {min(length, 3)}" if _SEPARATORS.search(lemma) else "compound"
                yield Entry(lemma, pos, rule, length)
        heads = () if beginnings.isdisjoint(keys) else keys
    for particle in words[start + 2 : start + 1 + _PARTICLE_REACH]:
        for stem in first if particle in PARTICLES else ():
            if wordnet.senses(lemma := f"{stem}_{particle}", "v"):
                yield Entry(lemma, "v", "particle")


@lru_cache(_CACHED_WORDS)
def _stems(word: str) -> tuple[str, ...]:
    """Return a word followed by its noun and verb lemmas, all with separators removed."""
    bases = [word, *lemmas_by_pos(word).get("n", ()), *lemmas_by_pos(word).get("v", ())]
    bases += [word.removesuffix("s")] if len(bases) == 1 and "'" not in word else []
    return tuple(dict.fromkeys(_SEPARATORS.sub("", base) for base in bases))


def _lemmas_spelt_as(letters: str) -> list[tuple[str, str]]:
    """Return each WordNet (lemma, part of speech) spelt as ``letters``, ignoring separators."""
    lemmas = _spellings()[0].get(letters, "").split()
    lemma_tables = wordnet.table().lemmas
    return [(lemma, pos) for lemma in lemmas for pos in lemma_tables if lemma in lemma_tables[pos]]


@cache
def _spellings() -> tuple[dict[str, str], frozenset[str]]:
    """Return an index of WordNet's lemmas without separators, and the prefixes of phrases.

    The index maps "hotdog" to its lemmas, joined by spaces: ``"hotdog hot_dog"``. A prefix is the
    leading words of a multiword lemma, also without separators, such as "hot".
    """
    lemmas = dict.fromkeys(chain(*wordnet.table().lemmas.values()))
    spellings = {lemma: lemma for lemma in lemmas if not _SEPARATORS.search(lemma)}
    beginnings: set[str] = set()
    for lemma in filter(_SEPARATORS.search, lemmas):
        *first_words, letters = accumulate(_SEPARATORS.split(lemma))
        spellings[letters] = f"{spellings.get(letters, '')} {lemma}"
        beginnings.update(first_words)
    return spellings, frozenset(beginnings)
