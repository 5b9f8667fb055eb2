"""The shipped archives, each with its card."""

from pathlib import Path

from drts_allennlp.errors import DrtsError

DEFAULT_MODEL = "gmb-document"
_FOLDER = Path(__file__).parent
_SUFFIX = ".tar.gz"


def shipped_models() -> dict[str, Path]:
    """Return the archive of each shipped model, by its name."""
    return {path.name.removesuffix(_SUFFIX): path for path in sorted(_FOLDER.glob(f"*{_SUFFIX}"))}


def model_path(model: str | Path = DEFAULT_MODEL) -> Path:
    """Return the archive of a shipped model, or the path of any other, which must exist."""
    shipped = shipped_models()
    path = shipped.get(model, Path(model)) if isinstance(model, str) else model
    if not path.exists():
        raise DrtsError(f"{model}: no such archive, nor a shipped model ({', '.join(shipped)})")
    return path
