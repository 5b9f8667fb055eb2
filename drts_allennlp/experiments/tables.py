"""The paper's Tables 2 to 5 in Markdown, with tables of its claims and of the training runs."""

from collections.abc import Iterable, Mapping, Sequence

from drts_allennlp.experiments.outcome import Outcome, exact_counts
from drts_allennlp.experiments.systems import CLAIMS, SENTENCES, System
from drts_allennlp.scoring import Score
from drts_allennlp.scoring.significance import Resampling

Outcomes = Mapping[System, Outcome]


def scores_table(outcomes: Outcomes, data: str) -> str:
    """Return a Markdown table of each system's F1, beside the F1 reported in the paper.

    ``data`` names the data set: ``sentences``, ``dev`` or ``test``.
    """
    rows = []
    for system, outcome in outcomes.items():
        if items := outcome.items.get(data):
            total = sum((item.score for item in items), Score())
            measured = [f"{100 * counts.f1:.2f}" for counts in (total.partial, total.exact)]
            interval = _interval(Resampling().interval(exact_counts(items)))
            paper = [f"{f1:.2f}" for f1 in system.published[data] or ()] or ["", ""]
            rows.append([system.title, *measured, interval, *paper])
    head = ["System", "Partial F1", "Exact F1", "95% interval", "Paper: partial", "Paper: exact"]
    return _markdown(head, rows)


def ill_formed_table(outcomes: Outcomes) -> str:
    """Return Table 5: the percentage of ill-formed trees under unconstrained decoding."""
    keys = ("ill_formed_atomic", "ill_formed_scoped", "ill_formed_drs", "ill_formed")
    rows = []
    for system, outcome in outcomes.items():
        if system.ill_formed:
            unit = "Sentences" if SENTENCES in system.published else "Documents"
            measured = (f"{100 * outcome.unconstrained[key]:.2f}" for key in keys)
            rows.append([f"{unit} ({system.title})", *measured])
            rows.append([f"{unit}, in the paper", *(f"{share:.2f}" for share in system.ill_formed)])
    return _markdown(["", "Atomic", "Scoped", "DRS", "All"], rows)


def claims_table(outcomes: Outcomes) -> str:
    """Return a table of the measured gain in exact F1 for each improvement that the paper claims.

    A claim is listed only if both of the systems that it compares are in ``outcomes``.
    """
    by_config = {system.config: outcome for system, outcome in outcomes.items()}
    rows = []
    for claim, (data, *configs) in CLAIMS.items():
        if by_config.keys() >= set(configs):
            after, before = (exact_counts(by_config[config].items[data]) for config in configs)
            gain = Resampling().compare(after, before)
            low, high = gain["interval"]
            verdict = "holds" if low > 0 else "fails" if high < 0 else "is not shown"
            rows.append([claim, f"{100 * gain['difference']:.1f}", _interval([low, high]), verdict])
    return _markdown(["Step", "Gain in exact F1", "Paired 95% interval", "The claim"], rows)


def epochs_table(outcomes: Outcomes, patience: int) -> str:
    """Return a table of each system's number of epochs, best epoch, and whether it converged.

    A system has converged if its F1 did not improve in the last ``patience`` epochs.
    """
    rows = []
    for system, outcome in outcomes.items():
        curve = outcome.learning_curve
        best = 1 + curve.index(max(curve))
        has_converged = len(curve) - best >= patience
        rows.append([system.title, str(len(curve)), str(best), "yes" if has_converged else "no"])
    return _markdown(["System", "Epochs", "Best epoch", "Converged"], rows)


def _interval(ends: Sequence[float]) -> str:
    return " to ".join(f"{100 * end:.1f}" for end in ends)


def _markdown(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = ["---", *["---:"] * (len(head) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *rows))
