"""What the benchmarks that train share."""

from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from sys import stderr
from typing import Any

from allennlp.commands.train import train_model
from allennlp.common import Params

from drts_allennlp import plugin  # noqa: F401
from drts_allennlp.scoring import Counts
from drts_allennlp.scoring.significance import Resampling


def trained(config: dict[str, Any], run: Path) -> Path:
    """The folder of a run, which is trained first unless it has its archive."""
    if not (run / "model.tar.gz").exists():
        with redirect_stdout(stderr):
            train_model(Params(config).duplicate(), run, file_friendly_logging=True, force=True)
    return run


def f1(counts: Sequence[Counts]) -> str:
    """The F1 in percent, with its interval."""
    return _with_interval(sum(counts, Counts()).f1, Resampling().interval(counts))


def gain(after: Sequence[Counts], before: Sequence[Counts]) -> str:
    """The difference in F1, with its paired interval."""
    comparison = Resampling().compare(after, before)
    return _with_interval(comparison["difference"], comparison["interval"])


def _with_interval(value: float, interval: list[float]) -> str:
    return f"{100 * value:.1f} ({100 * interval[0]:.1f} to {100 * interval[1]:.1f})"
