"""A disk cache for data derived from a corpus, such as the converted trees of a release."""

import pickle
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from drts_allennlp.corpora.record import Record
from drts_allennlp.files import replacing

Item = TypeVar("Item")

_CODE = ("coreference/*.py", "corpora/*.py", "english/*.py", "meaning/**/*.py", "errors.py")


def cached(
    folder: Path, release: Path, selection: object, read: Callable[[], Iterable[Record]]
) -> list[Record]:
    """Return a corpus release's records from the disk cache in ``folder``.

    On a cache miss, ``read`` is called and its records are stored. ``selection`` says which
    documents ``read`` returns; its ``repr`` is part of the cache key.
    """
    records = (record for _ in [None] for record in read())  # Lazy: read only on a cache miss.
    return remembered(folder, release, selection, records)


def remembered(
    folder: Path, corpus: Path, options: object, items: Iterable[Item], models: Iterable[Path] = ()
) -> list[Item]:
    """Return ``items`` as a list, using the cache in ``folder``.

    ``items`` should be a lazy iterable: it is consumed and stored only on a cache miss. The cache
    is invalidated by a change to the ``corpus``, the ``options``, the ``models`` that produce the
    items, or the source code.
    """
    sources = [corpus, *corpus.parent.glob("en.tags"), *models]  # XML has its lemmas beside it.
    files = (f for source in sources for f in (source.rglob("*") if source.is_dir() else [source]))
    stamps = [(str(f.absolute()), f.stat().st_size, f.stat().st_mtime_ns) for f in sorted(files)]
    key = sha256(repr((stamps, options)).encode())
    for pattern in _CODE:
        for module in sorted(Path(__file__).parents[1].glob(pattern)):
            key.update(module.read_bytes())
    path = folder / f"{corpus.name}-{key.hexdigest()[:20]}.pickle"
    if path.exists():
        return pickle.loads(path.read_bytes())
    computed = list(items)
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        pickle.dump(computed, file)
    return computed
