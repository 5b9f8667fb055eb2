"""Options and functions shared by ``drts score`` and ``drts compare``."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from drts_allennlp.commands.console import say, tracked
from drts_allennlp.commands.signatures import argument, option
from drts_allennlp.corpora import GOLD_FIRST, Record, read_records
from drts_allennlp.corpora.lines import STANDARD_INPUT
from drts_allennlp.errors import DrtsError
from drts_allennlp.limits import Limits

if TYPE_CHECKING:
    from drts_allennlp.scoring.conventions import Conventions
    from drts_allennlp.scoring.scorer import Result, Scorer

Gold = Annotated[str, argument(metavar="GOLD", help="The gold corpus, in any format.")]
Seed = Annotated[int, option(min=0, help="The random seed.")]
Samples = Annotated[
    int, option(min=1, help="The number of resamples for intervals and significance tests.")
]
Ids = Annotated[bool, option(help="Pair items by id if both files have ids, or by order.")]
Effort = Annotated[int, option(min=1, help="Multiplies the solver's work limit for a hard pair.")]
METRIC_HELP = (
    "Match clauses, the arcs of graphs, or the triples of SBN. "
    "`auto` is smatch if the gold is SBN, and else clauses."
)
Metric = Annotated[
    Literal["auto", "clauses", "d-match", "smatch"], option(case_sensitive=False, help=METRIC_HELP)
]
Refs = Annotated[
    Literal["needed", "all", "none"],
    option(case_sensitive=False, help="Which REF clauses of a clause file are scored."),
]
ConventionsName = Annotated[
    Literal["drts", "counter", "pmb-script"],
    option(
        case_sensitive=False,
        help="`counter` scores clause files as the PMB's COUNTER does. `pmb-script` gives Smatch "
        "the quirk of the PMB's script, which its published figures have.",
    ),
]
Senses = Annotated[bool, option(help='Whether a sense such as "n.01" must agree.')]
Sorts = Annotated[bool, option(help="Whether only referents of one sort may be paired.")]


def read_files(files: Sequence[str], limits: Limits, encoding: str) -> list[list[Record]]:
    """Return all records of each file. Only one of the files may be standard input."""
    if files.count(STANDARD_INPUT) > 1:
        raise typer.BadParameter("only one file can be standard input")
    corpora = (read_records(file, limits=limits, encoding=encoding) for file in files)
    return [list(tracked(records, "Reading")) for records in corpora]


def chosen_metric(metric: str, gold: Sequence[Record], conventions: str) -> str:
    """Resolve ``--metric``: ``auto`` means Smatch if the gold is SBN, and clauses otherwise.

    The ``pmb-script`` conventions with any metric but Smatch raise a usage error.
    """
    chosen = _usual_metric(gold) if metric == "auto" else metric
    if conventions == "pmb-script" and chosen != "smatch":
        raise typer.BadParameter(f"--conventions pmb-script is for Smatch on SBN, not for {chosen}")
    return chosen


def chosen_conventions(name: str, refs: str, senses: bool, sorts: bool) -> "Conventions":
    """Return the rules for matching clauses that the command-line options select.

    Args:
        name: The scorer to follow: ``drts``, ``counter`` or ``pmb-script``.
        refs: Which ``REF`` clauses are scored: ``needed``, ``all`` or ``none``.
        senses: Whether word senses must agree.
        sorts: Whether only referents of the same sort may be paired.
    """
    from drts_allennlp.scoring import conventions

    named = {"counter": name == "counter", "pmb_script": name == "pmb-script"}
    return conventions.Conventions(conventions.Refs(refs), senses, sorts, **named)


def _usual_metric(gold: Sequence[Record]) -> str:
    for record in gold:
        with suppress(DrtsError):
            return "smatch" if record.written_sbn(GOLD_FIRST) else "clauses"
    return "clauses"


def any_unreadable(results: Sequence["Result"]) -> bool:
    """Return whether any prediction or gold item was unreadable. The exit status is then 1."""
    return any(result.pair.predicted.error or result.pair.gold.error for result in results)


def score_records(
    scorer: "Scorer",
    predicted: Sequence[Record],
    gold: Sequence[Record],
    ids: bool,
    jobs: int,
    limits: Limits,
) -> list["Result"]:
    """Pair predictions with gold items, and return each pair's score, using ``jobs`` processes.

    Items are paired by id if ``ids`` is true and both files have ids, and otherwise by order.
    Unreadable items are reported on standard error, and match nothing.
    """
    from drts_allennlp.scoring.pairing import pair_up

    is_smatch = scorer.measure == "smatch"
    pairs = pair_up(predicted, gold, ids, limits, is_smatch, scorer.conventions.pmb_script)
    for name, sides in (
        ("prediction(s)", [pair.predicted for pair in pairs]),
        ("gold item(s)", [pair.gold for pair in pairs]),
    ):
        errors = [side.error for side in sides if side.error]
        for error in errors:
            say(error)
        if errors:
            say(f"{len(errors)} of {len(pairs)} {name} are unreadable, and match nothing")
    return list(tracked(scorer(pairs, jobs), "Scoring", len(pairs)))
