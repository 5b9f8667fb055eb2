"""``drts experiment``"""

from pathlib import Path
from typing import Annotated, Literal, Optional

import typer

from drts_allennlp.commands.console import say
from drts_allennlp.commands.options import Jobs
from drts_allennlp.commands.signatures import argument, option


def run(
    folder: Annotated[Path, argument(help="For the runs and the results.")],
    release: Annotated[str, option(help="A release of the GMB: a zip or a folder.")],
    train_sentences: Annotated[
        Optional[list[str]],
        option(help="Train the parsers of Table 2 on this, not on the release's sentences."),
    ] = None,
    test_sentences: Annotated[
        Optional[str], option(help="Score them on this. It goes with --train-sentences.")
    ] = None,
    size: Annotated[
        Literal["paper", "small", "tiny"],
        option(case_sensitive=False, help="The sizes of the networks."),
    ] = "small",
    epochs: Annotated[int, option(min=1, help="For every system.")] = 10,
    cuda_device: Annotated[int, option(min=-1, help="A GPU to train on.")] = -1,
    jobs: Jobs = 1,
) -> None:
    """Train and score every system of the paper, and write its Tables 2 to 5 and Figure 6.

    Run it again to go on after an interruption.
    """
    if bool(train_sentences) != bool(test_sentences):
        raise typer.BadParameter("--train-sentences and --test-sentences go together")

    from drts_allennlp.experiments import Experiment, write_results

    sentences = (train_sentences, test_sentences) if train_sentences and test_sentences else None
    experiment = Experiment(folder, release, sentences, size, epochs, cuda_device, say)
    experiment.run(jobs)
    print(write_results(experiment))
