"""Keeps what has been made of a corpus, such as a release's trees, so that it is made once."""

import pickle
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from drts_allennlp.corpora.record import Record
from drts_allennlp.files import replacing

Item = TypeVar("Item")

_CONVERTERS = ("corpora/*.py", "meaning/**/*.py", "errors.py")


def cached(
    folder: Path, release: Path, selection: object, read: Callable[[], Iterable[Record]]
) -> list[Record]:
    """Return the records that ``read`` gives, from a file in ``folder`` if they were read before.

    They are read again if the ``release``, the ``selection`` or the converter's code has changed.
    """
    code = Path(__file__).parents[1]
    sources = (source for pattern in _CONVERTERS for source in sorted(code.glob(pattern)))
    converter = sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    records = (record for _ in [None] for record in read())  # It is called only if need be.
    return remembered(folder, release, (selection, converter), records)


def remembered(folder: Path, corpus: Path, options: object, items: Iterable[Item]) -> list[Item]:
    """Return the lazy ``items``, or those in ``folder`` if corpus and options are the same."""
    # A single XML file has its lemmas beside it.
    files = corpus.rglob("*") if corpus.is_dir() else [corpus, *corpus.parent.glob("en.tags")]
    stamps = [(str(f.absolute()), f.stat().st_size, f.stat().st_mtime_ns) for f in sorted(files)]
    key = sha256(repr((stamps, options)).encode())
    path = folder / f"{corpus.name}-{key.hexdigest()[:20]}.pickle"
    if path.exists():
        return pickle.loads(path.read_bytes())
    made = list(items)
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        pickle.dump(made, file)
    return made
