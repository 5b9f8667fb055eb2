"""The packages in which users register their own components with AllenNLP."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from drts_allennlp.errors import DrtsError

_PLUGIN_FILES = (".allennlp_plugins", "~/.allennlp/plugins")


class UserPackages(NamedTuple):
    """The packages to import before a model is loaded. This object can be sent to a worker.

    Attributes:
        names: The names of the packages.
        folder: The folder to search for packages that are not installed.
    """

    names: tuple[str, ...] = ()
    folder: str = "."

    @classmethod
    def find(cls, included: Iterable[str] | None) -> "UserPackages":
        """Return the packages listed in AllenNLP's plugin files, plus the ``included`` packages."""
        files = filter(Path.is_file, (Path(os.path.expanduser(name)) for name in _PLUGIN_FILES))
        listed = (name for file in files for name in file.read_text("utf-8-sig").split())
        return cls(tuple(dict.fromkeys([*listed, *(included or ())])), os.getcwd())

    def load(self) -> None:
        """Import each package with its modules, or raise a `DrtsError`."""
        for name in self.names:
            from allennlp.common.util import import_module_and_submodules

            if self.folder not in sys.path:
                sys.path.append(self.folder)
            try:
                import_module_and_submodules(name)
            except (ImportError, SyntaxError) as error:
                raise DrtsError(f"the package {name!r} cannot be imported: {error}") from None
