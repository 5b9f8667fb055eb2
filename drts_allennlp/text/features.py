"""Features of words and concepts, which let a model generalize to similar words and concepts.

Model archives store features by name, so the names and their meanings must never change.
"""

import re
from functools import cache, lru_cache
from string import digits
from typing import NamedTuple

import numpy as np

from drts_allennlp.meaning.sbn.reading import SYNSET
from drts_allennlp.text import wordnet
from drts_allennlp.text.senses import lemmas_by_pos, plain_form
from drts_allennlp.text.wordnet import MOST_FRAMES, NONE, PARTS_OF_SPEECH

MOST_WORD_FEATURES = 32
_RECENT_WORDS = 4_000  # The parser, its syntax network and its ranker each ask for a batch's words.
_LAST_RANK = 8  # Senses from here on share one feature.
_SENSES_OF_A_WORD = 2  # the number of leading senses whose classes are features of a word
_ANCESTORS_OF_A_WORD = 9
_LONGEST_SUFFIX, _PREFIX = 4, 3
_SHAPE_SOURCE, _SHAPE_LENGTH = 20, 6  # characters
_LETTER_RUN = re.compile(r"([aA])\1+")


class SenseFeatures(NamedTuple):
    """The features of all WordNet senses: rank, frequency, class, hypernyms and verb frames.

    Attributes:
        names: The name of each feature. The first is empty, and stands for no feature.
        rows: (senses + 4, features): indices into ``names``. The last four rows are for words
            missing from WordNet, one row per part of speech.
    """

    names: list[str]
    rows: np.ndarray


@cache
def sense_features() -> SenseFeatures:
    """Return the features of all senses, which are computed once."""
    table, names = wordnet.table(), [""]

    def numbered(kind: str, values: np.ndarray) -> np.ndarray:
        first = len(names)
        names.extend(f"{kind} {value}" for value in range(values.max() + 1))
        return np.where(values == NONE, 0, first + values.astype(np.int32))

    counts, frequencies = np.diff(table.first_senses), table.frequencies.astype(np.int32)
    ranks = np.arange(len(frequencies)) - table.first_senses[:-1].repeat(counts) + 1
    parts = np.repeat(list(table.lemmas), list(map(len, table.lemmas.values()))).repeat(counts)
    totals = np.add.reduceat(frequencies, table.first_senses[:-1]).repeat(counts)
    columns = [
        sum(
            numbered(f"rank {pos}", np.where(parts == pos, ranks.clip(max=_LAST_RANK), NONE))
            for pos in PARTS_OF_SPEECH
        ),
        numbered("frequency", _bit_lengths(frequencies)),
        numbered("rarity", _bit_lengths((totals + 1) // (frequencies + 1))),
        numbered("class", table.classes)[table.synsets],
    ]
    above, frames = numbered("synset", table.ancestors), numbered("frame", table.frames[:, ::-1])
    # A verb's frames take the places of its farthest hypernyms.
    above[:, -MOST_FRAMES:] = np.where(frames > 0, frames, above[:, -MOST_FRAMES:])
    rows = np.column_stack([*columns, above[table.synsets]])
    unknown = np.zeros((len(PARTS_OF_SPEECH), rows.shape[1]), rows.dtype)
    unknown[:, 0] = len(names) + np.arange(len(unknown))
    names += (f"unknown {pos}" for pos in PARTS_OF_SPEECH)
    return SenseFeatures(names, np.concatenate([rows, unknown]))


def sense_rows(lemma: str, pos: str) -> range:
    """Return the row indices in `SenseFeatures` of a lemma's senses.

    A lemma missing from WordNet gets the single unknown-word row for its part of speech.
    """
    if senses := wordnet.senses(lemma, pos):
        return senses
    row = len(wordnet.table().synsets) + PARTS_OF_SPEECH.index(pos)
    return range(row, row + 1)


def concept_features(concept: str) -> list[str]:
    """Return the feature names of a concept such as ``bow.v.03``.

    An SBN node that is not a synset, such as ``NEGATION``, has its own name as its only feature.
    """
    if not (parts := SYNSET.fullmatch(concept)):
        return [concept]
    senses, rank = wordnet.senses(parts["lemma"], parts["pos"]), int(parts["sense"])
    if not 0 < rank <= len(senses):
        return [f"unknown {parts['pos']}"]
    names, rows = sense_features()
    return [names[number] for number in rows[senses[rank - 1]].tolist() if number]


@lru_cache(_RECENT_WORDS)
def word_features(token: str) -> tuple[str, ...]:
    """Return a token's features: its shape, its affixes and its lemmas' WordNet properties."""
    table, word = wordnet.table(), plain_form(token)
    features = [f"shape {_shape(token)}", f"prefix {word[:_PREFIX]}"]
    features += [f"suffix {word[-size:]}" for size in range(1, min(len(word), _LONGEST_SUFFIX) + 1)]
    above = []
    for pos, lemmas in lemmas_by_pos(word).items():
        totals = {lemma: wordnet.frequency(lemma, pos) for lemma in lemmas}
        lemma = max(lemmas, key=totals.__getitem__)
        features.append(f"{pos} {lemma == word} {(totals[lemma].bit_length() + 1) // 2}")
        senses = wordnet.senses(lemma, pos)[:_SENSES_OF_A_WORD]
        synsets = [table.synsets.item(sense) for sense in senses]
        features += [f"class {n} {table.classes.item(synset)}" for n, synset in enumerate(synsets)]
        features += ["of a place"] * (synsets[0] in table.places)
        features += [f"frame {n}" for n in table.frames[synsets[0]].tolist() if n != NONE]
        if pos == "n":
            above = table.ancestors[synsets[0], 1 : 1 + _ANCESTORS_OF_A_WORD].tolist()
    features += [f"synset {number}" for number in above if number != NONE]
    return tuple(features[:MOST_WORD_FEATURES])


def _bit_lengths(numbers: np.ndarray) -> np.ndarray:
    return np.frexp(numbers)[1]


def _shape(token: str) -> str:
    """Return a token's word shape: letters become ``a`` or ``A``, and digits become ``0``.

    A run of the same letter symbol is shortened to two.
    """
    start = token[:_SHAPE_SOURCE]
    kinds = ["aA"[c.isupper()] if c.isalpha() else "0" if c in digits else c for c in start]
    return _LETTER_RUN.sub(r"\1\1", "".join(kinds))[:_SHAPE_LENGTH]
