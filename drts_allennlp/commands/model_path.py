"""``drts model-path``"""

from typing import Annotated

import typer

from drts_allennlp.archive_paths import DEFAULT_MODEL, model_path, shipped_names
from drts_allennlp.commands.signatures import argument


def run(name: Annotated[str, argument(help="A shipped model.")] = DEFAULT_MODEL) -> None:
    """Print the path of a shipped model's archive."""
    shipped = shipped_names()
    if name not in shipped:
        raise typer.BadParameter(f"{name!r} is none of {', '.join(shipped)}")
    print(model_path(name))
