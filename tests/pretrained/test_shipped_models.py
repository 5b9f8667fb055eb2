import os
import re
import shutil
import subprocess
import sys
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest
from allennlp.common import cached_transformers
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor

from benchmarks.logic import is_right
from drts_allennlp import Parser, score, validate
from drts_allennlp.archive_files import read_archive
from drts_allennlp.archive_paths import FOLDER
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.modules.encoding import frozen_transformer
from drts_allennlp.pretrained import model_path, shipped_models
from drts_allennlp.scoring import Score
from tests.systems import modern

NAMES = ["gmb-document", "gmb-document-roberta", "gmb-sentence", "gmb-sentence-roberta"]
MODELS = [pytest.param(name, marks=[modern] * ("roberta" in name)) for name in NAMES]
load = cache(Parser.load)


def test_each_is_small_and_has_a_card():
    assert sorted(shipped_models()) == [*NAMES, "pmb-en", "pmb-en-roberta"]
    for name, path in shipped_models().items():
        assert path.stat().st_size <= (12e6 if name in NAMES else 15e6)
        assert path.with_name(f"{name}.md").exists()


@pytest.mark.parametrize("name", MODELS)
def test_each_speaks_its_dialect(name):
    tree = load(name)("Police arrested two men in Oslo.").tree
    relations = {atom.relation for box in tree.boxes() for atom in box.atoms}
    dialect = {"Agent", "Card", "now"} if "document" in name else {"AGENT", "CARD"}
    assert relations >= {"police", "arrest", "man", "oslo", *dialect}
    assert ("now" in relations) == ("document" in name)


@pytest.mark.parametrize("name", MODELS[:2])
def test_a_pronoun_is_linked_across_sentences(name):
    for man in ["Max", "Peter", "Ali", "Carlos", "Ivan", "Tom", "Ahmed", "Paul", "David", "Boris"]:
        tree = load(name)(f"{man} fell. John might push him.").tree
        concepts = {atom.relation: atom.arguments for box in tree.boxes() for atom in box.atoms}
        assert concepts["male"] == concepts[man.lower()] != concepts["john"]


@pytest.mark.parametrize("name", MODELS)
def test_an_unseen_name_is_copied(name):
    assert "zbigniew( X" in str(load(name)("Zbigniew fell.").tree)


def test_any_text_gives_a_well_formed_tree():
    texts = [")", 'DRS( X1 ) "NOT( K1', "😀", "Li said 他来了。", "word " * 400, "Max fell. " * 100]
    texts += ["“I won’t,” she said — twice…", "A line that is\r\nwrapped.", "TALKS FAIL", "of the"]
    assert [validate(parse.tree) for parse in load("gmb-document").pipe(texts)] == [[]] * len(texts)


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[modern, pytest.mark.slow] * ("roberta" in n)) for n in NAMES]
)
def test_a_card_states_what_its_archive_scores(name, data):
    corpus = "gmb-1.0.0.zip[dev]" if "document" in name else "gmb-sentences/extra.txt[-100:]"
    gold = [record.document(GOLD_FIRST) for record in read_records(data / corpus)]
    trees = [parse.tree for parse in load(name).pipe(gold)]
    assert not any(map(validate, trees))
    result = sum(map(score, trees, (document.tree for document in gold)), Score())
    card = model_path(name).with_name(f"{name}.md").read_text(encoding="utf-8")
    (stated,) = re.findall(rf"^\| `{re.escape(corpus)}` \| ([\d.]+) ", card, re.MULTILINE)
    # Another processor may break a near tie the other way.
    assert 100 * result.exact.f1 == pytest.approx(float(stated), abs=0.15)


def test_a_batch_changes_no_tree(data):
    gold = [record.document() for record in read_records(data / "gmb-sentences/dev.txt[:60]")]
    parser = load("gmb-sentence")
    assert list(parser.pipe(gold, 60)) == list(parser.pipe(gold, 1))


@pytest.mark.parametrize("name", [*MODELS, "pmb-en", pytest.param("pmb-en-roberta", marks=modern)])
def test_a_parse_names_its_model(name):
    assert load(name)("It rained.").parsed_with.model == name


@modern
def test_a_stored_archive_asks_for_the_pinned_encoder(monkeypatch):
    import transformers

    asked = []
    for kind in (transformers.AutoModel, transformers.AutoTokenizer):

        def spy(name, *arguments, real=kind.from_pretrained, **options):
            asked.append(options.get("revision"))
            return real(name, *arguments, **options)

        monkeypatch.setattr(kind, "from_pretrained", spy)
    monkeypatch.setattr(cached_transformers, "_tokenizer_cache", {})
    frozen_transformer._fetch.cache_clear()
    load_archive(model_path("pmb-en-roberta"))
    assert len(asked) >= 3
    assert set(asked) == {"e2da8e2f811d1448a5b465c236feacd80ffbac7b"}


@modern
def test_offline_the_error_names_the_encoder_and_how_to_get_it(tmp_path):
    command = [sys.executable, "-m", "drts_allennlp", "parse", "--text", "Hi."]
    offline = os.environ | {"HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    ran = subprocess.run([*command, "--model", "pmb-en-roberta"], env=offline, capture_output=True)
    assert (ran.returncode, b"Traceback" in ran.stderr) == (1, False)
    assert b"hf download FacebookAI/roberta-base --revision e2da8e2" in ran.stderr


def test_each_set_of_weights_is_stored_once():
    weights = [read_archive(path)["weights.th"] for path in FOLDER.glob("*.tar.gz")]
    assert len(set(weights)) == len(weights) == 4


def test_a_model_that_shares_its_weights_has_a_whole_archive(drts, tmp_path):
    archive = shutil.copy(drts("model-path", "gmb-sentence").out.strip(), tmp_path)
    text = "Police arrested two men. However, they fled."
    line = Predictor.from_path(archive).predict(text)
    assert line == {"id": 1, **load("gmb-sentence")(text).to_json()}
    assert "weights.th" in read_archive(Path(archive))


def test_a_cached_encoder_needs_no_network():
    load("pmb-en-roberta")
    requests = []

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

        do_HEAD = do_GET

    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        settings = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "NO_PROXY": "127.0.0.1",
        }
        command = [sys.executable, "-m", "drts_allennlp", "parse", "--text", "Hi."]
        ran = subprocess.run([*command, "--model", "pmb-en-roberta"], env=os.environ | settings)
        server.shutdown()
    assert (ran.returncode, requests) == (0, [])


@pytest.mark.parametrize("name", ["gmb-document", "gmb-sentence"])
@pytest.mark.parametrize(
    ("text", "restriction", "claim"),
    [
        ("Everyone who meets her trusts her.", "meet", "trust"),
        ("Every farmer who owns a mule feeds it.", "own", "feed"),
        ("Anybody who visits us loves the garden.", "visit", "love"),
    ],
)
def test_a_relative_clause_restricts_its_universal(name, text, restriction, claim):
    assert is_right({"denied": [restriction], "affirmed": [claim]}, load(name)(text).tree)


@pytest.mark.parametrize(
    "text", ["Anyone who parks here pays a fine.", "Anything that moves falls."]
)
def test_the_equation_of_a_relative_pronoun_is_in_the_antecedent(text):
    (implication,) = load("gmb-sentence")(text).tree.scopes
    assert "EQ" not in {atom.relation for atom in implication.boxes[1].atoms}
