"""Resumes an interrupted run from its partial output file."""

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

_UNSIGNED_SAMPLES = 5  # lines to parse again among those without provenance, as 0.2.0 wrote them
_SHARED_RELATIONS = 0.9
_NO_OUTPUT = "is no output line, so it cannot go on"


class Resumption:
    """Checks and repairs a partial output file, so that a new run can append to it.

    Call `scan`, parse the records that `again` returns, and pass the resulting lines to `check` and
    then to `repair`. Only `repair` modifies the file.

    Args:
        output: The output file, which need not exist.
        limits: The input limits of the new run.

    Attributes:
        kept: The number of existing parses that are kept.
    """

    def __init__(self, output: Path, limits: Limits) -> None:
        self._output, self._limits = output, limits
        self._size = self.kept = 0  # the bytes of its whole lines
        # By line number: sample lines that the new run must reproduce, and lines to parse again.
        self._samples: dict[int, tuple[Record, dict[str, Any]]] = {}
        self._failed: dict[int, Record] = {}
        self._edited: dict[int, dict[str, Any]] = {}  # the inputs whose other columns have changed

    def scan(self, records: Iterator[Record]) -> Iterator[None]:
        """Match each complete output line with the next input record, and yield once per line.

        Raises a ``DrtsError`` if a line is not the output for its record.
        """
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
        """Return the records to parse again: the samples for `check`, then those for `repair`."""
        return [*(record for record, _ in self._samples.values()), *self._failed.values()]

    def check(self, lines: Iterator[str]) -> None:
        """Raise a `DrtsError` unless the new run has the model and settings that wrote the file."""
        for number, (_, old) in self._samples.items():
            if difference := _difference(old, json.loads(next(lines))):
                raise self._location(number).error(
                    f"{difference}; --resume needs the same model and settings"
                )

    def repair(self, lines: Iterator[str]) -> None:
        """Replace the failed lines by the new ``lines``, and remove a truncated last line.

        In the other lines, the columns that are copied from the input are updated to their current
        values.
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
    """Return whether the input's gold or lemmas have changed since the output line was written."""
    has_lemmas = given.get("lemmas") and "clause_spans" not in given
    keys = ("gold", "lemmas") if has_lemmas else ("gold",)
    return any(_canonical(line.get(key)) != _canonical(given.get(key)) for key in keys)


def _has_gaps(line: dict[str, Any]) -> bool:
    return any(d.message.startswith(LEFT_OUT) for d in stored_warnings(line.get("warnings")))


def _difference(old: dict[str, Any], new: dict[str, Any]) -> str | None:
    """Describe how the runs behind two output lines for one record differ, or return ``None``."""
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
    """Guess from their contents whether the same model wrote two output lines.

    The lines need not be identical, since releases differ a little in how they join sentences.
    """
    before, now = ({c.split()[1] for c in line.get("clauses", ())} for line in (old, new))
    sizes = {len(line.get("alternatives") or ()) for line in (old, new)}
    is_as_sure = _has_gaps(old) or old.get("confidence") == new["confidence"]
    return len(sizes) == 1 and is_as_sure and len(before & now) >= _SHARED_RELATIONS * len(before)
