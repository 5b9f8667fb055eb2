"""Lets commands declare their options with ``Annotated`` in every version of Typer.

AllenNLP's version pins allow only Typer 0.4, which does not support ``Annotated``.
"""

from collections.abc import Callable
from enum import Enum
from functools import wraps
from inspect import Parameter, signature
from typing import Any, Literal, get_args, get_origin

import typer

_enum: Any = Enum  # mypy wants the members of an enum written out


def option(*flags: str, **settings: Any) -> Callable[[Any], Any]:
    """Describe an option within ``Annotated``. It takes the settings of ``typer.Option``."""
    return lambda default: typer.Option(default, *flags, **settings)


def argument(**settings: Any) -> Callable[[Any], Any]:
    """Describe an argument within ``Annotated``. It takes the settings of ``typer.Argument``."""
    return lambda default: typer.Argument(default, **settings)


def for_typer(run: Callable[..., None]) -> Callable[..., None]:
    """Wrap ``run`` in a signature that Typer 0.4 understands.

    Options move from ``Annotated`` into default values, and each ``Literal`` becomes an enum.
    """
    parameters, literals = [], []
    for name, parameter in signature(run).parameters.items():
        kind, describe = get_args(parameter.annotation)
        choices = next(iter(get_args(kind)), None) if parameter.default is None else kind
        if get_origin(choices) is Literal:
            kind = _enum(name, {choice: choice for choice in get_args(choices)})
            literals.append(name)
        default = describe(... if parameter.default is Parameter.empty else parameter.default)
        parameters.append(parameter.replace(annotation=kind, default=default))

    @wraps(run)
    def command(**values: Any) -> None:
        run(**values | {name: values[name].value for name in literals if values[name]})

    command.__signature__ = signature(run).replace(parameters=parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command
