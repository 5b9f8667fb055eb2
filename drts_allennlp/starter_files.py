"""Locates the training configs and the fixtures.

They are inside the package in an installed wheel, and beside the package in a source checkout.
"""

from pathlib import Path

STARTER_FOLDERS = ("training_config", "fixtures")
_PACKAGE = Path(__file__).parent
STARTER_ROOT = _PACKAGE / "starter" if (_PACKAGE / "starter").is_dir() else _PACKAGE.parent
