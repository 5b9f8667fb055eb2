"""The paper's Tables 2 to 5 and Figure 6, from an experiment's predictions."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from drts_allennlp.corpora import read_records
from drts_allennlp.experiments.experiment import Experiment
from drts_allennlp.experiments.systems import CLAIMS, DEV, SENTENCES, SYSTEMS, TEST, System
from drts_allennlp.scoring import Counts, Score
from drts_allennlp.scoring.pairing import pair_up
from drts_allennlp.scoring.scorer import Result, Scorer
from drts_allennlp.scoring.significance import Resampling

_FIGURE, _CURVES = "figure6.png", "learning-curves.png"
_LONGEST = 10  # sentences; longer documents count with these


def write_results(experiment: Experiment) -> str:
    """Write ``results.md`` and the figures into the experiment's folder, and return the former.

    They have the systems that are done.
    """
    done = list(filter(experiment.is_done, SYSTEMS))
    scored: dict[Path, list[Result]] = {}

    def results(system: System, data: str) -> list[Result]:
        path = experiment.predictions(system, data)
        if path not in scored:
            experiment.say(f"{system.title}: scoring")
            files = (list(read_records(file)) for file in (path, experiment.gold(data)))
            scored[path] = list(Scorer()(pair_up(next(files), next(files))))
        return scored[path]

    tables = {
        data: {system: results(system, data) for system in done if data in system.published}
        for data in (SENTENCES, DEV, TEST)
    }
    split = experiment.test_split
    _plot(tables[TEST], experiment.folder / _FIGURE)
    length = f"{experiment.epochs} epoch(s) each"
    if experiment.patience:
        length = f"each until its held-back F1 had not risen for {experiment.patience} epoch(s)"
    sections = [
        f"Networks of size `{experiment.size}`, {length}.",
        "## Table 2: sentences",
        _scores(tables[SENTENCES], SENTENCES),
        "## Table 3: variants, on the dev documents",
        _scores(tables[DEV], DEV),
        f"## Table 4: against the baselines, on the {split} documents",
        _scores(tables[TEST], TEST),
        "## Table 5: ill-formed trees without constraints, in percent",
        _ill_formed(experiment, done),
        f"## Figure 6: exact F1 by length, on the {split} documents",
        f"![Exact F1 by the number of sentences in a document]({_FIGURE})",
        "## The paper's claims",
        _claims(tables),
    ]
    if experiment.patience:
        sections += ["## Learning curves", *_curves(experiment, done)]
    text = "\n\n".join(sections)
    (experiment.folder / "results.md").write_text(text + "\n", encoding="utf-8")
    return text


def _claims(tables: Mapping[str, Mapping[System, Sequence[Result]]]) -> str:
    rows = []
    for claim, (data, *configs) in CLAIMS.items():
        counts = {s.config: [r.match.score.exact for r in own] for s, own in tables[data].items()}
        if counts.keys() >= set(configs):
            gain = Resampling().compare(counts[configs[0]], counts[configs[1]])
            low, high = (100 * end for end in gain["interval"])
            verdict = "holds" if low > 0 else "fails" if high < 0 else "is not shown"
            rows.append(
                [claim, f"{100 * gain['difference']:.1f}", f"{low:.1f} to {high:.1f}", verdict]
            )
    return _markdown(["Step", "Gain in exact F1", "Paired 95% interval", "The claim"], rows)


def _curves(experiment: Experiment, systems: Sequence[System]) -> list[str]:
    figure, rows = Figure(figsize=(6.4, 4), layout="constrained"), []
    axes = figure.subplots()
    for system in systems:
        curve = [100 * f1 for f1 in experiment.learning_curve(system)]
        axes.plot(range(1, 1 + len(curve)), curve, label=system.title)
        best = 1 + curve.index(max(curve))
        has_converged = len(curve) - best >= (experiment.patience or 0)
        rows.append([system.title, str(len(curve)), str(best), "yes" if has_converged else "no"])
    axes.set(xlabel="Epoch", ylabel="Exact F1 on the held-back slice (%)")
    axes.grid(alpha=0.3)
    axes.legend(fontsize="small")
    figure.savefig(experiment.folder / _CURVES, dpi=110)
    table = _markdown(["System", "Epochs", "Best epoch", "Converged"], rows)
    return [table, f"![Exact F1 on the held-back slice after each epoch]({_CURVES})"]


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


def _ill_formed(experiment: Experiment, systems: Sequence[System]) -> str:
    keys = ("ill_formed_atomic", "ill_formed_scoped", "ill_formed_drs", "ill_formed")
    rows = []
    for system in systems:
        if system.ill_formed:
            metrics = json.loads(experiment.unconstrained(system).read_text(encoding="utf-8"))
            unit = "Sentences" if SENTENCES in system.published else "Documents"
            rows.append([f"{unit} ({system.title})", *(f"{100 * metrics[k]:.2f}" for k in keys)])
            rows.append([f"{unit}, in the paper", *(f"{share:.2f}" for share in system.ill_formed)])
    return _markdown(["", "Atomic", "Scoped", "DRS", "All"], rows)


def _plot(systems: Mapping[System, Sequence[Result]], path: Path) -> None:
    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    groups: dict[int, list[Counts]] = {}
    for (system, results), marker in zip(systems.items(), "os^D", strict=False):
        groups = defaultdict(list)
        for result in results:
            groups[min(result.pair.sentences or 0, _LONGEST)].append(result.match.score.exact)
        lengths = sorted(groups)
        f1 = [100 * sum(groups[length], Counts()).f1 for length in lengths]
        axes.plot(lengths, f1, marker=marker, label=system.title)
    lengths = sorted(groups)
    labels = [f"{n}{'+' if n == _LONGEST else ''}\n({len(groups[n])})" for n in lengths]
    axes.set_xticks(lengths, labels)
    axes.set(xlabel="Sentences in a document (and the number of documents)", ylabel="Exact F1 (%)")
    axes.grid(alpha=0.3)
    if systems:
        axes.legend()
    figure.savefig(path, dpi=110)
