"""Writes the table of `drts_allennlp.text.wordnet` from the database files of WordNet 3.0."""

import lzma
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import typer

from drts_allennlp.text.wordnet import TABLE

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
SENSE_KEY_TYPES = dict(zip("12345", "nvara", strict=True))
PARENTS = ("@", "@i")  # hypernyms, and what an instance is one of
SIMILAR, PERTAINYM, MEMBER_OF = "&", "\\", "#m"
LOCATIONS, PEOPLE = "15", "18"  # lexicographer files


def rows(path: Path) -> Iterator[list[str]]:
    """The fields of each line, without the licence and the glosses."""
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()


def main(database: Path) -> None:
    """DATABASE holds data.noun, index.sense and the rest, as wordnet-base installs them."""
    data = {(pos, row[0]): row for pos in FILES for row in rows(database / f"data.{FILES[pos]}")}
    numbers = {key: number for number, key in enumerate(data)}
    synsets = []
    for row in data.values():
        start = 5 + 2 * int(row[3], 16)
        end = start + 4 * int(row[start - 1])
        links = [(row[i], (row[i + 2].replace("s", "a"), row[i + 1])) for i in range(start, end, 4)]
        above = (SIMILAR,) if row[2] == "s" else PARENTS
        parents = [str(numbers[key]) for kind, key in links if kind in above]
        frames = sorted({str(int(frame)) for frame in row[end + 2 :: 3]})
        places = [
            data[key][4].lower()
            for kind, key in links
            if (kind == PERTAINYM or (kind, row[1]) == (MEMBER_OF, PEOPLE))
            and data[key][1] == LOCATIONS
        ]
        synsets.append("\t".join([row[1], " ".join(parents), " ".join(frames), *places[:1]]))

    tagged = {
        (key.partition("%")[0], SENSE_KEY_TYPES[key.partition("%")[2][0]], offset): count
        for key, offset, _, count in rows(database / "index.sense")
    }
    lemmas, exceptions = [], defaultdict(list)
    for pos, name in FILES.items():
        for lemma, _, count, *rest in rows(database / f"index.{name}"):
            senses = [
                f"{numbers[pos, offset]}:{tagged.get((lemma, pos, offset), 0)}"
                for offset in rest[-int(count) :]
            ]
            lemmas.append(f"{lemma}.{pos}\t{' '.join(senses)}")
        for form, *bases in rows(database / f"{name}.exc"):
            exceptions[f"{form}.{pos}"] += bases
    forms = [f"{form}\t{' '.join(bases)}" for form, bases in exceptions.items()]
    text = "\n\n".join("\n".join(section) for section in (synsets, lemmas, forms))
    TABLE.write_bytes(lzma.compress(text.encode()))


if __name__ == "__main__":
    typer.run(main)
