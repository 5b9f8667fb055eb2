"""Makes AllenNLP start faster by importing its slow, rarely used dependencies lazily.

With current versions, libraries such as ``transformers`` take most of AllenNLP's import time. An
AllenNLP module gets a proxy for each name that it imports from such a library, and the proxy
imports the real object on first use.
"""

import builtins
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import SimpleNamespace
from typing import Any


class _StandIn:
    """A proxy for ``module.name``, which imports ``module`` on first use."""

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
    """A proxy for a library that is not yet imported. Each attribute is a lazy `_StandIn`."""

    def __getattr__(self, name: str) -> Any:
        return _StandIn(self.__name__, name)


def postponing(*libraries: str, **supplied: Any) -> Callable[[Any], AbstractContextManager[None]]:
    """Return a patch that makes a module import ``libraries`` lazily.

    The patch takes the module, and returns a context manager within which to execute the module.
    ``supplied`` adds or overrides attributes of the libraries as that module sees them, as in
    ``AdamW=...``.
    """

    def import_later(name: str, scope: Any, local: Any, fromlist: Any, level: int) -> Any:
        if name not in libraries:
            return __import__(name, scope, local, fromlist, level)
        # `import a.b as c` takes `b` from what this returns.
        return _Library(__name__=name if fromlist else name.rpartition(".")[0] or name, **supplied)

    @contextmanager
    def repair(module: Any) -> Iterator[None]:
        module.__builtins__ = vars(builtins) | {"__import__": import_later}
        try:
            yield
        finally:
            module.__builtins__["__import__"] = __import__

    return repair
