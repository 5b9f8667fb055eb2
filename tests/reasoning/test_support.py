"""What a verdict has beside its proof: the nearest sentences, the support, and the report."""

import sys

import pytest

from drts_allennlp import entails
from drts_allennlp.support import SupportModel

REPORT = "It rained. The mill employs 40 people. Its owner, Ann Lee, lives in Oslo. Prices rose."


def test_a_verdict_without_a_proof_has_the_sentences_that_cover_the_claim():
    verdict = entails(REPORT, "A woman from Oslo employs many people at a mill.")
    assert (verdict.label, [own["sentence"] for own in verdict.nearest][:2]) == ("neutral", [1, 2])
    assert verdict.to_json()["nearest"][0] == {"sentence": 1, "text": "The mill employs 40 people."}
    assert "nearest" not in entails(REPORT, "Prices rose.").to_json()


@pytest.fixture
def scores(monkeypatch):
    """Gives 0.8 to a claim whose last word is in its evidence, and 0.6 to any other."""
    monkeypatch.setattr(SupportModel, "__init__", lambda self, name: None)
    monkeypatch.setattr(
        SupportModel,
        "__call__",
        lambda self, pairs: (0.8 if b.split()[-1] in a else 0.6 for a, b in pairs),
    )


@pytest.mark.parametrize(
    ("claim", "support"),
    [("Prices rose.", 0.8), ("Prices rose. It snowed.", 0.6), ("The mill employs 50 people.", 0.2)],
)
def test_support_is_that_of_the_weakest_sentence_and_falls_for_a_new_number(claim, support, scores):
    verdict = entails(REPORT, claim, support=True, support_model="stand-in")
    assert (verdict.support, verdict.label) == (support, entails(REPORT, claim).label)


def test_a_model_in_a_folder_is_used_if_it_has_the_label(drts, tmp_path):
    from transformers import AutoTokenizer, RobertaConfig, RobertaForSequenceClassification

    from drts_allennlp.hub import fetch

    fetch(AutoTokenizer, "FacebookAI/roberta-base").save_pretrained(tmp_path / "named")
    fetch(AutoTokenizer, "FacebookAI/roberta-base").save_pretrained(tmp_path / "other")
    sizes = {"hidden_size": 8, "num_attention_heads": 1, "num_hidden_layers": 1}
    for name, label in (("named", "ENTAILMENT"), ("other", "positive")):
        config = RobertaConfig(**sizes, intermediate_size=8, id2label={0: "no", 1: label})
        RobertaForSequenceClassification(config).save_pretrained(tmp_path / name)
    call = ("entails", "--premise", REPORT, "--hypothesis", "It snowed </s>.", "--support-model")
    assert 0 < drts(*call, tmp_path / "named").lines[0]["support"] < 1
    refused = drts(*call, tmp_path / "other")
    assert (refused.status, "has no label `entailment`" in refused.err) == (1, True)


@pytest.mark.slow
def test_the_default_model_supports_a_claim_in_other_words():
    claims = ("Things got more expensive.", "Things got cheaper.")
    true, false = (entails(REPORT, claim, support=True).support for claim in claims)
    assert false < 0.5 < true


def test_a_terminal_gets_a_report(drts, monkeypatch):
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda self: self is sys.stdout, raising=False)
    out = drts("entails", "--premise", REPORT, "--hypothesis", "Prices\x1b rose.").out
    assert [line.split()[0] for line in out.strip().splitlines()][:2] == ["Claim", "Verdict"]
    assert "Sentence 4: Prices rose." in out and out.replace("\n", "").isprintable()
