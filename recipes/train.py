"""Trains one step of recipes/steps in runs/steps. A run that was cut off goes on."""

import json
import shutil
from pathlib import Path

import _jsonnet
import typer
from allennlp.commands.train import train_model
from allennlp.common import Params

from drts_allennlp import plugin  # noqa: F401

STEPS, RUNS = Path(__file__).with_name("steps"), Path("runs/steps")
FINISHED = "finished"  # a file in a run's folder, by which make knows it


def config(step: str, bfloat16: bool = False, tiny: bool = False, cuda_device: int = -1) -> dict:
    files = [STEPS / f"{step}.jsonnet", *[STEPS / "lib/tiny.libsonnet"] * tiny]
    parts = [f"(import {json.dumps(str(file))})" for file in files]
    parts.append(f"{{ bfloat16:: {json.dumps(bfloat16)} }}")
    parts.append(f"{{ trainer+: {{ cuda_device: {cuda_device} }} }}")
    return json.loads(_jsonnet.evaluate_snippet(step, " + ".join(parts)))


def main(step: str, bfloat16: bool = False, tiny: bool = False, cuda_device: int = -1) -> None:
    """A finished run is made anew: make asks for one only if what it learns from has changed."""
    folder = RUNS / step
    goes_on = any(folder.glob("training_state_*.th")) and not (folder / FINISHED).exists()
    if folder.exists() and not goes_on:
        shutil.rmtree(folder)
    train_model(Params(config(step, bfloat16, tiny, cuda_device)), folder, recover=goes_on)
    (folder / FINISHED).touch()


if __name__ == "__main__":
    typer.run(main)
