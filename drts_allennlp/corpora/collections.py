"""Several files, or a folder of them, as one corpus."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from drts_allennlp.corpora.record import Record
from drts_allennlp.corpora.sources import read_records, source_path, with_data_folder
from drts_allennlp.errors import DrtsError, Location

_RELEASE_FILES = ("en.drs.xml", "en.drs.sbn")


def files_of(sources: Sequence[str]) -> list[str]:
    """Expand each folder in ``sources`` recursively into its files, sorted by name.

    A folder that holds a GMB or PMB release is not expanded. Files and subfolders whose names start
    with a dot are skipped. A source that does not exist raises a `DrtsError`.
    """
    files: list[str] = []
    for source in sources:
        source_path(source)
        folder = Path(with_data_folder(source))
        contents = sorted(_files_in(folder)) if folder.is_dir() else []
        if folder.is_dir() and not contents:
            raise Location(source).error("the folder has no file")
        is_release = any(path.name in _RELEASE_FILES for path in contents)
        files += [source] if is_release or not contents else map(str, contents)
    return files


def _files_in(folder: Path) -> Iterator[Path]:
    for root, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(root, name) for name in names if not name.startswith("."))


def read_files(files: Sequence[str], **options: Any) -> Iterator[Record]:
    """Yield the records of each file in turn, passing ``options`` to `read_records`.

    If there are several files, an unreadable or empty file yields one record with a ``problem``,
    and an item without an id is identified by its file name and its number in that file.
    """
    if len(files) == 1:
        yield from read_records(files[0], **options)
        return
    for file in files:
        record = None
        try:
            for record in read_records(file, **options):
                yield (
                    record
                    if "id" in record.fields
                    else replace(record, title=f"{file}:{record.id}")
                )
            if record is None:
                raise DrtsError("holds no text")
        except DrtsError as error:
            yield Record(
                Location(file), {}, problem=str(error).removeprefix(f"{file}: "), title=file
            )
