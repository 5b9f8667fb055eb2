"""Puts off the imports that AllenNLP makes for parts which few programs use.

With today's libraries they take most of its start. A module gets stand-ins for what it imports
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

    def __instancecheck__(self, instance: Any) -> bool:
        return isinstance(instance, self.__real())


class _Library(SimpleNamespace):
    """Stands in for a whole library, as ``import library`` gives it."""

    def __getattr__(self, name: str) -> Any:
        return _StandIn(self.__name__, name)


def postponing(*libraries: str, **supplied: Any) -> Callable[[Any], AbstractContextManager[None]]:
    """A repair for a module that imports these libraries, or names from them.

    ``supplied`` has the names that a library is to have in that module, beside its own.
    """

    def import_later(name: str, scope: Any, local: Any, wanted: Any, level: int) -> Any:
        if name not in libraries:
            return __import__(name, scope, local, wanted, level)
        # `import a.b as c` takes `b` from what this returns.
        return _Library(__name__=name if wanted else name.rpartition(".")[0] or name, **supplied)

    @contextmanager
    def repair(module: Any) -> Iterator[None]:
        module.__builtins__ = vars(builtins) | {"__import__": import_later}
        try:
            yield
        finally:
            module.__builtins__["__import__"] = __import__

    return repair
