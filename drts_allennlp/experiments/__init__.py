"""The paper's experiments, from a corpus to its tables."""

from drts_allennlp.experiments.experiment import Experiment
from drts_allennlp.experiments.results import write_results

__all__ = ["Experiment", "write_results"]
