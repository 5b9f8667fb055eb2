"""``drts pack``"""

from pathlib import Path
from typing import Annotated

from drts_allennlp.commands.console import say
from drts_allennlp.commands.signatures import argument, option
from drts_allennlp.commands.writing import refuse_overwriting
from drts_allennlp.pretrained import model_path


def run(
    source: Annotated[Path, argument(help="A run's folder, or its model.tar.gz.")],
    target: Annotated[Path, argument(help="The archive to write.")],
    overrides: Annotated[
        str, option(help="JSON that changes the config, as in allennlp train.")
    ] = "",
) -> None:
    """Pack a trained model into a small archive, with float16 weights and no training state."""
    source = model_path(source)
    refuse_overwriting(target, source.iterdir() if source.is_dir() else [source], "TARGET")

    from drts_allennlp.pretrained.archives import pack

    pack(source, target, overrides)
    say(f"Wrote {target}: {target.stat().st_size / 1e6:.1f} MB")
