import json
import shutil
import tarfile

import pytest
import torch

from drts_allennlp import Parser
from tests.places import FIXTURES, SENTENCES
from tests.systems import modern


@pytest.mark.parametrize("form", ["jsonl", "trees", "clauses"])
def test_parses_can_be_scored(form, drts, tiny):
    parsed = drts("parse", SENTENCES, "--model", tiny.archive, "--format", form, "--beam", 2)
    assert parsed.status == 0
    ran = json.loads(drts("score", "-", SENTENCES, "--json", stdin=parsed.out).out)
    assert ran["exact"]["f1"] > 0.9


@pytest.mark.parametrize("form", ["jsonl", "trees", "clauses"])
def test_a_bad_line_keeps_its_place(form, drts, tiny):
    lines = '{"text": "Max fell."}\n{"text": " "}\n{"text": "Every owl hunts."}\n'
    parsed = drts("parse", "-", "--model", tiny.archive, "--format", form, stdin=lines)
    assert parsed.status == 1
    assert "<stdin>:2: the text is empty" in parsed.err
    ran = drts("score", "-", f"{SENTENCES}[:3]", "--per-item", "-", stdin=parsed.out)
    assert ["error" in line for line in ran.lines] == [False, True, False]


def test_plain_text_and_boxes(drts, tiny):
    lines = drts("parse", FIXTURES / "text.txt", "--model", tiny.folder).lines
    assert [(line["id"], len(line["sentences"])) for line in lines] == [(1, 2), (3, 2), (5, 1)]
    drawn = drts("parse", "--text", "Max fell.", "--model", tiny.archive, "--format", "boxes")
    assert "│ fall(e1) " in drawn.out


@pytest.mark.parametrize("size", [0, 300, -300])
def test_a_damaged_archive_gets_one_line(size, drts, tiny, write):
    ran = drts("parse", "--text", "a", "--model", write("m", tiny.archive.read_bytes()[:size]))
    assert ran.status == 1
    assert "m: cannot be loaded as a model" in ran.err.splitlines()[-1]


def test_a_packed_archive_is_small_and_parses_alike(drts, tiny, tmp_path):
    packed = tmp_path / "packed.tar.gz"
    assert drts("pack", tiny.folder, packed, "--overrides", '{"model.dropout": 0.5}').status == 0
    assert packed.stat().st_size < 0.6 * tiny.archive.stat().st_size
    with tarfile.open(packed) as archive:
        weights = torch.load(archive.extractfile("weights.th"))
        assert json.load(archive.extractfile("config.json"))["model"]["dropout"] == 0.5
    assert {weight.dtype for weight in weights.values()} == {torch.float16}
    assert Parser.load(packed)("Every owl hunts.") == Parser.load(tiny.archive)("Every owl hunts.")


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


@modern
def test_weights_cannot_run_code(drts, tiny, tmp_path):
    shutil.copytree(tiny.folder / "vocabulary", tmp_path / "vocabulary")
    shutil.copy(tiny.folder / "config.json", tmp_path)
    torch.save({"weight": Trap(tmp_path / "sprung")}, tmp_path / "weights.th")
    ran = drts("parse", "--text", "a", "--model", tmp_path)
    assert (ran.status, len(ran.err.splitlines())) == (1, 1)
    assert not (tmp_path / "sprung").exists()


@pytest.mark.parametrize("form", ["boxes", "svg", "html"])
def test_a_drawing_keeps_the_place_of_a_bad_line(form, drts, tiny):
    lines = '{"text": "Max fell."}\n{"text": " "}\n'
    ran = drts("parse", "-", "--model", tiny.archive, "--format", form, stdin=lines)
    assert ran.status == 1
    assert ran.out.index("fall(") < ran.out.index("the text is empty")
