"""Describes words and concepts by features, so that what is learnt of one holds for its like."""

import re
from functools import lru_cache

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
_CACHED = 50_000


def sense_of(concept: str) -> wordnet.Sense | None:
    """Return the sense that a concept such as ``bow.v.03`` names, if WordNet has it."""
    if not (parts := SYNSET.fullmatch(concept)):
        return None
    senses = dict(enumerate(wordnet.senses(parts["lemma"], parts["pos"]), 1))
    return senses.get(int(parts["sense"]))


@lru_cache(_CACHED)
def concept_features(concept: str) -> tuple[str, ...]:
    """Return the features of a concept: its sense's rank and frequency, its class and hypernyms.

    A connector is its own only feature.
    """
    if not (parts := SYNSET.fullmatch(concept)):
        return (concept,)
    pos = parts["pos"]
    if not (sense := sense_of(concept)):
        return (f"unknown {pos}",)
    total = sum(other.frequency for other in wordnet.senses(parts["lemma"], pos))
    synset = wordnet.synset(sense.synset)
    features = [
        f"rank {pos} {min(int(parts['sense']), _LAST_RANK)}",
        f"frequency {sense.frequency.bit_length()}",
        f"rarity {((total + 1) // (sense.frequency + 1)).bit_length()}",
        f"class {synset.lexicographer_file}",
        *(f"frame {frame}" for frame in synset.frames[:_MOST_FRAMES]),
        *(f"synset {number}" for number in wordnet.ancestors(sense.synset)),
    ]
    return tuple(features[:MOST_CONCEPT_FEATURES])


@lru_cache(_CACHED)
def word_features(token: str) -> tuple[str, ...]:
    """Return a token's features: its shape and affixes, and what WordNet says of its lemmas."""
    word = plain_form(token)
    shape = re.sub(r"[0-9]", "0", re.sub(r"[^\W\d_]", lambda m: "aA"[m[0].isupper()], token[:20]))
    features = ["shape " + re.sub(r"([aA])\1+", r"\1\1", shape)[:6], f"prefix {word[:3]}"]
    features += (f"suffix {word[-size:]}" for size in range(1, min(len(word), 4) + 1))
    above: list[int] = []
    for pos in wordnet.PARTS_OF_SPEECH:
        senses = {lemma: wordnet.senses(lemma, pos) for lemma in wordnet.lemmas_of(word, pos)}
        totals = {lemma: sum(sense.frequency for sense in senses[lemma]) for lemma in senses}
        if lemma := max(totals, key=totals.__getitem__, default=None):
            features.append(f"{pos} {lemma == word} {(totals[lemma].bit_length() + 1) // 2}")
            synsets = [wordnet.synset(s.synset) for s in senses[lemma][:_SENSES_OF_A_WORD]]
            features += (f"class {n} {s.lexicographer_file}" for n, s in enumerate(synsets))
            features += ["of a place"] * bool(synsets[0].place)
            if pos == "n":
                above = wordnet.ancestors(senses[lemma][0].synset)[1:][:_ANCESTORS_OF_A_WORD]
            elif pos == "v":
                features += (f"frame {frame}" for frame in synsets[0].frames[:_MOST_FRAMES])
    features += (f"synset {number}" for number in above)
    return tuple(features[:MOST_WORD_FEATURES])
