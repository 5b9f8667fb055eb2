"""What follows from the recorded outcomes of the paper's document systems, beyond its tables."""

from pathlib import Path

from benchmarks.measuring import print_table
from benchmarks.training_runs import f1, gain
from drts_allennlp.experiments.outcome import Outcome, exact_counts
from drts_allennlp.experiments.systems import DEV, SYSTEMS
from drts_allennlp.scoring import Counts

VARIANTS = ("shallow", "deep", "deepfeat", "deepcopy")


def recorded(config: str, experiment: str = "paper") -> list[Counts]:
    """A system's exact counts for each dev document."""
    outcome = Outcome.read(Path(__file__).parent / experiment / config / "outcome.json")
    return exact_counts(outcome.items[DEV])


def print_vectors_table() -> None:
    """Each system of Table 3 with pretrained vectors, and what it gains by them."""
    runs = {
        system: recorded(system.config, "paper-vectors")
        for system in SYSTEMS
        if DEV in system.published
    }
    print_table(
        ["System", "Exact F1 with vectors", "Gain"],
        (
            [system.title, f1(run), gain(run, recorded(system.config))]
            for system, run in runs.items()
        ),
    )


def main() -> None:
    print_vectors_table()
    print()
    totals = {
        system.title: sum(recorded(system.config), Counts())
        for system in SYSTEMS
        if system.config in VARIANTS
    }
    print_table(
        ["System", "Clauses, in percent of the gold's", "Precision"],
        (
            [title, f"{100 * counts.predicted / counts.gold:.0f}", f"{100 * counts.precision:.0f}"]
            for title, counts in totals.items()
        ),
    )
    freed = gain(recorded("deepcopy-presuppositions"), recorded("deepcopy"))
    print(f"\nCopying presuppositions from everywhere gains {freed}.")


if __name__ == "__main__":
    main()
