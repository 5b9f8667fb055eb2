"""The model and settings that a worker process needs in order to parse."""

import gc
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from drts_allennlp.corpora import Record
from drts_allennlp.limits import Limits
from drts_allennlp.outcomes import Outcome
from drts_allennlp.parser import Parser
from drts_allennlp.user_packages import UserPackages

Results = Generator[Any, None, None]  # a job's result for each record; closing it ends the workers


@dataclass(frozen=True, slots=True)
class Job:
    """A model and its settings, which can be sent to another process.

    Attributes:
        model: A shipped model's name, or an archive.
        beam: A beam size, which overrides the model's own search settings.
        limits: Limits on the size of the input, which override the model's own limits.
        device: As in `Parser.load`.
        precision: As in `Parser.load`.
        present: Converts a record's outcome to the job's result: by default, an output line.
        skip_long: As in `Parser.load`.
        n_best: As in `Parser.load`.
        packages: The packages with the components that the model needs.
    """

    model: str | Path
    beam: int | None = None
    limits: Limits | None = None
    device: str = "cpu"
    precision: str = "float32"
    present: Callable[[Outcome], Any] = field(default=Outcome.to_json, compare=False)
    skip_long: bool = False
    n_best: int = 0
    packages: UserPackages = field(default_factory=UserPackages)

    def __call__(self, batch: list[Record]) -> list[Any]:
        """Parse a batch, and return the result of ``present`` for each record's outcome."""
        return list(map(self.present, load(self).outcomes(batch, len(batch))))


@cache
def load(job: Job) -> Parser:
    """Return a job's parser, which is loaded once in each process."""
    job.packages.load()
    overrides = {"model.search": {"type": "beam", "size": job.beam}} if job.beam else None
    parser = Parser.load(
        job.model,
        overrides=overrides,
        limits=job.limits,
        device=job.device,
        precision=job.precision,
        skip_long=job.skip_long,
        n_best=job.n_best,
    )
    gc.freeze()
    return parser
