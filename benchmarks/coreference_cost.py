"""What coreference costs in time on real documents, and whether their referents stay accessible."""

import json
from itertools import islice

import typer
from more_itertools import chunked

from benchmarks.measuring import print_table, timed
from drts_allennlp import Parse, Parser
from drts_allennlp.corpora import read_records
from drts_allennlp.meaning.accessibility import inaccessible_referents

CORPUS = "$DRTS_DATA/gmb-1.0.0.zip[train]"


def parsed(parser: Parser, texts: list[str]) -> list[tuple[Parse, str]]:
    """Return each parse with its JSON line, since all timings include serialisation."""
    return [(parse, json.dumps(parse.to_json())) for parse in parser.pipe(texts)]


def row(name: str, texts: list[str]) -> list[object]:
    """Return a table row that compares a model's time with and without coreference.

    The two parsers take turns to go first on a batch, since the first has cold caches.
    """
    parsers = [
        Parser.load(name, overrides=changes) for changes in ({"model.coreference": None}, {})
    ]
    for parser in parsers:
        parser("The first text loads the tables. It is not timed.")
    seconds, faulty = [0.0, 0.0], 0
    for number, batch in enumerate(chunked(texts, 25)):
        for linking in (number % 2, 1 - number % 2):
            parses, taken = timed(parsed, parsers[linking], batch)
            seconds[linking] += taken
            if linking:
                faulty += sum(bool(inaccessible_referents(parse.tree)) for parse, _ in parses)
    return [f"`{name}`", len(texts), f"{seconds[1] / seconds[0] - 1:.0%}", faulty]


def main(model: list[str] = ["gmb-document", "pmb-en"], documents: int = 500) -> None:
    records = (record for record in read_records(CORPUS) if not record.problem)
    texts = [
        " ".join(token for sentence in record.document().sentences for token in sentence)
        for record in islice(records, documents)
    ]
    head = ["Model", "Texts", "More time", "With an inaccessible referent"]
    print_table(head, (row(name, texts) for name in model))


if __name__ == "__main__":
    typer.run(main)
