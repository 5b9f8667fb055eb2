"""Fingerprints of models and their settings, which record what produced a parse."""

import json
from hashlib import sha256
from typing import Any

import torch

from drts_allennlp.archive_paths import shipped_name
from drts_allennlp.parses import Provenance

_DIGITS = 12


def weights_digest(model: torch.nn.Module) -> str:
    """Return a hash of a model's weights, which is the same on any device."""
    digest = sha256()
    for _, weight in sorted(model.state_dict().items()):
        digest.update(weight.cpu().contiguous().numpy().data)
    return digest.hexdigest()


def provenance(weights: str, dialect: str | None, config: str, device: torch.device) -> Provenance:
    """Return the provenance of the parses that a model produces with its current settings.

    Args:
        weights: The model's `weights_digest`.
        dialect: The output dialect that the model's reader requests. One set of weights may support
            several dialects.
        config: The model's config, with any overrides.
        device: The model's device.
    """
    one = torch.ones(1, 1, device=device)
    precision = str((one @ one).dtype)  # that of any autocast around the call
    fingerprint = _digest(weights, dialect)
    return Provenance(shipped_name(fingerprint), fingerprint, _digest(config, precision))


def _digest(*values: Any) -> str:
    return sha256(json.dumps(values).encode()).hexdigest()[:_DIGITS]
