"""Packs a run as a shipped model: with its dialect, coreference, relations and calibration."""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
import typer
from allennlp.models.archival import extracted_archive, get_weights_path

from benchmarks.confidence import fitted, measured
from drts_allennlp import Parser, pretrained
from drts_allennlp.archive_paths import FINGERPRINTS
from drts_allennlp.pretrained.archives import pack


def assemble(name: str, source: Path, folder: Path) -> None:
    """Copy a run into FOLDER without its own joiner's weights, and with its new config."""
    shutil.copytree(source / "vocabulary", folder / "vocabulary")
    weights = torch.load(get_weights_path(source), map_location="cpu")
    torch.save(
        {k: w for k, w in weights.items() if not k.startswith("joiner.")}, folder / "best.th"
    )
    config = json.loads((source / "config.json").read_bytes())
    model, dialect = config["model"], "sbn" if "pmb" in name else name.split("-")[1] + "s"
    model.pop("calibration", None)
    model["coreference"] = {"ranker": "small"} | (
        {"pronoun_ranker": "roberta"} if "roberta" in name else {}
    )
    model["discourse"] = {"names": dialect}
    if dialect != "sbn":
        config["validation_dataset_reader"]["dialect"] = dialect
        model["joiner"] = {"type": "presuppositions"}
        model["stages"][0]["links_pronouns"] = False
    (folder / "config.json").write_text(json.dumps(config), encoding="utf-8")


def main(name: str, run: Path, precision: str = "float32") -> None:
    """RUN is a run's folder or an archive. The result replaces the shipped model NAME."""
    target = Path(pretrained.__file__).with_name(f"{name}.tar.gz")
    with TemporaryDirectory() as scratch:
        if run.is_dir():
            assemble(name, run, Path(scratch))
        else:
            with extracted_archive(run) as source:
                assemble(name, Path(source), Path(scratch))
        pack(Path(scratch), target)
        calibration = fitted(measured(Parser.load(target, precision=precision), name))
        pack(Path(scratch), target, json.dumps({"model.calibration": calibration}))
    fingerprint = Parser.load(target)("It works.").parsed_with.fingerprint
    fingerprints = json.loads(FINGERPRINTS.read_bytes()) | {name: fingerprint}
    FINGERPRINTS.write_text(json.dumps(fingerprints, indent=2) + "\n", encoding="utf-8")
    print(name, calibration)


if __name__ == "__main__":
    typer.run(main)
