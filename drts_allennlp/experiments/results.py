"""An experiment's report: the paper's Tables 2 to 5 and Figure 6, and whether its claims hold."""

from drts_allennlp.experiments import figures, tables
from drts_allennlp.experiments.experiment import Experiment
from drts_allennlp.experiments.systems import DEV, SENTENCES, SYSTEMS, TEST

_FIGURE, _CURVES = "figure6.png", "learning-curves.png"


def write_results(experiment: Experiment) -> str:
    """Write ``results.md`` and the figures to the experiment's folder, and return the Markdown.

    Only the systems that have finished are included.
    """
    outcomes = {system: outcome for system in SYSTEMS if (outcome := experiment.outcome(system))}
    split = experiment.test_split
    figures.draw_f1_by_length(outcomes, experiment.folder / _FIGURE)
    length = f"{experiment.epochs} epoch(s) each"
    if experiment.patience:
        length = f"each until its held-back F1 had not risen for {experiment.patience} epoch(s)"
    sections = [
        f"Networks of size `{experiment.size}`, {length}.",
        "## Table 2: sentences",
        tables.scores_table(outcomes, SENTENCES),
        "## Table 3: variants, on the dev documents",
        tables.scores_table(outcomes, DEV),
        f"## Table 4: against the baselines, on the {split} documents",
        tables.scores_table(outcomes, TEST),
        "## Table 5: ill-formed trees without constraints, in percent",
        tables.ill_formed_table(outcomes),
        f"## Figure 6: exact F1 by length, on the {split} documents",
        f"![Exact F1 by the number of sentences in a document]({_FIGURE})",
        "## The paper's claims",
        tables.claims_table(outcomes),
    ]
    if experiment.patience:
        figures.draw_learning_curves(outcomes, experiment.folder / _CURVES)
        sections += [
            "## Learning curves",
            tables.epochs_table(outcomes, experiment.patience),
            f"![Exact F1 on the held-back slice after each epoch]({_CURVES})",
        ]
    text = "\n\n".join(sections)
    (experiment.folder / "results.md").write_text(text + "\n", encoding="utf-8")
    return text
