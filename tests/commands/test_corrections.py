"""Fine-tuning learns what the user changed, into the model that wrote it, or says why not."""

import json
from functools import cache

import pytest

from drts_allennlp import Parser
from drts_allennlp.pretrained import finetuning

GOLD = {"gmb-sentence": "DRS( old( X1 ) )", "pmb-en": "old.n.01"}
load = cache(Parser.load)


class Reached(Exception):
    pass


def line_of(model, **changes):
    """An output line. A change is a value, `None` to remove the key, or a pair to replace."""
    line = load(model)("Ann painted a fence.").to_json()
    for key, change in changes.items():
        line[key] = line[key].replace(*change) if isinstance(change, tuple) else change
    return {key: value for key, value in line.items() if value is not None}


@pytest.fixture
def finetune(drts, write, tmp_path, monkeypatch):
    """Gives the model and the meanings that training would start with, or else the refusal."""

    def stop(self, vocab, instances):
        documents = [instance["document"].document for instance in instances]
        raise Reached(self.base, " ".join(f"{d.sentences} {d.sbn or d.tree}" for d in documents))

    def run(lines, *options):
        monkeypatch.setattr(finetuning.FineTuning, "_extended", stop)
        path = write("a.jsonl", "\n".join(map(json.dumps, lines)))
        try:
            ran = drts("finetune", path, "--output", tmp_path / "mine.tar.gz", *options)
        except Reached as reached:
            return reached.args
        assert (ran.status, f"{path}:" in ran.err) == (1, True)
        return None, ran.err

    return run


@pytest.mark.parametrize("signature", [{}, {"parsed_with": None}], ids=["signed", "unsigned"])
@pytest.mark.parametrize(("model", "key"), [("gmb-sentence", "tree"), ("pmb-en", "sbn")])
def test_a_correction_wins_over_the_gold_and_finds_its_model(model, key, signature, finetune):
    changed = line_of(model, gold=GOLD[model], **{key: ("fence", "hedge")}, **signature)
    base, learnt = finetune([changed])
    assert (base, "hedge" in learnt, "old" in learnt) == (model, True, False)
    assert "old" in finetune([line_of(model, gold=GOLD[model], **signature)])[1]


def test_a_corrected_text_is_learnt_with_its_own_tokens(finetune):
    line = line_of("gmb-sentence", text="Ann painted a hedge.", tree=("fence", "hedge"))
    assert "fence" not in finetune([line])[1]


@pytest.mark.parametrize(
    ("model", "changes", "options", "cause"),
    [
        ("pmb-en", {"tree": ("fence", "hedge")}, (), "make the change in `sbn`"),
        ("pmb-en", {"tree": ("fence", "hedge"), "parsed_with": None}, (), "change in `sbn`"),
        ("pmb-en", {"sbn": None, "parsed_with": None}, (), "only the tree view"),
        ("pmb-en", {"sbn": None}, (), "only the tree view"),
        ("pmb-en", {}, ("--model", "gmb-document"), "try --model pmb-en"),
        ("gmb-sentence", {}, ("--model", "gmb-document"), "try --model gmb-sentence"),
        ("gmb-sentence", {}, ("--model", "pmb-en"), "try --model gmb-sentence"),
        ("gmb-sentence", {"clauses": ["b0 hedge x1"]}, (), "its `clauses` were changed"),
        (
            "gmb-sentence",
            {"clauses": None, "parsed_with": None, "gold": GOLD["gmb-sentence"]},
            (),
            "no telling which",
        ),
    ],
)
def test_what_cannot_be_learnt_is_refused(model, changes, options, cause, finetune):
    base, message = finetune([line_of(model, **changes)], *options)
    assert (base, cause in message) == (None, True)


def test_the_model_is_not_guessed(finetune, tiny):
    assert "choose one with --model" in finetune([line_of("pmb-en"), line_of("gmb-sentence")])[1]
    assert "name that with --model" in finetune([line_of(tiny.archive)])[1]
