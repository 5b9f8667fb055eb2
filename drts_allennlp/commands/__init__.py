"""The ``drts`` command line. Subcommands import slow dependencies only when they run."""

import logging
import os
import sys
from importlib import import_module
from typing import Any

import typer

from drts_allennlp.commands.console import Messages, say
from drts_allennlp.commands.signatures import for_typer
from drts_allennlp.commands.writing import ending_cleanly
from drts_allennlp.errors import DrtsError

_SUBCOMMANDS = (
    "parse show entails score compare convert validate stats "
    "download init model_path finetune pack experiment"
)
_PLAIN: dict[str, Any] = {"pretty_exceptions_enable": False, "rich_markup_mode": None}

app = typer.Typer(
    help="Parse English into discourse representation trees, and score, convert and check them.",
    add_completion=False,
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    **(_PLAIN if hasattr(typer.Typer(), "rich_markup_mode") else {}),
)
for _name in _SUBCOMMANDS.split():
    app.command(_name.replace("_", "-"))(for_typer(import_module(f"{__name__}.{_name}").run))


def main(arguments: list[str] | None = None) -> None:
    """Run the ``drts`` command line.

    The exit status is 0 on success, 1 if some input was bad, and 2 after a usage error.
    """
    output: Any = sys.stdout
    output.reconfigure(encoding="utf-8", errors="backslashreplace")
    for name in ("corpora", "support"):
        logging.getLogger(f"drts_allennlp.{name}").handlers = [Messages()]
    try:
        try:
            with ending_cleanly():
                app(arguments, prog_name="drts")
        finally:
            sys.stdout.flush()
    except BrokenPipeError:  # Python flushes again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (DrtsError, OSError) as error:
        say(error)
        sys.exit(1)
