"""Trains each system and parses with it. A step whose file is there is not done again."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import Any

import _jsonnet

from drts_allennlp.corpora import GOLD_FIRST, Record, read_records
from drts_allennlp.corpora.releases import EmptySelection
from drts_allennlp.corpora.sentence_records import by_sentence
from drts_allennlp.errors import DrtsError, Location
from drts_allennlp.experiments.systems import DEV, SENTENCES, SYSTEMS, TEST, System
from drts_allennlp.files import replacing
from drts_allennlp.starter_files import STARTER_ROOT

_UNCONSTRAINED = json.dumps({"model.search": {"type": "greedy", "constrained": False}})


@dataclass(frozen=True)
class Experiment:
    """One run of all the paper's systems.

    Attributes:
        folder: For the runs and the results.
        release: A release of the GMB.
        sentences: Corpora to train the parsers of sentences on, and one to score them on. Without
            them, the release's sentences serve.
        size: Of the networks: ``paper``, ``small`` or ``tiny``.
        epochs: For every system.
        cuda_device: A GPU, or -1.
        say: Is given each message about progress.
    """

    folder: Path
    release: str
    sentences: tuple[Sequence[str], str] | None
    size: str
    epochs: int
    cuda_device: int
    say: Callable[[str], None]

    @cached_property
    def test_split(self) -> str:
        """The release's split that is tested on: ``test``, or ``dev`` if it has none."""
        try:
            next(read_records(self.release, parts=TEST))
        except EmptySelection:
            self.say("The release has no test documents; its dev documents stand in for them.")
            return DEV
        return TEST

    def gold(self, data: str) -> Path:
        """Return the gold file of ``data``, which is ``sentences``, ``dev`` or ``test``."""
        return self.folder / f"{self.test_split if data == TEST else data}.jsonl"

    def predictions(self, system: System, data: str) -> Path:
        """Return the file of a system's predictions for ``data``."""
        return self.folder / system.config / self.gold(data).name

    def unconstrained(self, system: System) -> Path:
        """Return the file of a system's metrics when it decodes without constraints."""
        return self.folder / system.config / "unconstrained.json"

    def run(self, jobs: int) -> None:
        """Train every system and parse with it, ``jobs`` systems at a time."""
        self._write_gold(DEV, lambda: read_records(self.release, parts=DEV))
        self._write_gold(TEST, lambda: read_records(self.release, parts=TEST))
        for system in SYSTEMS:
            self._write_config(system)
        self._write_gold(SENTENCES, self._test_sentences)
        stop = Event()
        with ThreadPoolExecutor(jobs) as pool:
            try:
                list(pool.map(lambda system: self._run(system, jobs, stop), SYSTEMS))
            finally:
                stop.set()

    def _test_sentences(self) -> Iterable[Record]:
        if self.sentences:
            return read_records(self.sentences[1])
        return by_sentence(read_records(self.release, parts=self.test_split))

    def _write_gold(self, data: str, records: Callable[[], Iterable[Record]]) -> None:
        if self.gold(data).exists():
            return
        lines: list[str] = []
        for record in records():
            try:
                record.tree(GOLD_FIRST)
                record.document()
            except DrtsError as error:
                self.say(f"Skipped {error}")
            else:
                lines.append(json.dumps(record.to_json() | {"id": len(lines) + 1}) + "\n")
        if not lines:
            raise DrtsError(f"there are no {data} items to score on")
        _write(self.gold(data), "".join(lines))

    def _write_config(self, system: System) -> None:
        files = [system.config + ".jsonnet"]
        files += [] if self.size == "paper" else [f"lib/{self.size}.libsonnet"]
        imports = [
            f"(import {json.dumps(str(STARTER_ROOT / 'training_config' / f))})" for f in files
        ]
        source = " + ".join([*imports, f"{{ epochs:: {self.epochs} }}"])
        config = json.loads(_jsonnet.evaluate_snippet(system.config, source))
        # No system is chosen by the data that it is scored on: each ends with its last epoch.
        del config["validation_data_path"]
        config["train_data_path"] = self.release
        config["trainer"]["cuda_device"] = self.cuda_device
        if SENTENCES in system.published and self.sentences:
            config["train_data_path"] = {"paths": self.sentences[0], "without": self.sentences[1]}
        elif SENTENCES in system.published:
            config["dataset_reader"] |= {"type": "gmb", "parts": "train", "unit": "sentence"}
        path, text = self.folder / system.config / "config.json", json.dumps(config, indent=2)
        if path.exists() and path.read_text(encoding="utf-8") != text:
            cause = "holds an experiment with other data or settings; name another folder"
            raise Location(str(self.folder)).error(cause)
        _write(path, text)

    def _run(self, system: System, jobs: int, stop: Event) -> None:
        folder = self.folder / system.config
        run, trained = folder / "run", folder / "trained"

        def allennlp(doing: str, *arguments: Any) -> None:
            if stop.is_set():
                raise DrtsError("stopped")
            self.say(f"{system.title}: {doing} (see {folder / 'log.txt'})")
            threads = {"OMP_NUM_THREADS": "1"} if jobs > 1 else {}
            command = [sys.executable, "-m", "allennlp", *arguments, "--file-friendly-logging"]
            with (folder / "log.txt").open("ab") as log:
                ended = subprocess.run(command, stdout=log, stderr=log, env=threads | os.environ)
            if ended.returncode:
                raise Location(log.name).error(f"{system.title} failed in {doing}")

        def produce(path: Path, doing: str, command: str, *arguments: Any) -> None:
            if path.exists():
                return
            if not trained.exists():
                how = "--recover" if any(run.glob("training_state_*")) else "--force"
                allennlp("training", "train", folder / "config.json", "-s", run, how)
                trained.touch()
            unfinished = path.with_suffix(".unfinished")
            allennlp(doing, command, run / "model.tar.gz", *arguments, "--output-file", unfinished)
            unfinished.replace(path)

        for data in system.published:
            options = ("--batch-size", "64", "--silent")
            produce(self.predictions(system, data), "parsing", "predict", self.gold(data), *options)
        if system.ill_formed:
            gold = self.gold(SENTENCES if SENTENCES in system.published else TEST)
            doing = "parsing without constraints"
            produce(self.unconstrained(system), doing, "evaluate", gold, "-o", _UNCONSTRAINED)


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(text.encode())
