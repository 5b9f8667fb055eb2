"""Loads model archives, and packs training runs into compact archives."""

import io
import json
import tarfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.params import parse_overrides, with_overrides
from allennlp.models.archival import Archive, extracted_archive, get_weights_path, load_archive

from drts_allennlp import plugin
from drts_allennlp.archive_files import write_archive
from drts_allennlp.archive_paths import loadable
from drts_allennlp.errors import Location
from drts_allennlp.hub import EncoderError

_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, tarfile.TarError, zlib.error)
# What AllenNLP says of a component that is not registered, and what helps here.
_ALLENNLP_ADVICE = " You should either use the --include-package flag"
_ADVICE = " If that component is your own, import its module first, or use --include-package."


@contextmanager
def _opening(path: str | Path) -> Iterator[None]:
    try:
        yield
    except EncoderError:
        raise
    except (*_DAMAGE, UnpicklingError, ConfigurationError) as error:
        cause, advice, _ = " ".join(str(error).split()).partition(_ALLENNLP_ADVICE)
        cause = (cause[:300] or type(error).__name__) + _ADVICE * bool(advice)
        raise Location(str(path)).error(f"cannot be loaded as a model: {cause}") from None


def open_archive(
    path: str | Path, overrides: Mapping[str, Any] | None = None, cuda_device: int = -1
) -> Archive:
    """Load a shipped model, an archive or a run's folder, or raise a `DrtsError`."""
    with loadable(path) as source, _opening(path):
        archive = load_archive(source, cuda_device, dict(overrides) if overrides else "")
    if not isinstance(archive.model, plugin.models.DocumentParser):
        raise Location(str(path)).error(
            "is not a semantic parser; use an archive of a `drts_parser` or an `sbn_parser`"
        )
    return archive


def _portable(config: dict[str, Any]) -> dict[str, Any]:
    """Return a training config that can be loaded without the files that the run started from.

    A ``from_archive`` model is replaced by that archive's model config, and the ``initializer`` and
    ``vocabulary`` keys are removed. ``config`` is changed in place.
    """
    if config["model"].get("type") == "from_archive":
        with extracted_archive(config["model"]["archive_file"]) as base:
            config["model"] = json.loads(Path(base, "config.json").read_bytes())["model"]
    config["model"].pop("initializer", None)
    config.pop("vocabulary", None)
    return config


def pack(source: Path, target: Path, overrides: str = "") -> None:
    """Write a run's config, vocabulary and float16 weights as an archive at ``target``.

    ``overrides`` is JSON that changes the config. Packing the same run twice gives identical bytes.
    """
    with _opening(source), ExitStack() as stack:
        folder = source if source.is_dir() else Path(stack.enter_context(extracted_archive(source)))
        config = _portable(Params.from_file(folder / "config.json").as_dict(quiet=True))
        config = with_overrides(config, parse_overrides(overrides))
        files = {f"vocabulary/{p.name}": p.read_bytes() for p in folder.glob("vocabulary/*.txt")}
        files["config.json"] = json.dumps(config, indent=2).encode()
        weights = torch.load(get_weights_path(folder), map_location="cpu")
    halved = io.BytesIO()
    torch.save(
        {key: w.half() if w.is_floating_point() else w for key, w in weights.items()}, halved
    )
    files["weights.th"] = halved.getvalue()
    write_archive(files, target)
