"""Lists what programs may rely on: public signatures, registered names, config keys and flags.

For a new release, `python -m tests.released.surface > tests/released/version-N/surface.json`.
"""

import dataclasses
import inspect
import json
import pkgutil
from importlib import import_module

from allennlp.common import Registrable
from allennlp.common.from_params import infer_constructor_params
from typer.main import get_command

import drts_allennlp
from drts_allennlp import plugin
from drts_allennlp.commands import app

PACKAGE = drts_allennlp.__name__
# The manual names these, or makes a subclass use them, and they are in no package's `__all__`.
IN_THE_MANUAL = [
    "modules.alignment:Alignment",
    "modules.attention:DecoderAttention",
    "modules.copying:Copying",
    "modules.joining.joiner:Joiner",
    "modules.joining.joiner:Linker",
    "modules.joining.referents:Referent",
    "modules.search:Found",
    "modules.search:Search",
    "modules.search:Stepper",
    "modules.sentence_encoders:SentenceEncoder",
    "text.spans:Span",
]
PLAIN = (bool, int, float, str, type(None))


def parameters(declared):
    """Each as `name`, or as `name=default`; with `*` before it if it takes only a keyword."""
    return [
        "*" * (p.kind == p.KEYWORD_ONLY)
        + p.name
        + (
            ""
            if p.default is p.empty
            else f"={p.default!r}"
            if type(p.default) in PLAIN
            else "=..."
        )
        for p in declared.values()
        if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL) and p.name not in ("self", "cls")
    ]


def describe(name, value):
    is_ours = getattr(value, "__module__", "").startswith(PACKAGE)
    is_class = inspect.isclass(value) and value.__init__ not in (ValueError.__init__, dict.__init__)
    has_signature = is_ours and (inspect.isroutine(value) or is_class)
    yield name, parameters(inspect.signature(value).parameters) if has_signature else []
    if is_ours and inspect.isclass(value):
        fields = (
            [f.name for f in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
        )
        yield from ((f"{name}.{field}", []) for field in fields)
        ours = [base for base in value.__mro__ if base.__module__.startswith(PACKAGE)]
        for member in sorted({member for base in ours for member in vars(base)} - set(fields)):
            if not member.startswith("_") or member == "__call__":
                yield from describe(f"{name}.{member}", getattr(value, member))


def public_names():
    modules = pkgutil.walk_packages(drts_allennlp.__path__, f"{PACKAGE}.")
    packages = [drts_allennlp, plugin, *(import_module(m.name) for m in modules if m.ispkg)]
    names = [f"{p.__name__}:{name}" for p in packages for name in getattr(p, "__all__", ())]
    return names + [f"{PACKAGE}.{name}" for name in IN_THE_MANUAL]


def surface():
    """Each name with its parameters. Config keys and flags are keywords: their order is free."""
    entries = {}
    for name in public_names():
        entries.update(describe(name, pkgutil.resolve_name(name)))
    for base, registered in Registrable._registry.items():
        for name, (cls, constructor) in registered.items():
            if cls.__module__.startswith(PACKAGE):
                keys = infer_constructor_params(cls, getattr(cls, constructor or "__init__"))
                entries[f"{base.__name__} {name}"] = [f"*{p.lstrip('*')}" for p in parameters(keys)]
    for name, command in get_command(app).commands.items():
        flags = [flag for p in command.params for flag in (*p.opts, *p.secondary_opts)]
        entries[f"drts {name}"] = [f"*{flag}=..." for flag in flags if flag.startswith("-")]
    return entries


if __name__ == "__main__":
    lines = (
        f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in sorted(surface().items())
    )
    print("{\n" + ",\n".join(lines) + "\n}")
