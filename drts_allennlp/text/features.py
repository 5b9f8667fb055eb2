"""Describes words and concepts by features, so that what is learnt of one holds for its like."""

import re
from functools import lru_cache
from string import digits

from drts_allennlp.meaning.sbn.reading import SYNSET
from drts_allennlp.text import wordnet
from drts_allennlp.text.senses import plain_form

# Archives hold features by these names, so neither function may change what it gives.
MOST_CONCEPT_FEATURES = 20
MOST_WORD_FEATURES = 32
_LAST_RANK = 8  # Senses from here on share one feature.
_MOST_FRAMES = 5
_SENSES_OF_A_WORD = 2  # the first few, whose classes describe it
_ANCESTORS_OF_A_WORD = 9
_SHAPE_SOURCE, _SHAPE_LENGTH = 20, 6  # characters
_LETTER_RUN = re.compile(r"([aA])\1+")
_CACHED = 20_000


def concept_features(concept: str) -> tuple[str, ...]:
    """Return the features of a concept such as ``bow.v.03``. A connector is its own feature."""
    if not (parts := SYNSET.fullmatch(concept)):
        return (concept,)
    by_number = dict(enumerate(sense_features(parts["lemma"], parts["pos"]), 1))
    return by_number.get(int(parts["sense"]), (f"unknown {parts['pos']}",))


def sense_features(lemma: str, pos: str) -> list[tuple[str, ...]]:
    """Return the features of each sense of a lemma: its rank, frequency, class and hypernyms.

    A lemma that WordNet lacks has one sense, with the feature of being unknown.
    """
    senses = wordnet.senses(lemma, pos)
    total = sum(frequency for _, frequency in senses)
    return [
        (
            f"rank {pos} {min(rank, _LAST_RANK)}",
            f"frequency {frequency.bit_length()}",
            f"rarity {((total + 1) // (frequency + 1)).bit_length()}",
            *_synset_features(number),
        )[:MOST_CONCEPT_FEATURES]
        for rank, (number, frequency) in enumerate(senses, 1)
    ] or [(f"unknown {pos}",)]


def _synset_features(number: int) -> tuple[str, ...]:
    synset = wordnet.synset(number)
    frames = [f"frame {frame}" for frame in synset.frames[:_MOST_FRAMES]]
    return f"class {synset.lexicographer_file}", *frames, *_ancestry(number)


@lru_cache(_CACHED)
def _ancestry(number: int) -> tuple[str, ...]:
    """The features of a synset and of all above it. Most have one parent, whose own are known."""
    parents = wordnet.synset(number).parents
    if len(parents) == 1 and number not in wordnet.synset(parents[0]).parents:
        return f"synset {number}", *_ancestry(parents[0])
    return tuple(f"synset {above}" for above in wordnet.ancestors(number))


@lru_cache(_CACHED)
def word_features(token: str) -> tuple[str, ...]:
    """Return a token's features: its shape and affixes, and what WordNet says of its lemmas."""
    word = plain_form(token)
    features = [f"shape {_shape(token)}", f"prefix {word[:3]}"]
    features += (f"suffix {word[-size:]}" for size in range(1, min(len(word), 4) + 1))
    above: tuple[str, ...] = ()
    for pos in wordnet.PARTS_OF_SPEECH:
        if lemmas := wordnet.lemmas_of(word, pos):
            senses = {lemma: wordnet.senses(lemma, pos) for lemma in lemmas}
            totals = {lemma: sum(count for _, count in senses[lemma]) for lemma in lemmas}
            lemma = max(lemmas, key=totals.__getitem__)
            features.append(f"{pos} {lemma == word} {(totals[lemma].bit_length() + 1) // 2}")
            synsets = [wordnet.synset(s.synset) for s in senses[lemma][:_SENSES_OF_A_WORD]]
            features += (f"class {n} {s.lexicographer_file}" for n, s in enumerate(synsets))
            features += ["of a place"] * bool(synsets[0].place)
            if pos == "n":
                above = _ancestry(senses[lemma][0].synset)[1:][:_ANCESTORS_OF_A_WORD]
            elif pos == "v":
                features += (f"frame {frame}" for frame in synsets[0].frames[:_MOST_FRAMES])
    return (*features, *above)[:MOST_WORD_FEATURES]


def _shape(token: str) -> str:
    """Letters are ``a`` or ``A``, with at most two in a row, and digits are ``0``."""
    start = token[:_SHAPE_SOURCE]
    kinds = ["aA"[c.isupper()] if c.isalpha() else "0" if c in digits else c for c in start]
    return _LETTER_RUN.sub(r"\1\1", "".join(kinds))[:_SHAPE_LENGTH]
