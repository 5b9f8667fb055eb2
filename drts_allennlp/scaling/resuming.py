"""Goes on with an output file whose run was killed."""

import json
from collections.abc import Iterator
from pathlib import Path

from drts_allennlp.corpora import Record
from drts_allennlp.errors import Location


def skip_finished(output: Path, records: Iterator[Record]) -> Iterator[bool]:
    """Take a record for each whole line of ``output``, and yield whether that line is a parse.

    A line that does not belong to its record raises a `DrtsError`. A last line that was cut off is
    removed, but only once all before it are known to fit.
    """
    if not output.exists():
        return
    with output.open("rb+") as file:
        size = 0
        for number, line in enumerate(file, 1):
            if line.endswith(b"\n"):
                yield _is_parse(line, next(records, None), Location(str(output), number))
                size += len(line)
            elif not b'{"id": '.startswith(line[:7]):
                raise Location(str(output), number).error("is no output line, so it cannot go on")
        file.truncate(size)


def _is_parse(written: bytes, record: Record | None, location: Location) -> bool:
    if record is None:
        raise location.error("has more lines than the input has items")
    try:
        line = dict(json.loads(written))
    except (TypeError, ValueError):
        raise location.error("is no output line, so it cannot go on") from None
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
    return "error" not in line
