"""Whether the verbs of short texts are in the tree, and are affirmed or denied as in the text.

Each line of CASES has a `text`, and lists of verbs under any of `affirmed`, `denied`, `present` and
`possible`. A verb is denied under an odd number of negations, and the left side of an IMP is one.
"""

import json
from collections.abc import Iterator
from pathlib import Path

import typer

from benchmarks.measuring import print_table
from drts_allennlp import Parser
from drts_allennlp.meaning import Box
from drts_allennlp.meaning.scopes import stances

CLAIMS = ("affirmed", "denied", "present", "possible")


def claims(tree: Box) -> Iterator[tuple[str, str]]:
    """Yield (claim, verb) for each of `CLAIMS` that the tree makes, as in ("denied", "leave")."""
    for atom, denied, operators in stances(tree):
        parts = atom.relation.split(".")
        if len(atom.arguments) == 1 and parts[1:2] in ([], ["v"]):
            holding = [
                "present",
                "denied" if denied else "affirmed",
                *["possible"] * ("POS" in operators),
            ]
            yield from ((claim, parts[0].partition("_")[0]) for claim in holding)


def is_right(case: dict, tree: Box) -> bool:
    return {(claim, verb) for claim in CLAIMS for verb in case.get(claim, ())} <= set(claims(tree))


def main(cases: Path, model: list[str] = ["pmb-en", "pmb-en-roberta"]) -> None:
    lines = [json.loads(line) for line in cases.read_text(encoding="utf-8").splitlines()]

    def row(name: str) -> list[str]:
        parses = Parser.load(name).pipe(case["text"] for case in lines)
        wrong = [p for case, p in zip(lines, parses, strict=True) if not is_right(case, p.tree)]
        for parse in wrong:
            typer.echo(f"{parse.text}\n    {parse.sbn or parse.tree}", err=True)
        return [f"`{name}`", f"{len(lines) - len(wrong)} of {len(lines)}"]

    print_table(["Model", "Right"], map(row, model))


if __name__ == "__main__":
    typer.run(main)
