"""Locates the archives of the shipped models, the pretrained models that come with the package.

Each set of weights is stored once. A model that differs from another only in its config, such as
``gmb-sentence`` from ``gmb-document``, reuses the other model's archive. The `MANIFEST` lists its
``changes`` to the config.
"""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, reduce
from hashlib import sha256
from operator import getitem
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from drts_allennlp.archive_files import read_archive, write_archive
from drts_allennlp.errors import DrtsError

DEFAULT_MODEL = "gmb-document"
FOLDER = Path(__file__).with_name("pretrained")
MANIFEST = FOLDER / "shipped.json"
SUFFIX = ".tar.gz"


def shipped_names() -> list[str]:
    """Return the names of the shipped models."""
    return list(_manifest())


def shipped_name(fingerprint: str) -> str | None:
    """Return the name of the shipped model that has this fingerprint, or `None`.

    A fingerprint is a hash that identifies a model. Each output line has it in ``parsed_with``.
    """
    entries = _manifest().items()
    return next((name for name, entry in entries if entry["fingerprint"] == fingerprint), None)


def shipped_models() -> dict[str, Path]:
    """Return the `model_path` of each shipped model, by its name."""
    return {name: model_path(name) for name in shipped_names()}


def model_path(model: str | Path = DEFAULT_MODEL) -> Path:
    """Return the archive path for a shipped model's name, or for the path of an existing model.

    For a model that shares another model's weights, a complete archive and its model card are
    written to the user's cache.
    """
    stored = stored_path(model)
    if not (changes := _changes(model)):
        return stored
    from platformdirs import user_cache_path

    version = sha256(stored.read_bytes() + json.dumps(changes).encode()).hexdigest()[:12]
    path = user_cache_path("drts_allennlp") / "models" / version / f"{model}{SUFFIX}"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(FOLDER / f"{model}.md", path.parent)
        write_archive(_changed(stored, changes), path, compression=1)
    return path


def stored_path(model: str | Path) -> Path:
    """Return the existing archive or folder that holds a model's weights, or raise a `DrtsError`.

    ``model`` is a shipped model's name or a path. Unlike `model_path`, this writes nothing: for a
    model that shares another model's weights, it returns the other model's archive.
    """
    entries = _manifest().items()
    paths = {name: FOLDER / f"{entry.get('weights', name)}{SUFFIX}" for name, entry in entries}
    return _path(model, paths, "model")


@contextmanager
def loadable(model: str | Path) -> Iterator[Path]:
    """Provide a path from which AllenNLP can load a model, for the duration of the context.

    Unlike `model_path`, this leaves no file behind.
    """
    if not (changes := _changes(model)):
        yield stored_path(model)
        return
    with TemporaryDirectory() as folder:
        for name, content in _changed(stored_path(model), changes).items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_bytes(content)
        yield Path(folder)


def ranker_path(ranker: str | Path) -> Path:
    """Return the archive path of an antecedent ranker, given a shipped name or a path."""
    return _path(ranker, _archives_in("coreference"), "ranker")


def syntax_path(network: str | Path) -> Path:
    """Return the archive path of a syntax network, given a shipped name or a path."""
    return _path(network, _archives_in("syntax"), "syntax network")


def _archives_in(folder: str) -> dict[str, Path]:
    archives = sorted((FOLDER / folder).glob(f"*{SUFFIX}"))
    return {path.name.removesuffix(SUFFIX): path for path in archives}


@cache
def _manifest() -> dict[str, dict[str, Any]]:
    return json.loads(MANIFEST.read_bytes())


def _changes(model: str | Path) -> dict[str, Any]:
    return _manifest().get(model, {}).get("changes", {}) if isinstance(model, str) else {}


def _changed(archive: Path, changes: dict[str, Any]) -> dict[str, bytes]:
    """Return an archive's files, with ``changes`` applied to its config.

    The keys of ``changes`` are dotted paths, such as ``model.discourse``.
    """
    files = read_archive(archive)
    config = json.loads(files["config.json"])
    for key, value in changes.items():
        *outer, last = key.split(".")
        reduce(getitem, outer, config)[last] = value
    return files | {"config.json": json.dumps(config, indent=2).encode()}


def _path(name: str | Path, shipped: dict[str, Path], kind: str) -> Path:
    path = shipped.get(name, Path(name)) if isinstance(name, str) else name
    if not path.exists():
        raise DrtsError(f"{name}: no such archive, nor a shipped {kind} ({', '.join(shipped)})")
    return path
