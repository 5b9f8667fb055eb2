"""The manual's tables of the paper's systems follow from the recorded runs."""

from benchmarks.recorded_runs import print_vectors_table
from drts_allennlp.experiments import tables
from drts_allennlp.experiments.outcome import Outcome
from drts_allennlp.experiments.systems import DEV, SENTENCES, SYSTEMS, TEST
from tests.places import ROOT


def test_the_manual_has_the_tables_of_the_recorded_runs():
    runs = ROOT / "benchmarks/paper"
    outcomes = {system: Outcome.read(runs / system.config / "outcome.json") for system in SYSTEMS}
    manual = (ROOT / "docs/reproduction.md").read_text(encoding="utf-8")
    for table in (
        *(tables.scores_table(outcomes, data) for data in (SENTENCES, DEV, TEST)),
        tables.ill_formed_table(outcomes),
        tables.claims_table(outcomes),
        tables.epochs_table(outcomes, patience=5),
    ):
        assert f"\n\n{table}\n\n" in manual


def test_the_manual_has_the_table_of_the_runs_with_vectors(capsys):
    print_vectors_table()
    table = capsys.readouterr().out
    assert "| DeepCopy |" in table
    assert f"\n\n{table}\n" in (ROOT / "docs/reproduction.md").read_text(encoding="utf-8")
