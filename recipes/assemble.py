"""Packs the runs as parsers: alone, or with coreference, discourse relations and calibration."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from benchmarks.confidence import fitted, measured
from drts_allennlp import Parser
from drts_allennlp.meaning.dialects import DOCUMENTS, SBN, SENTENCES
from drts_allennlp.pretrained.archives import pack
from recipes.train import RUNS

# The step that has each model's weights, and its dialect.
MODELS = {
    "gmb-document": ("gmb-small", DOCUMENTS),
    "gmb-sentence": ("gmb-small", SENTENCES),
    "pmb-en": ("pmb-small", SBN),
    "gmb-document-roberta": ("gmb-roberta-adapted", DOCUMENTS),
    "gmb-sentence-roberta": ("gmb-roberta-adapted", SENTENCES),
    "pmb-en-roberta": ("pmb-roberta-adapted", SBN),
}
app = typer.Typer()


def rankers_of(name: str) -> dict[str, str]:
    return {"ranker": "small"} | ({"pronoun_ranker": "roberta"} if "roberta" in name else {})


def with_rankers(name: str, folder: Path) -> dict[str, object]:
    """The overrides with which a model uses the rankers in a folder, and not the shipped ones."""
    paths = {key: str(folder / f"{ranker}.tar.gz") for key, ranker in rankers_of(name).items()}
    return {"model.coreference": paths}


def pack_parser(name: str, target: Path, **parts: object) -> None:
    step, dialect = MODELS[name]
    changes = {f"model.{key}": part for key, part in parts.items()}
    changes["model.discourse"] = {"names": dialect}
    if dialect != SBN:
        changes |= {"validation_dataset_reader.dialect": dialect}
        changes |= {"model.stages.0.links_pronouns": False}
    pack(RUNS / step, target, json.dumps(changes))


@app.command()
def unlinked(folder: Path) -> None:
    """Write the three small parsers without coreference, for the rankers to learn from."""
    for name in MODELS:
        if "roberta" not in name:
            pack_parser(name, folder / f"{name}.tar.gz")


@app.command()
def model(name: str, rankers: Path, target: Path) -> None:
    """Write the model NAME, with its confidence calibrated on dev data with these RANKERS."""
    with TemporaryDirectory() as scratch:
        pack_parser(name, uncalibrated := Path(scratch, "model.tar.gz"))
        parser = Parser.load(uncalibrated, overrides=with_rankers(name, rankers))
    calibration = fitted(measured(parser, name))
    pack_parser(name, target, coreference=rankers_of(name), calibration=calibration)
    typer.echo(f"Wrote {target}, with the calibration {calibration}", err=True)


if __name__ == "__main__":
    app()
