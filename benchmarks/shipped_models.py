"""The accuracy of the shipped GMB archives, with gold tokens and lemmas."""

from collections.abc import Iterator
from dataclasses import replace

import typer

from benchmarks import measuring
from drts_allennlp import Parser
from drts_allennlp.archive_paths import shipped_names
from drts_allennlp.scoring import Score
from drts_allennlp.scoring.significance import Resampling

# A sentence's pronouns are then linked as the corpus does it, and its names by their concepts.
CORPUS_LINKS = {
    "model.coreference": None,
    "model.joiner.type": "names",
    "model.stages.0.links_pronouns": True,
}


def free_of_syntax(parser: Parser) -> None:
    """Turn off a parser's syntactic decoding constraints. Its encoder still reads the syntax."""
    model = parser.predictor._model
    decode = model.decode
    model.decode = lambda encoding: decode(
        replace(encoding, passages=[replace(passage, syntax=()) for passage in encoding.passages])
    )


def rows(name: str, precision: str, links: bool, agreement: bool) -> Iterator[list[object]]:
    parser = Parser.load(name, precision=precision, overrides={} if links else CORPUS_LINKS)
    if not agreement:
        free_of_syntax(parser)
    sentences = [measuring.DEV_SENTENCES, measuring.HELD_OUT_SENTENCES]
    for corpus in sentences if "sentence" in name else [measuring.DEV_DOCUMENTS]:
        scores = measuring.scores(parser, measuring.read_documents(corpus))
        total = sum(scores, Score())
        low, high = Resampling().interval([score.exact for score in scores])
        yield [
            f"`{name}`",
            f"`{corpus.rpartition('/')[2]}`",
            f"{100 * total.exact.f1:.2f}",
            f"{100 * low:.1f} to {100 * high:.1f}",
            f"{100 * total.partial.f1:.2f}",
        ]


def main(
    model: list[str] = [name for name in shipped_names() if name.startswith("gmb")],
    precision: str = "float32",
    coreference: bool = True,
    agreement: bool = True,
) -> None:
    head = ["Model", "Data", "Exact F1", "95% interval", "Partial F1"]
    measuring.print_table(
        head, (row for name in model for row in rows(name, precision, coreference, agreement))
    )


if __name__ == "__main__":
    typer.run(main)
