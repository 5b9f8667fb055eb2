"""The part of WordNet 3.0 that the PMB models need. WordNet's notice is in ``LICENSE`` here.

The table has three sections, with a blank line between them: a line for each synset, one for each
lemma and part of speech, and one for each irregular form. ``scripts/wordnet_table.py`` writes it.
"""

import lzma
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

TABLE = Path(__file__).with_name("wordnet-3.0.txt.xz")
PARTS_OF_SPEECH = "nvar"
_CACHED = 20_000  # answers of each function
# The regular inflections of each part of speech: an ending, and what the lemma has in its place.
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_INFLECTIONS = {pos: [rule.split(":") for rule in text.split()] for pos, text in _ENDINGS.items()}


class Synset(NamedTuple):
    """What the table says of a set of synonyms.

    Attributes:
        lexicographer_file: The number of its broad class, such as 5 for animals.
        parents: The numbers of its hypernyms, or of the head of an adjective's cluster.
        frames: The numbers of a verb's sentence frames.
        place: The place that it pertains to or is a member of: ``hawaii`` for "Hawaiian".
    """

    lexicographer_file: int
    parents: tuple[int, ...]
    frames: tuple[int, ...]
    place: str | None


class Sense(NamedTuple):
    """One meaning of a lemma: its synset's number, and how often SemCor's text has it."""

    synset: int
    frequency: int


class _Table(NamedTuple):
    synsets: list[str]
    lemmas: dict[str, str]
    irregular: dict[str, str]
    parts_of_speech: dict[str, str]


@cache
def _table() -> _Table:
    """Lines stay strings until they are asked for, which keeps loading quick."""
    sections = lzma.decompress(TABLE.read_bytes()).decode().split("\n\n")
    synsets, *rest = (section.split("\n") for section in sections)
    lemmas, irregular = (dict(line.split("\t") for line in lines) for lines in rest)
    parts: dict[str, str] = {}
    for name in lemmas:
        parts[name[:-2]] = parts.get(name[:-2], "") + name[-1]
    return _Table(synsets, lemmas, irregular, parts)


@lru_cache(_CACHED)
def senses(lemma: str, pos: str) -> list[Sense]:
    """Return the senses of a lemma as this part of speech (``n``, ``v``, ``a``, ``r``), in order.

    A lemma is in lower case, with ``_`` between its words. One that WordNet lacks has no sense.

    Examples:
        >>> len(senses("poodle", "n")), senses("poodle", "v")
        (1, [])
    """
    numbers = map(int, _table().lemmas.get(f"{lemma}.{pos}", "").replace(":", " ").split())
    return list(map(Sense, numbers, numbers))  # Each takes two.


def all_lemmas() -> Iterable[str]:
    """Return every lemma once."""
    return _table().parts_of_speech.keys()


def parts_of_speech(lemma: str) -> str:
    """Return the letters of a lemma's parts of speech: none if WordNet lacks it."""
    return _table().parts_of_speech.get(lemma, "")


@lru_cache(_CACHED)
def lemmas_of(form: str, pos: str) -> tuple[str, ...]:
    """Return the lemmas that a word in lower case may be a form of, the word itself first.

    Examples:
        >>> lemmas_of("saw", "v")
        ('saw', 'see')
    """
    irregular = _table().irregular.get(f"{form}.{pos}", "").split()
    regular = [form[: -len(end)] + stem for end, stem in _INFLECTIONS[pos] if form.endswith(end)]
    known = _table().parts_of_speech
    guesses = dict.fromkeys([form, *irregular, *regular])
    return tuple([lemma for lemma in guesses if pos in known.get(lemma, "")])


@lru_cache(_CACHED)
def synset(number: int) -> Synset:
    """Return the synset with this number."""
    lexicographer_file, parents, frames, *place = _table().synsets[number].split("\t")
    return Synset(
        int(lexicographer_file),
        tuple(map(int, parents.split())),
        tuple(map(int, frames.split())),
        place[0] if place else None,
    )


def ancestors(number: int) -> list[int]:
    """Return a synset's number and then those of all synsets above it, the nearest first."""
    above = [number]
    for known in above:
        above += [parent for parent in synset(known).parents if parent not in above]
    return above
