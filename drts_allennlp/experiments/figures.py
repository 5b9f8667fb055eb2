"""The paper's Figure 6, and the learning curves."""

from collections import defaultdict
from pathlib import Path

from matplotlib.figure import Figure

from drts_allennlp.experiments.systems import SENTENCES, TEST
from drts_allennlp.experiments.tables import Outcomes
from drts_allennlp.scoring import Counts

_LONGEST = 10  # Documents of this many sentences or more form one group.
_DPI = 110


def draw_f1_by_length(outcomes: Outcomes, path: Path) -> None:
    """Plot exact F1 on the test documents against their length in sentences, as a PNG file."""
    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    tested = {s: outcome.items[TEST] for s, outcome in outcomes.items() if TEST in outcome.items}
    groups: dict[int, list[Counts]] = {}
    for (system, items), marker in zip(tested.items(), "os^D", strict=False):
        groups = defaultdict(list)
        for item in items:
            groups[min(item.sentences, _LONGEST)].append(item.score.exact)
        lengths = sorted(groups)
        f1 = [100 * sum(groups[length], Counts()).f1 for length in lengths]
        axes.plot(lengths, f1, marker=marker, label=system.title)
    lengths = sorted(groups)
    labels = [f"{n}{'+' if n == _LONGEST else ''}\n({len(groups[n])})" for n in lengths]
    axes.set_xticks(lengths, labels)
    axes.set(xlabel="Sentences in a document (and the number of documents)", ylabel="Exact F1 (%)")
    axes.grid(alpha=0.3)
    if tested:
        axes.legend()
    figure.savefig(path, dpi=_DPI)


def draw_learning_curves(outcomes: Outcomes, path: Path) -> None:
    """Plot each system's validation F1 by epoch, as a PNG file. A dot marks the best epoch."""
    figure = Figure(figsize=(9, 4), layout="constrained")
    sentence_axes, document_axes = figure.subplots(ncols=2)
    for system, outcome in outcomes.items():
        axes = sentence_axes if SENTENCES in system.published else document_axes
        curve = [100 * f1 for f1 in outcome.learning_curve]
        epochs, best = range(1, 1 + len(curve)), curve.index(max(curve))
        axes.plot(epochs, curve, marker="o", markevery=[best], label=system.title)
        axes.legend(fontsize="small")
    for axes, title in ((sentence_axes, "Sentences"), (document_axes, "Documents")):
        axes.set(title=title, xlabel="Epoch", ylabel="Exact F1 on the held-back slice (%)")
        axes.grid(alpha=0.3)
    figure.savefig(path, dpi=_DPI)
