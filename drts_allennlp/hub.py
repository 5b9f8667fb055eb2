"""Fetches pretrained encoders from Hugging Face at pinned revisions, and explains failures."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from drts_allennlp.errors import DrtsError

# Archives hold only what was learnt on top of an encoder, so its weights must never change.
_REVISIONS = dict.fromkeys(
    ("FacebookAI/roberta-base", "roberta-base"), "e2da8e2f811d1448a5b465c236feacd80ffbac7b"
) | {"facebook/bart-large-mnli": "d7645e127eaf1aefc7862fd59a17a5aa8558b8ce"}
_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_ALLENNLP_TYPES = ("pretrained_transformer", "pretrained_transformer_mismatched")


class EncoderError(DrtsError):
    """A pretrained encoder is not cached on this machine and cannot be downloaded."""


def fetch(loader: Any, name: str, **options: Any) -> Any:
    """Load the encoder ``name`` with a ``transformers`` class such as ``AutoModel``.

    The encoder's pinned revision is used, if it has one.

    Raises:
        EncoderError: If the encoder cannot be fetched.
    """
    with _fetching(name):
        return loader.from_pretrained(_cached(name), revision=_REVISIONS.get(name), **options)


def is_cached(name: str) -> bool:
    """Return whether the pinned revision of a model is on this machine."""
    return _cached(name) != name


def _cached(name: str) -> str:
    """Return the folder of an encoder's pinned revision if it is cached, or else ``name``.

    Given a name, ``transformers`` would ask the hub about optional files, and retry for minutes.
    """
    if name not in _REVISIONS:
        return name
    from huggingface_hub import try_to_load_from_cache

    paths = [try_to_load_from_cache(name, file, revision=_REVISIONS[name]) for file in _FILES]
    return os.path.dirname(paths[0]) if all(isinstance(path, str) for path in paths) else name


@contextmanager
def pinning(config: Any, keys: Sequence[str]) -> Iterator[None]:
    """Make AllenNLP's transformer indexers and embedders load pinned revisions, as `fetch` does.

    Args:
        config: The config, which is changed in place. Build its components within this context.
        keys: The names of the arguments through which the components pass options to
            ``transformers``, such as ``tokenizer_kwargs``. The revision is added to each.
    """
    parts = list(_encoders(config))
    for part in parts:
        if revision := _REVISIONS.get(part["model_name"]):
            for key in keys:
                part[key] = {"revision": revision, **(part.get(key) or {})}
            if all(part[key]["revision"] == revision for key in keys):
                part["model_name"] = _cached(part["model_name"])
    with _fetching(parts[0]["model_name"] if parts else None):
        yield


def _encoders(config: Any) -> Iterator[dict[str, Any]]:
    config = getattr(config, "params", config)  # what AllenNLP's `Params` holds
    if isinstance(config, dict) and config.get("type") in _ALLENNLP_TYPES:
        yield from [config] * ("model_name" in config)
    elif isinstance(config, Mapping):
        for value in config.values():
            yield from _encoders(value)


@contextmanager
def _fetching(name: str | None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if name is None or error.filename:  # The error concerns one of the user's files.
            raise
        revision = f" --revision {_REVISIONS[name]}" if name in _REVISIONS else ""
        raise EncoderError(
            f"this model needs the encoder {name}, which is not on this machine and could not be "
            "fetched from Hugging Face. Where there is a network, run\n"
            f"    hf download {name}{revision} --include '*.json' '*.txt' '*.safetensors'\n"
            "and copy that machine's ~/.cache/huggingface here, or name the copy in HF_HOME. The "
            "shipped models without `-roberta` need no download.\n"
            f"The cause: {str(error).splitlines()[0]}"
        ) from None
