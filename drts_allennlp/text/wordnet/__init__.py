"""The part of WordNet 3.0 that the models and the prover need. Its notice is in ``LICENSE``.

Lemmas are in lower case, with ``_`` between their words. A part of speech is ``n``, ``v``, ``a`` or
``r``. Senses and synsets are identified by integer indices. ``recipes/wordnet_table.py`` writes the
table.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from drts_allennlp.english import word_classes

TABLE = Path(__file__).with_name("wordnet-3.0.npz")
PARTS_OF_SPEECH = "nvar"
MOST_FRAMES, MOST_ANCESTORS = 5, 16
NONE = -1  # pads a row of frames or of ancestors
# The regular inflections of each part of speech: an ending, and what the lemma has in its place.
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_INFLECTIONS = {pos: [rule.split(":") for rule in text.split()] for pos, text in _ENDINGS.items()}
_NO_PAIRS = np.empty((0, 2), dtype=np.int32)


class Table(NamedTuple):
    """WordNet as dictionaries and arrays.

    Attributes:
        lemmas: For each part of speech, the index of each lemma. One numbering runs through all
            parts of speech.
        irregular: For each part of speech, the lemmas of each irregular form.
        places: The place that a synset pertains to or is a member of: ``hawaii`` for "Hawaiian".
        first_senses: (lemmas + 1,): the index of each lemma's first sense. A lemma's senses are
            consecutive.
        synsets: (senses,): the synset of each sense.
        frequencies: (senses,): the frequency of each sense in SemCor.
        classes: (synsets,): the lexicographer file of each synset, such as 5 for animals.
        frames: (synsets, `MOST_FRAMES`): a verb's first sentence frames.
        ancestors: (synsets, `MOST_ANCESTORS`): the synset itself, and then its hypernyms, nearest
            first. The ancestor of an adjective is the head of its cluster.
        antonyms: (pairs, 2): the synsets that are opposites, in both orders.
        entailments: (pairs, 2): a verb synset and a synset that it entails: "snore" and "sleep".
        effects: (pairs, 2): a verb synset and a synset that it causes: "kill" and "die".
        scales: (pairs, 2): an adjective synset and the synset of the attribute that it measures, in
            both orders.
        verbs: (pairs, 2): a noun sense and a verb sense with the same stem.
    """

    lemmas: dict[str, dict[str, int]]
    irregular: dict[str, dict[str, list[str]]]
    places: dict[int, str]
    first_senses: np.ndarray
    synsets: np.ndarray
    frequencies: np.ndarray
    classes: np.ndarray
    frames: np.ndarray
    ancestors: np.ndarray
    antonyms: np.ndarray
    entailments: np.ndarray = _NO_PAIRS
    effects: np.ndarray = _NO_PAIRS
    scales: np.ndarray = _NO_PAIRS
    verbs: np.ndarray = _NO_PAIRS


@cache
def table() -> Table:
    """Return the table, which is loaded once."""
    with np.load(TABLE) as file:
        arrays = dict(file)
    words = json.loads(arrays.pop("words").tobytes())
    lemmas, start = {}, 0
    for pos, names in words["lemmas"].items():
        lemmas[pos] = dict(zip(names, range(start, start + len(names)), strict=True))
        start += len(names)
    return Table(lemmas, words["irregular"], dict(words["places"]), **arrays)


def senses(lemma: str, pos: str) -> range:
    """Return a lemma's sense indices in order, or an empty range if it has none for ``pos``.

    Examples:
        >>> len(senses("poodle", "n")), len(senses("poodle", "v"))
        (1, 0)
    """
    number = table().lemmas.get(pos, {}).get(lemma)
    first = table().first_senses.item
    return range(0) if number is None else range(first(number), first(number + 1))


def frequency(lemma: str, pos: str) -> int:
    """Return the frequency in SemCor of a lemma with this part of speech."""
    numbers = senses(lemma, pos)
    return sum(table().frequencies[numbers.start : numbers.stop].tolist())


def first_classes(lemma: str, pos: str, count: int) -> set[int]:
    """Return the lexicographer files of a lemma's first ``count`` senses."""
    return {table().classes.item(table().synsets[sense]) for sense in senses(lemma, pos)[:count]}


def class_of(synset: str) -> int | None:
    """Return the broad semantic class of a synset such as ``dog.n.01``, or `None` if it is unknown.

    The class is the number of one of WordNet's lexicographer files, as in `word_classes`.
    """
    lemma, pos, number = synset.rsplit(".", 2)
    sense = senses(lemma, pos)[int(number) - 1 : int(number)]
    return table().classes.item(table().synsets[sense[0]]) if sense else None


def is_person(lemma: str) -> bool:
    """Return whether a noun's first sense is a kind of person."""
    return word_classes.PERSON in first_classes(lemma, "n", 1)


@cache
def links(pairs: str) -> dict[int, list[int]]:
    """Return a WordNet relation as a mapping from each synset or sense to its related indices.

    ``pairs`` names an array of pairs in the `Table`, such as ``antonyms``.
    """
    related: dict[int, list[int]] = {}
    for first, second in getattr(table(), pairs).tolist():
        related.setdefault(first, []).append(second)
    return related


@cache
def alternates(verb: str) -> bool:
    """Return whether a verb has the causative alternation: one of its senses causes another.

    For example, "they sank the boat" causes "the boat sank".
    """
    verb_synsets = set(table().synsets[list(senses(verb, "v"))].tolist())
    return any(
        not verb_synsets.isdisjoint(links("effects").get(synset, ())) for synset in verb_synsets
    )


def are_antonyms(one: int, other: int) -> bool:
    """Return whether two synsets are opposites."""
    return other in links("antonyms").get(one, ())


def lemmas_of(form: str, pos: str) -> list[str]:
    """Return the possible lemmas of a lower-case word form, with the form itself first if valid.

    Examples:
        >>> lemmas_of("saw", "v")
        ['saw', 'see']
    """
    known, irregular = table().lemmas[pos], table().irregular[pos].get(form, ())
    regular = [form[: -len(end)] + stem for end, stem in _INFLECTIONS[pos] if form.endswith(end)]
    return [lemma for lemma in dict.fromkeys([form, *irregular, *regular]) if lemma in known]
