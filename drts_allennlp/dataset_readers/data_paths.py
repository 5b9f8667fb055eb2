"""A config's data path: what to read, and what to leave out."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from allennlp.common.checks import ConfigurationError

from drts_allennlp.text import respell


def paths_and_barred(data_path: Any) -> tuple[list[str], list[str]]:
    """Return the paths to read, and the paths of the corpora whose sentences are excluded.

    ``data_path`` is a path, a list of paths, or ``{paths: ..., without: ...}``.
    """
    selection = dict(data_path) if isinstance(data_path, Mapping) else {"paths": data_path}
    if set(selection) - {"without"} != {"paths"}:
        raise ConfigurationError(
            "a data path given as an object needs the key `paths`, and may have only `without` too"
        )
    return _listed(selection["paths"]), _listed(selection.get("without", []))


def fingerprint(tokens: Iterable[str]) -> str:
    """Return a key for a sentence that does not depend on how the sentence was tokenized."""
    text = "".join(map(respell, tokens)).lower()
    return "".join(filter(str.isalnum, text)) or text


def _listed(paths: Any) -> list[str]:
    return list(map(str, [paths] if isinstance(paths, str | os.PathLike) else paths))
