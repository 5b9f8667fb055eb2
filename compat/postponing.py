"""Puts off the imports that AllenNLP makes for parts which few programs use.

With today's libraries they take a third of its start. A module gets stand-ins for what it imports
from such a library, and a stand-in imports the real thing when it is first used.
"""

import builtins
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import SimpleNamespace
from typing import Any


class _StandIn:
    def __init__(self, module: str, name: str) -> None:
        self.__place = (module, name)

    def __real(self) -> Any:
        module, name = self.__place
        return getattr(__import__(module, fromlist=[name]), name)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # `typing` and `inspect` look for such names.
            raise AttributeError(name)
        return getattr(self.__real(), name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.__real()(*args, **kwargs)

    def __getitem__(self, key: Any) -> Any:
        return self.__real()[key]


def postponing(library: str) -> Callable[[Any], AbstractContextManager[None]]:
    """A repair for a module that has ``from library import ...``, or ``import library as ...``."""

    def import_later(name: str, scope: Any, local: Any, wanted: Any, level: int) -> Any:
        if name != library:
            return __import__(name, scope, local, wanted, level)
        if not wanted:
            name, _, last = name.rpartition(".")
            wanted = [last]
        return SimpleNamespace(**{attribute: _StandIn(name, attribute) for attribute in wanted})

    @contextmanager
    def repair(module: Any) -> Iterator[None]:
        module.__builtins__ = vars(builtins) | {"__import__": import_later}
        try:
            yield
        finally:
            module.__builtins__["__import__"] = __import__

    return repair
