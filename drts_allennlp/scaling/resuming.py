"""Goes on with an output file whose run was killed."""

import json
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from drts_allennlp.analysis.warnings import LEFT_OUT
from drts_allennlp.corpora import Record
from drts_allennlp.corpora.columns import with_text
from drts_allennlp.errors import DrtsError, Location
from drts_allennlp.files import replacing
from drts_allennlp.limits import Limits
from drts_allennlp.outcomes import with_given
from drts_allennlp.parses import Provenance, stored_warnings

_UNSIGNED_SAMPLES = 5  # of the lines that do not say what wrote them, as those of 0.2.0 do not
_SHARED_RELATIONS = 0.9
_NO_OUTPUT = "is no output line, so it cannot go on"


class Resumption:
    """What an output file has, and what must be parsed again before lines are added to it.

    Call `scan`, parse the records of `again`, and give their lines to `check` and then `repair`.
    Until the last, the file is not touched.

    Args:
        output: The file. It need not exist.
        limits: Those of the new run.

    Attributes:
        kept: The number of parses that stay as they are.
    """

    def __init__(self, output: Path, limits: Limits) -> None:
        self._output, self._limits = output, limits
        self._size = self.kept = 0  # the bytes of its whole lines
        # By their numbers: lines that the new run must be able to write, and those to try again.
        self._samples: dict[int, tuple[Record, dict[str, Any]]] = {}
        self._failed: dict[int, Record] = {}
        self._edited: dict[int, dict[str, Any]] = {}  # the inputs whose other columns have changed

    def scan(self, records: Iterator[Record]) -> Iterator[None]:
        """Take a record for each whole line, and yield. One that is not its line's raises."""
        if not self._output.exists():
            return
        writers = Counter[Provenance | None]()
        with self._output.open("rb") as file:
            for number, written in enumerate(file, 1):
                location = self._location(number)
                if not written.endswith(b"\n"):
                    if not b'{"id": '.startswith(written[:7]):
                        raise location.error(_NO_OUTPUT)
                    return
                if (record := next(records, None)) is None:
                    raise location.error("has more lines than the input has items")
                line = _line_of(record, written, location)
                self._size += len(written)
                given = with_text(record, None).to_json()
                if "error" in line or _has_gaps(line) or _is_outdated(line, given):
                    self._failed[number] = record
                else:
                    self.kept += 1
                    if _canonical(with_given(line, given)) != _canonical(line):
                        self._edited[number] = given
                if "error" not in line:
                    writers[writer := Provenance.from_json(line.get("parsed_with"))] += 1
                    is_sample = writers[writer] <= (1 if writer else _UNSIGNED_SAMPLES)
                    if is_sample or self._is_past_limits(line):
                        self._samples[number] = (record, line)
                yield

    def again(self) -> list[Record]:
        """Return the records whose lines `check` and then `repair` take."""
        return [*(record for record, _ in self._samples.values()), *self._failed.values()]

    def check(self, lines: Iterator[str]) -> None:
        """Raise a `DrtsError` unless the new run has the file's model and settings."""
        for number, (_, old) in self._samples.items():
            if difference := _difference(old, json.loads(next(lines))):
                raise self._location(number).error(
                    f"{difference}; --resume needs the same model and settings"
                )

    def repair(self, lines: Iterator[str]) -> None:
        """Put new lines in the place of those that failed, and remove one that was cut off.

        The other lines get the present values of the columns that they pass through.
        """
        if not self._output.exists():
            return
        if not (self._failed or self._edited):
            with self._output.open("rb+") as file:
                file.truncate(self._size)
            return
        with replacing(self._output.resolve()) as new, self._output.open("rb") as old:
            shutil.copymode(self._output, new.name)
            for number, line in enumerate(_whole(old), 1):
                if number in self._edited:
                    updated = with_given(json.loads(line), self._edited[number])
                    new.write(f"{json.dumps(updated)}\n".encode())
                else:
                    new.write(next(lines).encode() if number in self._failed else line)

    def _location(self, number: int) -> Location:
        return Location(str(self._output), number)

    def _is_past_limits(self, line: dict[str, Any]) -> bool:
        try:
            self._limits.check("characters", len(line.get("text") or ""))
            self._limits.check_sentences(line.get("sentences") or ())
        except DrtsError:
            return True
        return False


def _whole(lines: Iterable[bytes]) -> Iterator[bytes]:
    return (line for line in lines if line.endswith(b"\n"))


def _line_of(record: Record, written: bytes, location: Location) -> dict[str, Any]:
    try:
        line = dict(json.loads(written))
    except (TypeError, ValueError):
        raise location.error(_NO_OUTPUT) from None
    given = {"id": record.id}
    if "error" not in line:
        # An output line whose text was edited gets new tokens.
        is_fed_back = "clause_spans" in record.fields and record.fields.get("text")
        keys = ("text",) if is_fed_back else ("text", "sentences")
        given |= {key: record.fields[key] for key in keys if record.fields.get(key)}
    if json.dumps(given) != json.dumps({key: line.get(key) for key in given}):
        raise location.error(
            f"is not the parse of {record.location}; --resume needs the same input"
        )
    return line


def _canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True)


def _is_outdated(line: dict[str, Any], given: dict[str, Any]) -> bool:
    """Whether the input has another gold than a line was scored with, or other lemmas."""
    has_lemmas = given.get("lemmas") and "clause_spans" not in given
    keys = ("gold", "lemmas") if has_lemmas else ("gold",)
    return any(_canonical(line.get(key)) != _canonical(given.get(key)) for key in keys)


def _has_gaps(line: dict[str, Any]) -> bool:
    return any(d.message.startswith(LEFT_OUT) for d in stored_warnings(line.get("warnings")))


def _difference(old: dict[str, Any], new: dict[str, Any]) -> str | None:
    """How the runs differ that wrote two lines for one record, if they do."""
    if "error" in new:
        return f"was parsed, and this run refuses it ({new['error']})"
    before, now = (Provenance.from_json(line.get("parsed_with")) for line in (old, new))
    if not before or not now:
        return None if _is_alike(old, new) else "is not what this run writes for its item"
    if before.fingerprint != now.fingerprint:
        earlier = "another release of " * (before.model == now.model is not None)
        return f"was parsed by {earlier}{before}, not by {now}"
    if before.settings != now.settings:
        return "was parsed with another --beam, --n-best, --precision or config"
    return None


def _is_alike(old: dict[str, Any], new: dict[str, Any]) -> bool:
    """Whether one model wrote both lines. Releases differ a little in how they join sentences."""
    before, now = ({c.split()[1] for c in line.get("clauses", ())} for line in (old, new))
    sizes = {len(line.get("alternatives") or ()) for line in (old, new)}
    is_as_sure = _has_gaps(old) or old.get("confidence") == new["confidence"]
    return len(sizes) == 1 and is_as_sure and len(before & now) >= _SHARED_RELATIONS * len(before)
