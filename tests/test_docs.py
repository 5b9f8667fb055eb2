"""The examples in the docs run, and their links lead somewhere."""

import doctest
import re
import shlex
import shutil

import pytest
from allennlp.commands import main as allennlp

from drts_allennlp import Parser
from drts_allennlp.pretrained import model_path
from tests.places import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
CARDS = sorted(ROOT.glob("drts_allennlp/pretrained/*.md"))


def pages_with(text):
    result = [page for page in PAGES if text in page.read_text(encoding="utf-8")]
    return pytest.mark.parametrize("page", result, ids=lambda page: page.name)


@pages_with(">>> ")
def test_python_examples(page):
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pages_with("```sh\ndrts ")
def test_shell_examples(page, drts, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "fixtures", tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```sh\n(drts .*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    for line in "".join(blocks).replace("$(drts model-path)", str(model_path())).splitlines():
        command, _, target = line.partition(" > ")
        program, *arguments = shlex.split(command)
        if program == "allennlp":
            monkeypatch.setattr("sys.argv", [program, *arguments])
            allennlp()
            continue
        result = drts(*arguments)
        assert (result.status, bool(result.out)) == (0, "--output" not in arguments), line
        if target:
            (tmp_path / target).write_text(result.out, encoding="utf-8")


@pytest.mark.parametrize("page", PAGES + CARDS, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(r"\]\(([^):#]*)#?([\w-]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]


def test_a_part_of_your_own(tmp_path, monkeypatch):
    text = (ROOT / "docs/training.md").read_text(encoding="utf-8")
    for folder in ("fixtures", "training_config"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name, content in re.findall(r"```\w+\n(?:#|//) (\w+\.\w+)\n(.*?)```", text, re.DOTALL):
        (tmp_path / name).write_text(content, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("sys.argv", re.search(r"`(allennlp train mine.*?)`", text)[1].split())
    allennlp()
    parser = Parser.load("runs/mine")
    assert type(parser.predictor._model.joiner).__name__ == "SameNames"
    once, twice = (parser("Max fell. " * times).tree.referents() for times in (1, 2))
    assert len(twice) < 2 * len(once)
