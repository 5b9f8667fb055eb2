"""``drts finetune``"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Optional

import typer

from drts_allennlp.archive_paths import stored_path
from drts_allennlp.commands.console import say
from drts_allennlp.commands.options import Encoding, Packages
from drts_allennlp.commands.signatures import argument, option
from drts_allennlp.commands.writing import refuse_overwriting
from drts_allennlp.corpora import GOLD_FIRST, Record, read_records
from drts_allennlp.corpora.lines import UTF_8
from drts_allennlp.errors import Location
from drts_allennlp.pretrained.corrections import model_for
from drts_allennlp.user_packages import UserPackages


def run(
    file: Annotated[
        list[str],
        argument(metavar="FILE...", help="Texts with their right trees or SBN, in any format."),
    ],
    output: Annotated[Path, option("--output", "-o", help="The archive to write.")],
    model: Annotated[
        Optional[str],
        option(help="A shipped model, or an archive. By default, the one that wrote the lines."),
    ] = None,
    epochs: Annotated[int, option(min=1, help="The number of passes over the data.")] = 8,
    learning_rate: Annotated[float, option(min=1e-9, help="The initial learning rate.")] = 0.0003,
    log_dir: Annotated[
        Optional[Path], option(help="Keep the run's files here, and those for TensorBoard.")
    ] = None,
    encoding: Encoding = UTF_8,
    packages: Packages = None,
) -> None:
    """Fine-tune a model on corrected parses, and save it as a packed archive."""
    refuse_overwriting(output, file, "--output")
    if log_dir and log_dir.exists() and (not log_dir.is_dir() or any(log_dir.iterdir())):
        raise typer.BadParameter(
            f"{log_dir} already exists; name a new or an empty folder", param_hint="--log-dir"
        )
    records: list[Record] = []
    for corpus in file:
        if not (items := list(read_records(corpus, parts="train", encoding=encoding))):
            raise Location(corpus).error("holds nothing")
        records += items
    for record in records:
        record.tree(GOLD_FIRST)
    base = model or model_for(records)
    refuse_overwriting(output, [stored_path(base)], "--output")
    say(f"Fine-tuning {base}")

    from drts_allennlp.pretrained.finetuning import FineTuning

    UserPackages.find(packages).load()
    with TemporaryDirectory() as scratch:
        FineTuning(base, records, log_dir or Path(scratch), epochs, learning_rate, say).run(output)
    say(f"Wrote {output}: {output.stat().st_size / 1e6:.1f} MB")
