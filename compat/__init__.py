"""An import hook that keeps AllenNLP 2.10.1 running on current libraries.

A ``.pth`` file calls `install` at every Python start, so this module imports next to nothing.
The repairs themselves are loaded when AllenNLP is.
"""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

TYPE_CHECKING = False  # Importing `typing` would slow every Python start.
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType


class _RepairingLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        from .repairs import REPAIRS

        with REPAIRS[module.__name__](module):
            super().exec_module(module)


class _RepairingFinder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] != "allennlp":
            return None
        from .repairs import REPAIRS

        spec = PathFinder.find_spec(name, path) if name in REPAIRS else None
        if spec is not None and spec.origin is not None:
            spec.loader = _RepairingLoader(name, spec.origin)
        return spec


def install() -> None:
    """Install the import hook that patches AllenNLP's modules. A second call changes nothing."""
    if _RepairingFinder not in sys.meta_path:
        sys.meta_path.insert(0, _RepairingFinder)
