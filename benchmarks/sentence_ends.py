"""The F1 of sentence ends on GUM's dev documents, with their paragraphs marked or not."""

import zipfile
from collections.abc import Iterable, Iterator
from itertools import accumulate

import typer

from benchmarks.measuring import print_table
from drts_allennlp import Document, Limits
from drts_allennlp.corpora.sources import with_data_folder
from drts_allennlp.scoring import Counts
from drts_allennlp.text import split


def paragraphs(conllu: str) -> list[list[str]]:
    paragraphs: list[list[str]] = [[]]
    for line in conllu.splitlines():
        if line == "# newpar":
            paragraphs.append([])
        elif line.startswith("# text = "):
            paragraphs[-1].append(line.removeprefix("# text = "))
    return list(filter(None, paragraphs))


def ends(sentences: Iterable[Iterable[str]]) -> set[int]:
    """Return the offset of each sentence's end, counting only non-whitespace characters."""
    return set(accumulate(len("".join("".join(sentence).split())) for sentence in sentences))


def main(corpus: str = "$DRTS_DATA/gum.zip") -> None:
    with zipfile.ZipFile(with_data_folder(corpus)) as archive:
        names = [name for name in archive.namelist() if "/dev/" in name and ".conllu" in name]
        documents = [paragraphs(archive.read(name).decode()) for name in names]

    def rows() -> Iterator[list[str]]:
        for title, between in (("By a blank line", "\n\n"), ("Not marked", " ")):
            total = Counts()
            for document in documents:
                text = between.join(map(" ".join, document))
                ours = ends(split(Document(text=text), Limits(tokens=len(text))).sentences)
                gold = ends(sentence for paragraph in document for sentence in paragraph)
                total += Counts(len(ours & gold), len(ours), len(gold))
            yield [
                title,
                *(f"{100 * rate:.1f}" for rate in (total.precision, total.recall, total.f1)),
            ]

    print_table(["Paragraphs", "Precision", "Recall", "F1"], rows())


if __name__ == "__main__":
    typer.run(main)
