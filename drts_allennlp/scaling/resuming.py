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

_UNSIGNED_SAMPLES = 5  # how many lines without `parsed_with` (from version 0.2.0) are checked
_SHARED_RELATIONS = 0.9
_NO_OUTPUT = "is no output line of `drts parse`, so --resume cannot continue this file"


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
        self._size = self.kept = 0  # `_size` counts the bytes of the file's complete lines.
        # By line number: sample lines that the new run must reproduce, and lines to parse again.
        self._samples: dict[int, tuple[Record, dict[str, Any]]] = {}
        self._failed: dict[int, Record] = {}
        self._edited: dict[int, dict[str, Any]] = {}  # the inputs whose other columns have changed

    def scan(self, records: Iterator[Record]) -> Iterator[None]:
        """Consume one input record for each complete line of the output file.

        This notes which lines to keep and which to parse again, and leaves ``records`` at the first
        record without output. It yields once per line, for a progress bar. A line that is not the
        output for its record raises a `DrtsError`.
        """
        if not self._output.exists():
            return
        provenance_counts = Counter[Provenance | None]()
        with self._output.open("rb") as file:
            for number, raw_line in enumerate(file, 1):
                location = self._location(number)
                if not raw_line.endswith(b"\n"):
                    if not b'{"id": '.startswith(raw_line[:7]):
                        raise location.error(_NO_OUTPUT)
                    return
                if (record := next(records, None)) is None:
                    raise location.error("has more lines than the input has items")
                line = _line_of(record, raw_line, location)
                self._size += len(raw_line)
                input_line = with_text(record, None).to_json()
                if "error" in line or _has_skipped_text(line) or _is_outdated(line, input_line):
                    self._failed[number] = record
                else:
                    self.kept += 1
                    if _canonical(with_given(line, input_line)) != _canonical(line):
                        self._edited[number] = input_line
                if "error" not in line:
                    provenance_counts[
                        provenance := Provenance.from_json(line.get("parsed_with"))
                    ] += 1
                    is_sample = provenance_counts[provenance] <= (
                        1 if provenance else _UNSIGNED_SAMPLES
                    )
                    if is_sample or self._is_past_limits(line):
                        self._samples[number] = (record, line)
                yield

    def again(self) -> list[Record]:
        """Return the already processed records that must be parsed again.

        First come sample records, which `check` uses to verify that the model and the settings are
        unchanged. Then come the records whose lines `repair` replaces: lines with an error or a
        skipped sentence, and lines whose gold tree or lemmas have changed in the input.
        """
        return [*(record for record, _ in self._samples.values()), *self._failed.values()]

    def check(self, lines: Iterator[str]) -> None:
        """Raise a `DrtsError` unless the new run has the model and settings that wrote the file.

        ``lines`` are the new output lines for the records of `again`. Only the lines of the sample
        records are consumed, and each is compared with its old line.
        """
        for number, (_, old) in self._samples.items():
            if difference := _difference(old, json.loads(next(lines))):
                raise self._location(number).error(
                    f"{difference}; --resume needs the same model and settings"
                )

    def repair(self, lines: Iterator[str]) -> None:
        """Replace the file's failed or outdated lines, and remove a truncated last line.

        ``lines`` are the new output lines that remain after `check`. In the lines that are kept,
        the columns copied from the input are updated to their current values.
        """
        if not self._output.exists():
            return
        if not (self._failed or self._edited):
            with self._output.open("rb+") as file:
                file.truncate(self._size)
            return
        with replacing(self._output.resolve()) as new, self._output.open("rb") as old:
            shutil.copymode(self._output, new.name)
            for number, line in enumerate(_complete_lines(old), 1):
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


def _complete_lines(lines: Iterable[bytes]) -> Iterator[bytes]:
    return (line for line in lines if line.endswith(b"\n"))


def _line_of(record: Record, raw_line: bytes, location: Location) -> dict[str, Any]:
    try:
        line = dict(json.loads(raw_line))
    except (TypeError, ValueError):
        raise location.error(_NO_OUTPUT) from None
    expected = {"id": record.id}
    if "error" not in line:
        # An output line whose text was edited gets new tokens.
        is_fed_back = "clause_spans" in record.fields and record.fields.get("text")
        keys = ("text",) if is_fed_back else ("text", "sentences")
        expected |= {key: record.fields[key] for key in keys if record.fields.get(key)}
    if json.dumps(expected) != json.dumps({key: line.get(key) for key in expected}):
        raise location.error(
            f"is not the parse of {record.location}; --resume needs the same input"
        )
    return line


def _canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True)


def _is_outdated(line: dict[str, Any], input_line: dict[str, Any]) -> bool:
    """Return whether the input's gold or lemmas have changed since the output line was written."""
    has_lemmas = input_line.get("lemmas") and "clause_spans" not in input_line
    keys = ("gold", "lemmas") if has_lemmas else ("gold",)
    return any(_canonical(line.get(key)) != _canonical(input_line.get(key)) for key in keys)


def _has_skipped_text(line: dict[str, Any]) -> bool:
    return any(d.message.startswith(LEFT_OUT) for d in stored_warnings(line.get("warnings")))


def _difference(old: dict[str, Any], new: dict[str, Any]) -> str | None:
    """Compare a record's ``old`` and ``new`` output lines for a change of model or settings.

    Return the change as part of an error message, such as "was parsed by gmb-document, not by
    pmb-en", or `None` if there is no change.
    """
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
    """Guess whether the same model wrote two output lines, if one lacks ``parsed_with``.

    The lines need the same number of alternatives and, unless the old line skipped a sentence, the
    same confidence. The new line must have 90% of the old line's relations: not all, since versions
    of this package differ a little in how they join sentences.
    """
    before, now = ({c.split()[1] for c in line.get("clauses", ())} for line in (old, new))
    sizes = {len(line.get("alternatives") or ()) for line in (old, new)}
    has_same_confidence = _has_skipped_text(old) or old.get("confidence") == new["confidence"]
    return (
        len(sizes) == 1
        and has_same_confidence
        and len(before & now) >= _SHARED_RELATIONS * len(before)
    )
