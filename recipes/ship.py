"""Puts the models, rankers and syntax networks that were built in place of the shipped ones."""

import json
import shutil
from pathlib import Path

import typer

from drts_allennlp import Parser
from drts_allennlp.archive_files import read_archive
from drts_allennlp.archive_paths import FOLDER, MANIFEST
from recipes.assemble import MODELS, with_parts


def main(built: Path, package: Path = FOLDER) -> None:
    """Copy the archives in BUILT into PACKAGE, and update the manifest.

    If two models have the same weights, the second is stored as config overrides of the first.
    """
    for parts in ("coreference", "syntax"):
        shutil.copytree(built / parts, package / parts, dirs_exist_ok=True)
    manifest, owners = json.loads(MANIFEST.read_bytes()), {}
    for name in sorted(MODELS):
        if not (archive := built / f"{name}.tar.gz").exists():
            continue
        parser = Parser.load(archive, overrides=with_parts(name, built))
        manifest[name] = {"fingerprint": parser("It works.").parsed_with.fingerprint}
        files = read_archive(archive)
        if (owner := owners.setdefault(files["weights.th"], name)) == name:
            shutil.copy(archive, package)
            continue
        config = json.loads(files["config.json"])
        changes = {f"model.{key}": config["model"][key] for key in ("calibration", "discourse")}
        dialect = config["validation_dataset_reader"]["dialect"]
        changes["validation_dataset_reader.dialect"] = dialect
        manifest[name] |= {"weights": owner, "changes": changes}
    (package / MANIFEST.name).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
