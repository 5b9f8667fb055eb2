"""Lays the fixtures out as the data folder, so that every recipe can be tried in a few minutes."""

from pathlib import Path
from zipfile import ZipFile

import typer

FIXTURES = Path(__file__).parents[1] / "fixtures"
HELD_OUT = 100  # the last items of extra.txt


def main(folder: Path) -> None:
    def read(name: str) -> str:
        return (FIXTURES / name).read_text(encoding="utf-8")

    lines = read("sentences.txt").splitlines(keepends=True)
    sentences = ["".join(lines[start : start + 3]) for start in range(0, len(lines), 3)]
    items = [f"{item}\n\n" for item in read("pmb.sbn").strip().split("\n\n")]
    split, examples = "pmb-5.1.0/split/en", read("recipes/wordnet-examples.txt")
    files = {
        "gmb-sentences/train.txt": sentences[:5],
        "gmb-sentences/extra.txt": [sentences[6], *[sentences[7]] * HELD_OUT],
        "gmb-sentences/dev.txt": [sentences[5], *sentences[7:]],
        "gmb-text.txt": read("recipes/news.txt"),
        f"{split}/train/gold.sbn": [read("recipes/gold.sbn"), "\n", *items[:2]],
        f"{split}/dev/standard.sbn": items[4:6],
        f"{split}/test/standard.sbn": items[6],
        f"{split}/test/long.sbn": items[6],
        "pmb-extra/en-long-dev.sbn": items[7],
        "pmb-extra/en-silver.sbn": items[2],
        "pmb-extra/en-bronze.sbn": items[3],
        "pmb-extra/from-sick.sbn": items[6],
        "propbank-roles.tsv": read("recipes/propbank-roles.tsv"),
        "gap/gap-development.tsv": read("coreference/names.tsv"),
        **{f"wordnet-3.0/data.{pos}": examples for pos in ("noun", "verb", "adj", "adv")},
    }
    for name, parts in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("".join(parts), encoding="utf-8")
    # A calibration needs two dev documents, so one of the training part becomes the second.
    with ZipFile(folder / "gmb-1.0.0.zip", "w") as release:
        for path in sorted((FIXTURES / "gmb-1.0.0").rglob("*.*")):
            release.write(path, str(path.relative_to(FIXTURES)).replace("p21/d0004", "p11/d0004"))
    with ZipFile(folder / "semcor.zip", "w") as semcor:
        semcor.write(FIXTURES / "recipes/semcor.jsonl", "semcor.jsonl")
    treebank = read("treebank.conllu").split("\n\n")
    with ZipFile(folder / "ewt.zip", "w") as ewt:
        ewt.writestr("train.conllu", "\n\n".join(treebank[1:]))
        ewt.writestr("dev.conllu", treebank[0])
    with ZipFile(folder / "gum.zip", "w") as gum, ZipFile(folder / "litbank.zip", "w") as litbank:
        for part in ("train", "dev"):
            gum.write(FIXTURES / "coreference/harbour.conllu", f"{part}/harbour.conllu")
        litbank.write(FIXTURES / "coreference/tower.conll", "tower.conll")


if __name__ == "__main__":
    typer.run(main)
