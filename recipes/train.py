"""Trains one config of recipes/steps into runs/steps, resuming the run if it was interrupted."""

import json
import shutil
from pathlib import Path

import _jsonnet
import torch
import typer
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.nn import Initializer

from drts_allennlp import plugin  # noqa: F401

STEPS, RUNS = Path(__file__).with_name("steps"), Path("runs/steps")
FINISHED = "finished"  # a marker file that tells make that a run is complete


@Initializer.register("continued")
class Continued(Initializer):
    """Initialises a model's parameters from ``weights``, the state dict of an earlier run.

    Adapters and ensemble members that the earlier run lacks keep their initial values.
    ``lower_adapters`` is the number of new adapter weights below the earlier run's lowest adapter.
    """

    def __init__(self, weights: str, lower_adapters: int = 0) -> None:
        self._weights, self._lower = torch.load(weights, map_location="cpu"), lower_adapters

    def __call__(self, tensor: torch.Tensor, parameter_name: str = "", **_: object) -> None:
        module, is_adapter, number = parameter_name.partition(".adapters.")
        name = f"{module}.adapters.{int(number) - self._lower}" if is_adapter else module
        if name in self._weights or not (is_adapter or ".others." in name):
            tensor.data.copy_(self._weights[name])


def config(step: str, bfloat16: bool = False, tiny: bool = False, cuda_device: int = -1) -> dict:
    files = [STEPS / f"{step}.jsonnet", *[STEPS / "lib/tiny.libsonnet"] * tiny]
    parts = [f"(import {json.dumps(str(file))})" for file in files]
    parts.append(f"{{ bfloat16:: {json.dumps(bfloat16)} }}")
    parts.append(f"{{ trainer+: {{ cuda_device: {cuda_device} }} }}")
    return json.loads(_jsonnet.evaluate_snippet(step, " + ".join(parts)))


def main(step: str, bfloat16: bool = False, tiny: bool = False, cuda_device: int = -1) -> None:
    """Train STEP. A finished run is replaced, since make calls this only if its inputs changed."""
    folder = RUNS / step
    goes_on = any(folder.glob("training_state_*.th")) and not (folder / FINISHED).exists()
    if folder.exists() and not goes_on:
        shutil.rmtree(folder)
    train_model(Params(config(step, bfloat16, tiny, cuda_device)), folder, recover=goes_on)
    (folder / FINISHED).touch()


if __name__ == "__main__":
    typer.run(main)
