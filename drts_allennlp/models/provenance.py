"""Tells models and their settings apart, so that a parse can say what wrote it."""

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
    """Return the provenance of what a model parses now.

    Args:
        weights: Its `weights_digest`.
        dialect: The dialect that its reader asks it for. One set of weights may speak several.
        config: Its config, with any overrides.
        device: Its device.
    """
    one = torch.ones(1, 1, device=device)
    precision = str((one @ one).dtype)  # that of any autocast around the call
    fingerprint = _digest(weights, dialect)
    return Provenance(shipped_name(fingerprint), fingerprint, _digest(config, precision))


def _digest(*values: Any) -> str:
    return sha256(json.dumps(values).encode()).hexdigest()[:_DIGITS]
