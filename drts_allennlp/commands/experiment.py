"""``drts experiment``"""

from pathlib import Path
from typing import Annotated, Literal, Optional

import typer

from drts_allennlp.commands.console import say
from drts_allennlp.commands.options import Jobs
from drts_allennlp.commands.signatures import argument, option


def run(
    folder: Annotated[Path, argument(help="The folder for the runs and the results.")],
    release: Annotated[str, option(help="A release of the GMB: a zip or a folder.")],
    train_sentences: Annotated[
        Optional[list[str]],
        option(help="Train the parsers of Table 2 on this, not on the release's sentences."),
    ] = None,
    test_sentences: Annotated[
        Optional[str], option(help="The corpus to score the --train-sentences parsers on.")
    ] = None,
    size: Annotated[
        Literal["paper", "small", "tiny"],
        option(case_sensitive=False, help="The sizes of the networks."),
    ] = "small",
    epochs: Annotated[
        Optional[int],
        option(
            min=1, help="Epochs for every system: by default 10, or at most 100 with --patience."
        ),
    ] = None,
    cuda_device: Annotated[int, option(min=-1, help="A GPU to train on.")] = -1,
    jobs: Jobs = 1,
    patience: Annotated[
        Optional[int],
        option(
            min=1,
            help="Stop when F1 on held-out training data has not risen for this many epochs.",
        ),
    ] = None,
    system: Annotated[
        Optional[list[str]], option(help="Run only the system with this config name.")
    ] = None,
    vectors: Annotated[
        Optional[str], option(help="Give every system these word vectors, in GloVe's text format.")
    ] = None,
) -> None:
    """Train and score every system of the paper, and write its Tables 2 to 5 and Figure 6.

    To resume after an interruption, run the same command again.
    """
    if bool(train_sentences) != bool(test_sentences):
        raise typer.BadParameter("--train-sentences and --test-sentences go together")

    from drts_allennlp.experiments import Experiment, write_results
    from drts_allennlp.experiments.systems import SYSTEMS

    by_name = {known.config: known for known in SYSTEMS}
    if unknown := set(system or ()) - by_name.keys():
        raise typer.BadParameter(f"{min(unknown)} is none of {', '.join(by_name)}")
    epochs = epochs or (100 if patience else 10)
    sentences = (train_sentences, test_sentences) if train_sentences and test_sentences else None
    experiment = Experiment(
        folder, release, sentences, size, epochs, cuda_device, say, patience, vectors
    )
    experiment.run(jobs, [by_name[name] for name in dict.fromkeys(system or by_name)])
    print(write_results(experiment))
