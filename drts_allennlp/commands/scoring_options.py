"""What ``drts score`` and ``drts compare`` have in common."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from drts_allennlp.commands.console import say, tracked
from drts_allennlp.commands.signatures import argument, option
from drts_allennlp.corpora import Record, read_records
from drts_allennlp.corpora.lines import STANDARD_INPUT
from drts_allennlp.limits import Limits

if TYPE_CHECKING:
    from drts_allennlp.scoring.scorer import Result, Scorer

Gold = Annotated[str, argument(metavar="GOLD", help="The gold corpus, in any format.")]
Seed = Annotated[int, option(min=0, help="The seed of everything that is drawn at random.")]
Samples = Annotated[int, option(min=1, help="Resamples for intervals and tests.")]
Ids = Annotated[bool, option(help="Pair items by id if both files have ids, or by order.")]
Effort = Annotated[int, option(min=1, help="Multiplies the work that a hard pair may take.")]
Metric = Annotated[
    Literal["clauses", "d-match"],
    option(case_sensitive=False, help="Match clauses, or the arcs of graphs."),
]
Refs = Annotated[
    Literal["needed", "all", "none"],
    option(case_sensitive=False, help="The REF clauses of a clause file that count."),
]
Senses = Annotated[bool, option(help='Whether a sense such as "n.01" must agree.')]
Sorts = Annotated[bool, option(help="Whether only referents of one sort may be paired.")]


def read_files(files: Sequence[str], limits: Limits) -> list[list[Record]]:
    if files.count(STANDARD_INPUT) > 1:
        raise typer.BadParameter("only one file can be standard input")
    return [list(tracked(read_records(file, limits=limits), "Reading")) for file in files]


def score_records(
    scorer: "Scorer",
    predicted: Sequence[Record],
    gold: Sequence[Record],
    ids: bool,
    jobs: int,
    limits: Limits,
) -> list["Result"]:
    """Names each prediction that cannot be read."""
    from drts_allennlp.scoring.pairing import pair_up

    pairs = pair_up(predicted, gold, ids, limits)
    errors = [pair.predicted.error for pair in pairs if pair.predicted.error]
    for error in errors:
        say(error)
    if errors:
        say(f"{len(errors)} of {len(pairs)} prediction(s) are unreadable, and match nothing")
    return list(tracked(scorer(pairs, jobs), "Scoring", len(pairs)))
