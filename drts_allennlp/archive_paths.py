"""Where the shipped archives are."""

import json
from functools import cache
from pathlib import Path

from drts_allennlp.errors import DrtsError

DEFAULT_MODEL = "gmb-document"
_FOLDER = Path(__file__).with_name("pretrained")
_SUFFIX = ".tar.gz"
FINGERPRINTS = _FOLDER / "fingerprints.json"  # of each shipped model, by its name


def shipped_models() -> dict[str, Path]:
    """Return the archive of each shipped model, by its name."""
    return _archives(_FOLDER)


def model_path(model: str | Path = DEFAULT_MODEL) -> Path:
    """Return the archive of a shipped model, or the path of any other, which must exist."""
    return _path(model, shipped_models(), "model")


@cache
def shipped_name(fingerprint: str) -> str | None:
    """Return the name of the shipped model that has this fingerprint, if one has."""
    fingerprints = json.loads(FINGERPRINTS.read_bytes())
    return next((name for name in fingerprints if fingerprints[name] == fingerprint), None)


def ranker_path(ranker: str | Path) -> Path:
    """Return the archive of a shipped ranker of antecedents, or the path of any other."""
    return _path(ranker, _archives(_FOLDER / "coreference"), "ranker")


def _archives(folder: Path) -> dict[str, Path]:
    return {path.name.removesuffix(_SUFFIX): path for path in sorted(folder.glob(f"*{_SUFFIX}"))}


def _path(name: str | Path, shipped: dict[str, Path], kind: str) -> Path:
    path = shipped.get(name, Path(name)) if isinstance(name, str) else name
    if not path.exists():
        raise DrtsError(f"{name}: no such archive, nor a shipped {kind} ({', '.join(shipped)})")
    return path
