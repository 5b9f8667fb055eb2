"""Lists what programs may rely on: what the docs show, registered names, config keys and flags.

For a new release, `python -m tests.released.surface > tests/released/version-N/surface.json`.
"""

import dataclasses
import inspect
import json
import pkgutil
import re
from contextlib import suppress
from pathlib import Path

from allennlp.common import Registrable
from allennlp.common.from_params import infer_constructor_params
from typer.main import get_command

import drts_allennlp
from drts_allennlp import plugin  # noqa: F401
from drts_allennlp.commands import app

PACKAGE = drts_allennlp.__name__
# The manual names these, or makes a subclass use them, and the API reference does not.
IN_THE_MANUAL = [
    "modules.joining.joiner:Joiner",
    "modules.joining.joiner:Linker",
    "pretrained.archives:open_archive",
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
    has_signature = is_ours and callable(value) and (inspect.isroutine(value) or is_class)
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


def shown_by(path):
    """The names that the API reference shows for a module, or the one for anything else."""
    value = pkgutil.resolve_name(path)
    if not inspect.ismodule(value):
        return [":".join(path.rsplit(".", 1))]
    defined = [name for name, v in vars(value).items() if getattr(v, "__module__", "") == path]
    return [f"{path}:{name}" for name in getattr(value, "__all__", defined) if name[0] != "_"]


def reference():
    return "".join(page.read_text() for page in sorted(Path("docs/api").glob("*.md")))


def still_there(names):
    """Describes those of an earlier release's names that can be imported, shown or not."""
    entries = {}
    for name in (name for name in names if re.fullmatch(r"[\w.]+:\w+", name)):
        with suppress(ImportError, AttributeError):
            entries.update(describe(name, pkgutil.resolve_name(name)))
    return entries


def public_names():
    paths = [PACKAGE, *re.findall(r"^::: (\S+)", reference(), re.MULTILINE)]
    shown = [name for path in paths for name in shown_by(path)]
    return shown + [f"{PACKAGE}.{name}" for name in IN_THE_MANUAL]


def surface():
    """Each name with its parameters. Config keys and flags are keywords: their order is free."""
    entries = {}
    without_members = {
        name
        for path in re.findall(r"^::: (\S+)\n.*members: false", reference(), re.MULTILINE)
        for name in shown_by(path)
    }
    for name in public_names():
        described = describe(name, pkgutil.resolve_name(name))
        entries.update([next(described)] if name in without_members else described)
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
