"""``drts compare``"""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from drts_allennlp.commands import scoring_options as shared
from drts_allennlp.commands.console import table
from drts_allennlp.commands.options import Encoding, Jobs, Json, Limit, read_limits
from drts_allennlp.commands.score_tables import span
from drts_allennlp.commands.signatures import argument
from drts_allennlp.corpora.lines import UTF_8


def run(
    a: Annotated[str, argument(metavar="A", help="The first system's predictions.")],
    b: Annotated[
        str, argument(metavar="B", help="The second system's predictions, for the same items.")
    ],
    gold: shared.Gold,
    as_json: Json = False,
    metric: shared.Metric = "auto",
    effort: shared.Effort = 1,
    seed: shared.Seed = 0,
    samples: shared.Samples = 10_000,
    refs: shared.Refs = "needed",
    senses: shared.Senses = True,
    sorts: shared.Sorts = True,
    ids: shared.Ids = True,
    jobs: Jobs = 1,
    limit: Limit = None,
    conventions: shared.ConventionsName = "drts",
    encoding: Encoding = UTF_8,
) -> None:
    """Test whether the difference in F1 between two systems is statistically significant."""
    limits = read_limits(limit)
    *systems, gold_records = shared.read_files([a, b, gold], limits, encoding)
    measure = shared.chosen_metric(metric, gold_records, conventions)

    from drts_allennlp.scoring import OptimalSearch
    from drts_allennlp.scoring.scorer import Measure, Scorer
    from drts_allennlp.scoring.significance import Resampling

    rules = shared.chosen_conventions(conventions, refs, senses, sorts)
    scorer = Scorer(OptimalSearch(effort), Measure(measure), rules)
    results = [
        shared.score_records(scorer, predictions, gold_records, ids, jobs, limits)
        for predictions in systems
    ]
    resampling = Resampling(samples, seed)
    is_smatch = scorer.measure == Measure.SMATCH
    comparisons = {
        "smatch" if is_smatch else name: resampling.compare(
            a=[getattr(result.match.score, name) for result in results[0]],
            b=[getattr(result.match.score, name) for result in results[1]],
            mean=is_smatch,
        )
        for name in ("exact", "partial")[: 1 + scorer.partial]
    }
    if as_json:
        settings = {"items": len(gold_records), "metric": measure, "resampling": asdict(resampling)}
        print(json.dumps(comparisons | settings, indent=2))
    else:
        rows = [
            [name, r["a"], r["b"], r["difference"], span(r["interval"]), f"{r['p_value']:.4f}"]
            for name, r in comparisons.items()
        ]
        print(
            table(
                [["mean F1" if is_smatch else "F1", "A", "B", "A - B", "95% interval", "p"], *rows]
            )
        )
    raise typer.Exit(int(any(map(shared.any_unreadable, results))))
