"""Parses the dev documents' sentences as one document of growing length."""

from itertools import cycle, islice

import typer

from benchmarks.measuring import DEV_DOCUMENTS, print_table, read_documents, timed
from drts_allennlp import Document, Parser, validate


def main(model: str = "gmb-document", sizes: list[int] = [60, 600]) -> None:
    parser, documents = Parser.load(model), read_documents(DEV_DOCUMENTS)
    rows = [pair for d in documents for pair in zip(d.sentences, d.lemmas, strict=True)]
    parser(documents[0])

    def row(size: int) -> list[object]:
        # The same sentences at every size, so that only the length differs.
        document = Document(*zip(*islice(cycle(rows[: min(sizes)]), size), strict=True))
        parse, seconds = timed(parser, document)
        covered = len({box.sentence for box in parse.tree.boxes()})
        return [size, covered, len(validate(parse.tree)), f"{seconds:.1f}"]

    print_table(["Sentences", "With a box", "Violations", "CPU s"], map(row, sizes))


if __name__ == "__main__":
    typer.run(main)
