"""Programs and files of each release keep working."""

import json
import re
import shutil
from pathlib import Path

import pytest
from allennlp.commands.train import train_model_from_file

from drts_allennlp import Document, Parse, Parser, validate
from tests.released.surface import still_there, surface
from tests.systems import modern

RELEASES = sorted(Path(__file__).parent.glob("version-*"))
SECOND, THIRD = RELEASES[1:3]
ARCHIVES = [archive for release in RELEASES for archive in sorted(release.glob("*.tar.gz"))]
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
each_archive = pytest.mark.parametrize("archive", ARCHIVES, ids=lambda path: path.name)


def still_callable(old, new):
    """Whether every call that fits the old parameters means the same with the new ones."""
    in_order = [parameter for parameter in old if not parameter.startswith("*")]
    by_keyword = {parameter.lstrip("*") for parameter in new}
    added = by_keyword - {parameter.lstrip("*") for parameter in old}
    return (
        new[: len(in_order)] == in_order
        and all(parameter.lstrip("*") in by_keyword for parameter in old)
        and all("=" in parameter for parameter in added)
    )


def test_the_comparison_of_signatures_sees_each_break():
    old = ["a", "b=1", "*c=2"]
    assert still_callable(old, ["a", "b=1", "d=0", "*c=2"])
    for new in (["b=1", "a", "*c=2"], ["a", "b=2", "*c=2"], ["a", "b=1"], [*old, "*d"]):
        assert not still_callable(old, new)


@modern
def test_what_the_docs_showed_is_kept_or_has_an_upgrade_step():
    released = json.loads((RELEASES[-1] / "surface.json").read_text())
    current = still_there(released) | surface()
    upgrade = Path("CHANGELOG.md").read_text().split("To upgrade:")[1].split("\n## ")[0]
    gone = released.keys() - current.keys()
    # The members of a renamed class go with it.
    words = {
        name: re.split("[.:]", name)[-1] for name in gone if name.rsplit(".", 1)[0] not in gone
    }
    assert [name for name, word in words.items() if not re.search(rf"[`.]{word}`", upgrade)] == []
    changed = [n for n in released.keys() - gone if not still_callable(released[n], current[n])]
    assert [name for name in changed if f"`{name.split(':')[-1]}(" not in upgrade] == []


def stored_lines(archive):
    path = archive.with_name(archive.name.replace(".tar.gz", ".jsonl"))
    return path, [json.loads(line) for line in path.read_text().splitlines()]


@each_archive
def test_an_archive_parses_as_it_did(archive, drts):
    ran = drts("parse", "fixtures/examples.jsonl", "--model", archive)
    for line, stored in zip(ran.lines, stored_lines(archive)[1], strict=True):
        assert {key: line[key] for key in stored} == stored


@each_archive
def test_a_prediction_file_opens_whole(archive, drts):
    path, lines = stored_lines(archive)
    for line in lines:
        assert Parse.from_json(line).to_json().items() <= line.items()
    report = json.loads(drts("score", path, path, "--json").out)
    assert report["exact"]["matched"] == sum(line["score"]["exact"]["matched"] for line in lines)
    assert drts("show", path, "--format", "html").status == 0


@pytest.mark.parametrize("model", ["gmb-document", "pmb-en"])
@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda path: path.name)
def test_chains_warnings_values_and_alternatives_open_whole(release, model):
    lines = map(json.loads, (release / f"shipped/{model}.jsonl").read_text().splitlines())
    first, _, last = lines
    assert first["chains"] and first["alternatives"] and last["warnings"]
    for line in (first, last):
        assert Parse.from_json(line).to_json() == {
            key: value for key, value in line.items() if key not in ("id", "ward")
        }


@pytest.mark.parametrize("name", ["slots", "sbn"])
def test_an_output_that_was_cut_off_goes_on(name, drts, write):
    path, lines = stored_lines(SECOND / f"{name}.tar.gz")
    output = write("out.jsonl", path.read_text()[:-50])
    options = ("--model", SECOND / f"{name}.tar.gz", "--output", output, "--resume")
    assert drts("parse", "fixtures/examples.jsonl", *options).status == 0
    trees = [json.loads(line)["tree"] for line in output.read_text().splitlines()]
    assert trees == [line["tree"] for line in lines]


@pytest.mark.parametrize("name", ["slots", "sbn"])
@pytest.mark.parametrize(
    "network", ["small", str(THIRD / "with-syntax/network.tar.gz")], ids=["shipped", "own"]
)
def test_an_archive_that_reads_syntax_still_parses(name, network):
    parser = Parser.load(
        THIRD / f"with-syntax/{name}.tar.gz", overrides={"model.syntax.network": network}
    )
    parse = parser("The mayor says police arrested three men.")
    assert validate(parse.tree) == [] and len(parse.syntax) == 1


def test_a_ranker_still_serves_a_parser():
    parser = Parser.load(overrides={"model.coreference.ranker": str(SECOND / "ranker/tiny.tar.gz")})
    (chain,) = parser("Nadia Holt wrote to Greta. She asked for a map.").chains
    assert [span.words for span in chain] == ["Nadia Holt", "She"]


@modern
@each_release
def test_a_checkpoint_goes_on_as_it_would_have(release, tmp_path):
    run = shutil.copytree(release / "interrupted", tmp_path / "run")
    train_model_from_file(run / "config.json", run, recover=True)
    assert sorted(p.stem for p in run.glob("metrics_*")) == ["metrics_epoch_2", "metrics_epoch_3"]
    expected = json.loads((release / "uninterrupted.json").read_text())["training_loss"]
    loss = json.loads((run / "metrics.json").read_text())["training_loss"]
    assert loss == pytest.approx(expected, rel=1e-3)


def test_a_document_still_takes_earlier_sentences():
    first = Document((("Max", "fell"),))
    assert Document((("He", "wept"),), None, None, None, None, (first,)).earlier == (first,)
