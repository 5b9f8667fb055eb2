"""Trains each system and parses with it. A step is skipped if its output file already exists."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice, takewhile
from pathlib import Path
from threading import Event
from typing import Any

import _jsonnet

from drts_allennlp.corpora import GOLD_FIRST, Record, read_records
from drts_allennlp.corpora.lines import read_lines
from drts_allennlp.corpora.releases import EmptySelection
from drts_allennlp.corpora.sentence_records import by_sentence
from drts_allennlp.errors import DrtsError, Location
from drts_allennlp.experiments.outcome import Outcome, scored_items
from drts_allennlp.experiments.systems import DEV, SENTENCES, SYSTEMS, TEST, System
from drts_allennlp.files import replacing
from drts_allennlp.starter_files import STARTER_ROOT

OUTCOME = "outcome.json"  # in each system's folder
_HELD_BACK_SHARE, _MOST_HELD_BACK = 20, 300  # Validate on 1 item in 20, and on at most 300.
_UNCONSTRAINED = json.dumps({"model.search": {"type": "greedy", "constrained": False}})


@dataclass(frozen=True)
class Experiment:
    """One run of all the paper's systems.

    Attributes:
        folder: The folder for the training runs and the results.
        release: A release of the GMB.
        sentences: The training corpora and the test corpus for the sentence-level parsers. If not
            given, the release's sentences are used.
        size: The size of the networks: ``paper``, ``small`` or ``tiny``.
        epochs: The number of training epochs for every system.
        cuda_device: The index of a GPU, or -1 for the CPU.
        say: A function that is called with each progress message.
        patience: If given, a system stops training when its F1 on validation data, held out from
            its training data, has not risen for this many epochs. ``epochs`` is then a maximum.
        vectors: A file of fixed word vectors for every system, in GloVe or word2vec text format.
    """

    folder: Path
    release: str
    sentences: tuple[Sequence[str], str] | None
    size: str
    epochs: int
    cuda_device: int
    say: Callable[[str], None]
    patience: int | None = None
    vectors: str | None = None

    @cached_property
    def test_split(self) -> str:
        """The split used for testing: ``test``, or ``dev`` if the release has no test documents."""
        try:
            next(read_records(self.release, parts=TEST))
        except EmptySelection:
            self.say("The release has no test documents; its dev documents stand in for them.")
            return DEV
        return TEST

    def gold(self, data: str) -> Path:
        """Return the path of the gold trees for a data set: ``sentences``, ``dev`` or ``test``."""
        return self.folder / f"{self.test_split if data == TEST else data}.jsonl"

    def predictions(self, system: System, data: str) -> Path:
        """Return the path of a system's parses of ``sentences``, ``dev`` or ``test``."""
        return self.folder / system.config / self.gold(data).name

    def unconstrained(self, system: System) -> Path:
        """Return the path of the JSON file with a system's metrics for Table 5.

        They are measured by decoding without the constraints that keep a tree well-formed.
        """
        return self.folder / system.config / "unconstrained.json"

    def learning_curve(self, system: System) -> list[float]:
        """Return a system's exact-match F1 on the validation data after each epoch.

        The list is empty without ``patience``, since there is then no validation data.
        """
        run = self.folder / system.config / "run"
        epochs = takewhile(Path.exists, (run / f"metrics_epoch_{n}.json" for n in count()))
        metrics = (json.loads(path.read_text(encoding="utf-8")) for path in epochs)
        return [epoch["validation_exact_f1"] for epoch in metrics] if self.patience else []

    def is_done(self, system: System) -> bool:
        """Return whether all of a system's prediction files exist."""
        files = [self.predictions(system, data) for data in system.published]
        return all(map(Path.exists, files + [self.unconstrained(system)] * bool(system.ill_formed)))

    def outcome(self, system: System) -> Outcome | None:
        """Return a system's evaluation results, or `None` if the system has not finished.

        The first call scores the system's predictions, and stores the results in ``outcome.json``.
        """
        path = self.folder / system.config / OUTCOME
        if not path.exists() and self.is_done(system):
            self.say(f"{system.title}: scoring")
            files = {d: (self.predictions(system, d), self.gold(d)) for d in system.published}
            scored = {pair: scored_items(*pair) for pair in set(files.values())}
            items = {data: scored[pair] for data, pair in files.items()}
            metrics = (
                json.loads(self.unconstrained(system).read_bytes()) if system.ill_formed else {}
            )
            _write(path, Outcome(items, metrics, self.learning_curve(system)).to_text())
        return Outcome.read(path) if path.exists() else None

    def run(self, jobs: int, systems: Sequence[System] = SYSTEMS) -> None:
        """Train these systems and parse with them, ``jobs`` at a time."""
        self._write_gold(DEV, lambda: read_records(self.release, parts=DEV))
        self._write_gold(TEST, lambda: read_records(self.release, parts=TEST))
        for system in SYSTEMS:
            self._write_config(system)
        self._write_gold(SENTENCES, self._test_sentences)
        stop = Event()
        with ThreadPoolExecutor(jobs) as pool:
            try:
                list(pool.map(lambda system: self._run(system, jobs, stop), systems))
            finally:
                stop.set()

    def _test_sentences(self) -> Iterable[Record]:
        if self.sentences:
            return read_records(self.sentences[1])
        return by_sentence(read_records(self.release, parts=self.test_split))

    def _write_gold(self, data: str, records: Callable[[], Iterable[Record]]) -> None:
        self._write_items(self.gold(data), records)

    def _write_items(self, path: Path, records: Callable[[], Iterable[Record]]) -> None:
        if path.exists():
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
            raise DrtsError(f"there are no {path.stem} items to score on")
        _write(path, "".join(lines))

    @cached_property
    def _settings(self) -> str:
        """The Jsonnet fields that are added to every system's config."""
        fields: dict[str, object] = {"epochs": self.epochs}
        if self.vectors:
            fields |= {
                "pretrained_file": self.vectors,
                "pretrained_dim": _vector_size(self.vectors),
            }
        return ", ".join(f"{name}:: {json.dumps(value)}" for name, value in fields.items())

    def _write_config(self, system: System) -> None:
        files = [system.config + ".jsonnet"]
        files += [] if self.size == "paper" else [f"lib/{self.size}.libsonnet"]
        files += ["lib/vectors.libsonnet"] if self.vectors else []
        imports = [
            f"(import {json.dumps(str(STARTER_ROOT / 'training_config' / f))})" for f in files
        ]
        source = " + ".join([*imports, f"{{ {self._settings} }}"])
        config = json.loads(_jsonnet.evaluate_snippet(system.config, source))
        # The best epoch must not be selected on the data that the system is scored on.
        del config["validation_data_path"]
        # Exclude the scored data from training: the GMB has some sentences in several parts.
        scored = sorted({str(self.gold(DEV)), str(self.gold(TEST))})
        config["train_data_path"] = {"paths": self.release, "without": scored}
        config["trainer"]["cuda_device"] = self.cuda_device
        if SENTENCES in system.published and self.sentences:
            config["train_data_path"] = {"paths": self.sentences[0], "without": [self.sentences[1]]}
        elif SENTENCES in system.published:
            config["dataset_reader"] |= {"type": "gmb", "parts": "train", "unit": "sentence"}
        if self.patience:
            self._hold_back(config)
            config["trainer"] |= until_converged(self.patience)
        path, text = self.folder / system.config / "config.json", json.dumps(config, indent=2)
        if path.exists() and path.read_text(encoding="utf-8") != text:
            cause = "holds an experiment with other data or settings; name another folder"
            raise Location(str(self.folder)).error(cause)
        _write(path, text)

    def _hold_back(self, config: dict[str, Any]) -> None:
        """Edit ``config`` to hold out the start of the first training corpus for validation."""
        data = config["train_data_path"]
        is_release = data["paths"] == self.release
        corpus = f"{self.release}[train]" if is_release else data["paths"][0]
        validation_path = (
            self.folder / f"held-back-{'documents' if is_release else SENTENCES}.jsonl"
        )
        self._write_items(validation_path, lambda: _validation_records(read_records(corpus)))
        data["without"].append(str(validation_path))
        config["validation_data_path"] = str(validation_path)

    def _run(self, system: System, jobs: int, stop: Event) -> None:
        folder = self.folder / system.config
        run, trained = folder / "run", folder / "trained"
        if (folder / OUTCOME).exists():
            return

        def allennlp(activity: str, *arguments: Any) -> None:
            if stop.is_set():
                raise DrtsError("stopped")
            self.say(f"{system.title}: {activity} (see {folder / 'log.txt'})")
            threads = {"OMP_NUM_THREADS": "1"} if jobs > 1 else {}
            command = [sys.executable, "-m", "allennlp", *arguments, "--file-friendly-logging"]
            with (folder / "log.txt").open("ab") as log:
                process = subprocess.run(command, stdout=log, stderr=log, env=threads | os.environ)
            if process.returncode:
                raise Location(log.name).error(f"{system.title} failed in {activity}")

        def produce(path: Path, activity: str, command: str, *arguments: Any) -> None:
            if path.exists():
                return
            if not trained.exists():
                start_flag = "--recover" if any(run.glob("training_state_*")) else "--force"
                allennlp("training", "train", folder / "config.json", "-s", run, start_flag)
                trained.touch()
            unfinished = path.with_suffix(".unfinished")
            allennlp(
                activity, command, run / "model.tar.gz", *arguments, "--output-file", unfinished
            )
            unfinished.replace(path)

        for data in system.published:
            options = ("--batch-size", "64", "--silent")
            produce(self.predictions(system, data), "parsing", "predict", self.gold(data), *options)
        if system.ill_formed:
            gold = self.gold(SENTENCES if SENTENCES in system.published else TEST)
            activity = "parsing without constraints"
            produce(self.unconstrained(system), activity, "evaluate", gold, "-o", _UNCONSTRAINED)


def until_converged(patience: int) -> dict[str, Any]:
    """Return trainer settings that stop training after ``patience`` epochs without a better F1."""
    # A learning rate that decays to zero by a fixed epoch would make any system look converged.
    plateau = {"type": "reduce_on_plateau", "mode": "max", "factor": 0.5, "patience": 1}
    return {"patience": patience, "learning_rate_scheduler": plateau}


def _vector_size(path: str) -> int:
    lines = list(islice(read_lines(path), 2))
    if not lines:
        raise Location(path).error("there are no word vectors")
    line = lines[-1]  # Word2vec's first line only counts the words.
    try:
        vector = [float(number) for number in line.text.split()[1:]]
    except ValueError:
        vector = []
    if not vector:
        raise line.location.error("this is not a word and the numbers of its vector")
    return len(vector)


def _validation_records(records: Iterable[Record]) -> list[Record]:
    """Return the first twentieth of the records: at least 1 record, and at most 300."""
    start = list(islice(records, _HELD_BACK_SHARE * _MOST_HELD_BACK))
    return start[: max(1, len(start) // _HELD_BACK_SHARE)]


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(text.encode())
