"""Keeps the converted documents of a release, so that its XML is read only once."""

import pickle
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path

from drts_allennlp.corpora.record import Record
from drts_allennlp.files import replacing

_CONVERTERS = ("corpora/*.py", "meaning/**/*.py", "errors.py")


def cached(
    folder: Path, release: Path, selection: object, read: Callable[[], Iterable[Record]]
) -> list[Record]:
    """Return the records that ``read`` gives, from a file in ``folder`` if they were read before.

    They are read again if the ``release``, the ``selection`` or the converter's code has changed.
    """
    # A single XML file has its lemmas beside it.
    files = (
        release.rglob("en.*") if release.is_dir() else [release, *release.parent.glob("en.tags")]
    )
    stamps = [(str(f.absolute()), f.stat().st_size, f.stat().st_mtime_ns) for f in sorted(files)]
    key = sha256(repr((stamps, selection)).encode())
    for pattern in _CONVERTERS:
        for source in sorted(Path(__file__).parents[1].glob(pattern)):
            key.update(source.read_bytes())
    path = folder / f"{release.name}-{key.hexdigest()[:20]}.pickle"
    if path.exists():
        return pickle.loads(path.read_bytes())
    records = list(read())
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        pickle.dump(records, file)
    return records
