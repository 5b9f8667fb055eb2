"""``drts init``"""

import shutil
from pathlib import Path
from typing import Annotated

from drts_allennlp.commands.console import say
from drts_allennlp.commands.signatures import argument
from drts_allennlp.errors import Location
from drts_allennlp.starter_files import STARTER_FOLDERS, STARTER_ROOT


def run(
    folder: Annotated[
        Path, argument(help="The folder to copy the files to. It is created if needed.")
    ],
) -> None:
    """Copy the training configs and the fixtures into a folder. Nothing is overwritten."""
    for name in STARTER_FOLDERS:
        if (folder / name).exists():
            raise Location(str(folder / name)).error("exists already; nothing was copied")
    for name in STARTER_FOLDERS:
        shutil.copytree(STARTER_ROOT / name, folder / name)
    say(f"In {folder}, try: allennlp train training_config/tiny.jsonnet -s runs/tiny")
