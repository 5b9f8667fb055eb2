"""Arguments and options shared by several subcommands."""

from typing import Annotated, Optional

import typer

from drts_allennlp.commands.signatures import argument, option
from drts_allennlp.errors import DrtsError
from drts_allennlp.limits import Limits


def _known_encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, UnicodeError):
        raise typer.BadParameter(f"{name!r} is not an encoding like cp1252 or utf-16") from None
    return name


Corpus = Annotated[
    str,
    argument(
        metavar="FILE",
        help="A corpus in any format, or - for standard input. Select from a release with "
        "'gmb.zip[dev]', and from any corpus with 'file[:100]'.",
    ),
]
Limit = Annotated[
    Optional[list[str]],
    option(
        "--limit", metavar="NAME=N", help="Set a limit: characters, tokens, depth or xml_bytes."
    ),
]
Encoding = Annotated[
    str, option(metavar="NAME", callback=_known_encoding, help="The encoding of the input files.")
]
INPUT_FORMAT_HELP = "The format of standard input, or of a file whose suffix misleads."
Json = Annotated[bool, option("--json", help="Print JSON, with rates from 0 to 1.")]
Packages = Annotated[
    Optional[list[str]],
    option(
        "--include-package",
        metavar="PACKAGE",
        help="Import this package first, for a model with components of your own. "
        "Those in .allennlp_plugins are imported too.",
    ),
]
Jobs = Annotated[int, option(min=1, help="The number of processes.")]
Strict = Annotated[bool, option("--strict", help="Stop at the first bad item.")]


def read_limits(settings: list[str] | None) -> Limits:
    """Parse ``--limit`` settings such as ``tokens=800``. A bad setting raises a usage error."""
    sizes = {}
    for setting in settings or ():
        name, _, size = setting.partition("=")
        if not size.strip().isdecimal():
            raise typer.BadParameter(f"{setting!r} is not like tokens=800", param_hint="--limit")
        sizes[name.strip().lower()] = int(size)
    try:
        return Limits.from_names(sizes)
    except DrtsError as error:
        raise typer.BadParameter(str(error), param_hint="--limit") from None
