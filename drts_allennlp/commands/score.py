"""``drts score``"""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal, Optional

import typer

from drts_allennlp.commands import scoring_options as shared
from drts_allennlp.commands.options import Encoding, Jobs, Json, Limit, read_limits
from drts_allennlp.commands.score_tables import difference, differences, tables
from drts_allennlp.commands.signatures import argument, option
from drts_allennlp.commands.writing import refuse_overwriting
from drts_allennlp.corpora.lines import UTF_8
from drts_allennlp.files import replacing


def run(
    predicted: Annotated[
        str, argument(metavar="PREDICTED", help="Trees or clauses, in any format.")
    ],
    gold: shared.Gold,
    as_json: Json = False,
    metric: Annotated[
        Literal["auto", "clauses", "d-match", "smatch", "polarity"],
        option(
            case_sensitive=False,
            help=f"{shared.METRIC_HELP} `polarity` checks the verbs of any tree against gold SBN.",
        ),
    ] = "auto",
    diff: Annotated[
        bool, option("--diff", help="Show the missing and extra clauses of each item.")
    ] = False,
    per_item: Annotated[
        Optional[Path],
        option(help="Write each item's scores here as JSON Lines; - prints only those."),
    ] = None,
    search: Annotated[
        Literal["optimal", "hill-climbing"],
        option(case_sensitive=False, help="How the mapping of variables is found."),
    ] = "optimal",
    restarts: Annotated[int, option(min=1, help="Restarts for each pair, in hill climbing.")] = 20,
    effort: shared.Effort = 1,
    seed: shared.Seed = 0,
    samples: shared.Samples = 1000,
    refs: shared.Refs = "needed",
    senses: shared.Senses = True,
    sorts: shared.Sorts = True,
    ids: shared.Ids = True,
    jobs: Jobs = 1,
    limit: Limit = None,
    conventions: shared.ConventionsName = "drts",
    encoding: Encoding = UTF_8,
) -> None:
    """Score predictions against a gold corpus, with a breakdown of the errors.

    The default metric is clause F1, or Smatch if the gold is SBN.
    """
    limits = read_limits(limit)
    if per_item:
        refuse_overwriting(per_item, [predicted, gold], "--per-item")
    predictions, gold_records = shared.read_files([predicted, gold], limits, encoding)
    measure = shared.chosen_metric(metric, gold_records, conventions)
    if measure == "polarity":
        from drts_allennlp.commands.score_polarity import polarity_items, polarity_report

        items = polarity_items(predictions, gold_records, ids, limits)
        _show(polarity_report(items, as_json, diff), items, per_item)
        raise typer.Exit(int(any("error" in item for item in items)))

    from drts_allennlp.scoring import HillClimbing, OptimalSearch
    from drts_allennlp.scoring.report import report
    from drts_allennlp.scoring.scorer import Measure, Scorer
    from drts_allennlp.scoring.significance import Resampling
    from drts_allennlp.scoring.smatch_report import smatch_report

    method = OptimalSearch(effort) if search == "optimal" else HillClimbing(restarts, seed)
    scorer = Scorer(
        method, Measure(measure), shared.chosen_conventions(conventions, refs, senses, sorts)
    )
    results = shared.score_records(scorer, predictions, gold_records, ids, jobs, limits)
    resampling, is_smatch = Resampling(samples, seed), scorer.measure == Measure.SMATCH
    if is_smatch:
        summary = smatch_report(results, resampling)
    else:
        summary = report(results, resampling, scorer.partial)
    summary |= {"metric": measure, "search": search, "conventions": conventions}
    lines = (
        result.to_json(scorer.partial, "smatch" if is_smatch else "exact")
        | (difference(result) if diff else {})
        for result in results
    )
    if as_json:
        extra = {"diff": [difference(result) for result in results]} if diff else {}
        _show(json.dumps(summary | extra, indent=2), lines, per_item)
    else:
        _show(
            "\n\n".join([*(differences(results) if diff else ()), *tables(summary)]),
            lines,
            per_item,
        )
    raise typer.Exit(int(shared.any_unreadable(results)))


def _show(report: str, items: Iterable[object], per_item: Path | None) -> None:
    written = "".join(f"{json.dumps(item)}\n" for item in items) if per_item else ""
    if per_item == Path("-"):
        print(written, end="")
        return
    if per_item:
        with replacing(per_item) as file:
            file.write(written.encode())
    print(report)
