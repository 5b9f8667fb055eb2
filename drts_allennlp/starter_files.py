"""Where the configs and fixtures are: in a wheel, within the package; in a checkout, beside it."""

from pathlib import Path

STARTER_FOLDERS = ("training_config", "fixtures")
_PACKAGE = Path(__file__).parent
STARTER_ROOT = _PACKAGE / "starter" if (_PACKAGE / "starter").is_dir() else _PACKAGE.parent
