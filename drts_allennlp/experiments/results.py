"""The paper's Tables 2 to 5 and Figure 6, from an experiment's predictions."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from drts_allennlp.corpora import read_records
from drts_allennlp.experiments.experiment import Experiment
from drts_allennlp.experiments.systems import DEV, SENTENCES, SYSTEMS, TEST, System
from drts_allennlp.scoring import Counts, Score
from drts_allennlp.scoring.pairing import pair_up
from drts_allennlp.scoring.scorer import Result, Scorer
from drts_allennlp.scoring.significance import Resampling

_FIGURE = "figure6.png"
_LONGEST = 10  # sentences; longer documents count with these


def write_results(experiment: Experiment) -> str:
    """Write ``results.md`` and the figure into the experiment's folder, and return the former."""
    scored: dict[Path, list[Result]] = {}

    def results(system: System, data: str) -> list[Result]:
        path = experiment.predictions(system, data)
        if path not in scored:
            experiment.say(f"{system.title}: scoring")
            files = (list(read_records(file)) for file in (path, experiment.gold(data)))
            scored[path] = list(Scorer()(pair_up(next(files), next(files))))
        return scored[path]

    tables = {
        data: {system: results(system, data) for system in _systems(data)}
        for data in (SENTENCES, DEV, TEST)
    }
    split = experiment.test_split
    _plot(tables[TEST], experiment.folder / _FIGURE)
    sections = [
        f"Networks of size `{experiment.size}`, {experiment.epochs} epoch(s) each.",
        "## Table 2: sentences",
        _scores(tables[SENTENCES], SENTENCES),
        "## Table 3: variants, on the dev documents",
        _scores(tables[DEV], DEV),
        f"## Table 4: against the baselines, on the {split} documents",
        _scores(tables[TEST], TEST),
        "## Table 5: ill-formed trees without constraints, in percent",
        _ill_formed(experiment),
        f"## Figure 6: exact F1 by length, on the {split} documents",
        f"![Exact F1 by the number of sentences in a document]({_FIGURE})",
    ]
    text = "\n\n".join(sections)
    (experiment.folder / "results.md").write_text(text + "\n", encoding="utf-8")
    return text


def _systems(data: str) -> list[System]:
    return [system for system in SYSTEMS if data in system.published]


def _markdown(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = ["---", *["---:"] * (len(head) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *rows))


def _scores(systems: Mapping[System, Sequence[Result]], data: str) -> str:
    rows = []
    for system, results in systems.items():
        scores = [result.match.score for result in results]
        total = sum(scores, Score())
        low, high = Resampling().interval([score.exact for score in scores])
        ours = [f"{100 * counts.f1:.2f}" for counts in (total.partial, total.exact)]
        paper = [f"{f1:.2f}" for f1 in system.published[data] or ()] or ["", ""]
        rows.append([system.title, *ours, f"{100 * low:.1f} to {100 * high:.1f}", *paper])
    head = ["System", "Partial F1", "Exact F1", "95% interval", "Paper: partial", "Paper: exact"]
    return _markdown(head, rows)


def _ill_formed(experiment: Experiment) -> str:
    keys = ("ill_formed_atomic", "ill_formed_scoped", "ill_formed_drs", "ill_formed")
    rows = []
    for system in SYSTEMS:
        if system.ill_formed:
            metrics = json.loads(experiment.unconstrained(system).read_text(encoding="utf-8"))
            unit = "Sentences" if SENTENCES in system.published else "Documents"
            rows.append([f"{unit} ({system.title})", *(f"{100 * metrics[k]:.2f}" for k in keys)])
            rows.append([f"{unit}, in the paper", *(f"{share:.2f}" for share in system.ill_formed)])
    return _markdown(["", "Atomic", "Scoped", "DRS", "All"], rows)


def _plot(systems: Mapping[System, Sequence[Result]], path: Path) -> None:
    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    for (system, results), marker in zip(systems.items(), "os^D", strict=True):
        groups: dict[int, list[Counts]] = defaultdict(list)
        for result in results:
            groups[min(result.pair.sentences or 0, _LONGEST)].append(result.match.score.exact)
        lengths = sorted(groups)
        f1 = [100 * sum(groups[length], Counts()).f1 for length in lengths]
        axes.plot(lengths, f1, marker=marker, label=system.title)
    labels = [f"{n}{'+' if n == _LONGEST else ''}\n({len(groups[n])})" for n in lengths]
    axes.set_xticks(lengths, labels)
    axes.set(xlabel="Sentences in a document (and the number of documents)", ylabel="Exact F1 (%)")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=110)
