"""Keeps the released name of a method working after the method has been renamed."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)


def method_alias(old: str, new: str, **parameters: str) -> Callable[[Class], Class]:
    """Return a class decorator that makes ``old`` a second name of the method ``new``.

    The two names stay one method in every subclass, whichever of them it overrides. So the
    package calls only ``new``, and still reaches an override of ``old``. ``parameters`` maps
    each old parameter name that has changed too to its new one.

    Examples:
        >>> @method_alias("area", "size")
        ... class Shape:
        ...     def size(self):
        ...         return 1
        >>> class Double(Shape):
        ...     def area(self):
        ...         return 2 * super().area()
        >>> Double().size()
        2
    """

    def link(cls: type) -> None:
        defined = next(vars(base) for base in cls.__mro__ if {old, new} & vars(base).keys())
        if old not in defined:
            setattr(cls, old, _with_parameters(defined[new], parameters))
        elif new not in defined:
            setattr(cls, new, defined[old])

    def decorate(cls: Any) -> Any:
        earlier_hook = vars(cls).get("__init_subclass__")

        def on_subclass(subclass: Any, **options: Any) -> None:
            if earlier_hook:
                earlier_hook.__func__(subclass, **options)
            else:
                super(cls, subclass).__init_subclass__(**options)
            link(subclass)

        link(cls)
        cls.__init_subclass__ = classmethod(on_subclass)
        return cls

    return decorate


def _with_parameters(method: Any, new_names: dict[str, str]) -> Any:
    """Return ``method`` as a function that has the old parameter names."""
    if not new_names:
        return method

    @wraps(method)
    def alias(*arguments: Any, **keywords: Any) -> Any:
        return method(*arguments, **{new_names.get(key, key): keywords[key] for key in keywords})

    old_names = {new: old for old, new in new_names.items()}
    current = signature(method)
    renamed = [p.replace(name=old_names.get(p.name, p.name)) for p in current.parameters.values()]
    alias.__signature__ = current.replace(parameters=renamed)  # type: ignore[attr-defined]
    return alias
