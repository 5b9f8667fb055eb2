"""Packs the runs as parsers, with syntax, coreference, discourse relations and calibration."""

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
    "gmb-document": ("gmb-small-tuned", DOCUMENTS),
    "gmb-sentence": ("gmb-small-tuned", SENTENCES),
    "pmb-en": ("pmb-small", SBN),
    "gmb-document-roberta": ("gmb-roberta-tuned", DOCUMENTS),
    "gmb-sentence-roberta": ("gmb-roberta-tuned", SENTENCES),
    "pmb-en-roberta": ("pmb-roberta-tuned", SBN),
}
app = typer.Typer()


def rankers_of(name: str) -> dict[str, str]:
    return {"ranker": "small"} | ({"pronoun_ranker": "roberta"} if "roberta" in name else {})


def network_of(name: str) -> str:
    return "roberta" if "roberta" in name else "small"


def with_parts(name: str, built: Path) -> dict[str, object]:
    """Return config overrides that use the coreference rankers and syntax network in ``built``."""
    rankers = rankers_of(name).items()
    return {
        "model.coreference": {key: str(built / f"coreference/{r}.tar.gz") for key, r in rankers},
        "model.syntax": {"network": str(built / f"syntax/{network_of(name)}.tar.gz")},
    }


def pack_parser(name: str, target: Path, **parts: object) -> None:
    step, dialect = MODELS[name]
    changes = {f"model.{key}": part for key, part in parts.items()}
    changes["model.discourse"] = {"names": dialect}
    if dialect != SBN:
        changes |= {"validation_dataset_reader.dialect": dialect}
        changes |= {"model.stages.0.links_pronouns": False}
    pack(RUNS / step, target, json.dumps(changes))


@app.command()
def unlinked(networks: Path, folder: Path) -> None:
    """Write the three small parsers without coreference, for the rankers to learn from."""
    for name in MODELS:
        if "roberta" not in name:
            syntax = {"network": str(networks / "small.tar.gz")}
            pack_parser(name, folder / f"{name}.tar.gz", syntax=syntax)


@app.command()
def model(name: str, built: Path, target: Path) -> None:
    """Write the model NAME, calibrated on dev data with the rankers and networks in BUILT."""
    with TemporaryDirectory() as scratch:
        pack_parser(name, uncalibrated := Path(scratch, "model.tar.gz"))
        parser = Parser.load(uncalibrated, overrides=with_parts(name, built))
    calibration = fitted(measured(parser, name))
    syntax = {"network": network_of(name)}
    pack_parser(name, target, syntax=syntax, coreference=rankers_of(name), calibration=calibration)
    typer.echo(f"Wrote {target}, with the calibration {calibration}", err=True)


if __name__ == "__main__":
    app()
