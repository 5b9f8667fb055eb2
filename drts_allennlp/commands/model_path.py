"""``drts model-path``"""

from typing import Annotated

import typer

from drts_allennlp.commands.signatures import argument
from drts_allennlp.pretrained import DEFAULT_MODEL, shipped_models


def run(name: Annotated[str, argument(help="A shipped model.")] = DEFAULT_MODEL) -> None:
    """Print the path of a shipped archive."""
    shipped = shipped_models()
    if name not in shipped:
        raise typer.BadParameter(f"{name!r} is none of {', '.join(shipped)}")
    print(shipped[name])
