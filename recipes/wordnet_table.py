"""Writes the table of `drts_allennlp.text.wordnet` from the database files of WordNet 3.0."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import typer

from drts_allennlp.text.wordnet import MOST_ANCESTORS, MOST_FRAMES, NONE, TABLE

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
SENSE_KEY_TYPES = dict(zip("12345", "nvara", strict=True))
PARENTS = ("@", "@i")  # hypernyms, and what an instance is one of
SIMILAR, PERTAINYM, MEMBER_OF, ANTONYM = "&", "\\", "#m", "!"
ENTAILS, CAUSES, DERIVED, ATTRIBUTE = "*", ">", "+", "="
LOCATIONS, PEOPLE = "15", "18"  # lexicographer files


def rows(path: Path) -> Iterator[list[str]]:
    """The fields of each line, without the licence and the glosses."""
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()


def ancestors(synset: int, parents: list[list[int]]) -> list[int]:
    above = [synset]
    for known in above:
        above += [parent for parent in parents[known] if parent not in above]
    return above


def padded(lists: list[list[int]], width: int) -> np.ndarray:
    return np.array([(row + [NONE] * width)[:width] for row in lists], np.int32)


def main(database: Path) -> None:
    """DATABASE holds data.noun, index.sense and the rest, as Debian installs them."""
    data = {(pos, row[0]): row for pos in FILES for row in rows(database / f"data.{FILES[pos]}")}
    numbers = {key: number for number, key in enumerate(data)}
    parents, frames, places, derived = [], [], [], set()
    pairs = {kind: set() for kind in (ANTONYM, ENTAILS, CAUSES, ATTRIBUTE)}
    for number, row in enumerate(data.values()):
        start = 5 + 2 * int(row[3], 16)
        end = start + 4 * int(row[start - 1])
        links = [(row[i], (row[i + 2].replace("s", "a"), row[i + 1])) for i in range(start, end, 4)]
        above = (SIMILAR,) if row[2] == "s" else PARENTS
        parents.append([numbers[key] for kind, key in links if kind in above])
        for (kind, key), words in zip(links, row[start + 3 : end : 4], strict=True):
            pairs.get(kind, set()).add((number, numbers[key]))
            if (kind, row[2], key[0]) == (DERIVED, "n", "v"):
                noun, verb = (
                    of[2 + 2 * int(n, 16)].lower()
                    for of, n in [(row, words[:2]), (data[key], words[2:])]
                )
                derived.add((noun, number, verb, numbers[key]))
        frames.append(sorted({int(frame) for frame in row[end + 2 :: 3]}, key=str))
        places += [
            (number, data[key][4].lower())
            for kind, key in links
            if (kind == PERTAINYM or (kind, row[1]) == (MEMBER_OF, PEOPLE))
            and data[key][1] == LOCATIONS
        ][:1]

    tagged = {
        (key.partition("%")[0], SENSE_KEY_TYPES[key.partition("%")[2][0]], offset): int(count)
        for key, offset, _, count in rows(database / "index.sense")
    }
    lemmas, irregular = {pos: [] for pos in FILES}, {pos: defaultdict(list) for pos in FILES}
    first_senses, synsets, frequencies = [0], [], []
    for pos, name in FILES.items():
        for lemma, _, count, *rest in rows(database / f"index.{name}"):
            lemmas[pos].append(lemma)
            synsets += (numbers[pos, offset] for offset in rest[-int(count) :])
            frequencies += (tagged.get((lemma, pos, offset), 0) for offset in rest[-int(count) :])
            first_senses.append(len(synsets))
        for form, *bases in rows(database / f"{name}.exc"):
            irregular[pos][form] += bases
    names = (lemma for pos in FILES for lemma in lemmas[pos])
    senses = {
        (lemma, synsets[sense]): sense
        for lemma, (first, end) in zip(names, pairwise(first_senses), strict=True)
        for sense in range(first, end)
    }
    verbs = {(senses[link[:2]], senses[link[2:]]) for link in derived}
    words = json.dumps({"lemmas": lemmas, "irregular": irregular, "places": places})
    np.savez_compressed(
        TABLE,
        words=np.frombuffer(words.encode(), np.uint8),
        first_senses=np.array(first_senses, np.int32),
        synsets=np.array(synsets, np.int32),
        frequencies=np.array(frequencies, np.int16),
        classes=np.array([int(row[1]) for row in data.values()], np.int8),
        antonyms=np.array(sorted(pairs[ANTONYM]), np.int32),
        entailments=np.array(sorted(pairs[ENTAILS]), np.int32),
        effects=np.array(sorted(pairs[CAUSES]), np.int32),
        scales=np.array(sorted(pairs[ATTRIBUTE]), np.int32),
        verbs=np.array(sorted(verbs), np.int32),
        frames=padded(frames, MOST_FRAMES).astype(np.int8),
        ancestors=padded([ancestors(n, parents) for n in range(len(parents))], MOST_ANCESTORS),
    )


if __name__ == "__main__":
    typer.run(main)
