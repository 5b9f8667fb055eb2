"""The scripts that make training data."""

import os
import subprocess

import pytest
import torch

from drts_allennlp import Document, score, validate
from drts_allennlp.meaning import Constant
from drts_allennlp.meaning.sbn import Concept, Role, Sbn, read_sbn
from drts_allennlp.meaning.scopes import stances
from drts_allennlp.text import Lemmatizer, split
from recipes.corrected_sbn import with_name_classes
from recipes.gmb_dialects import DIALECTS, in_dialect
from recipes.plain_meanings import plain_meaning
from recipes.train import Continued

GOLD = {
    "Max opened the door.": 'male.n.02 Name "Max" open.v.01 Agent -1 Time +1 Patient +2 '
    "time.n.08 TPR now door.n.01",
    "The nurse opened it.": "person.n.01 Role +1 nurse.n.01 open.v.01 Agent -2 Time +1 Patient +2 "
    "time.n.08 TPR now entity.n.01",
}
MAX, OPENED = 'male.n.02 Name "Max"', "open.v.01 Agent {} Time -1 Patient +1 door.n.01"
DENIED = {
    "Max did not open the door.": f"{MAX} NEGATION <1 time.n.08 TPR now {OPENED.format(-2)}",
    "Max never opened the door.": f"{MAX} NEGATION <1 time.n.08 TPR now {OPENED.format(-2)}",
    "Nobody opened the door.": f"NEGATION <1 person.n.01 time.n.08 TPR now {OPENED.format(-2)}",
}


def document_of(text, sbn):
    return Lemmatizer()(split(Document(text=text, sbn=read_sbn(sbn))))


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize(("text", "sbn"), (GOLD | DENIED).items())
def test_a_converted_item_affirms_and_denies_what_its_sbn_does(dialect, text, sbn):
    tree = in_dialect(plain_meaning(document_of(text, sbn)), dialect)
    assert validate(tree) == []
    assert [s.denied for s in stances(tree) if s.atom.relation == "open"] == [text in DENIED]


@pytest.mark.parametrize(
    ("concept", "kind", "expected"),
    [
        ("male.n.02", "place", "location.n.01"),
        ("person.n.01", "organization", "organization.n.01"),
        ("female.n.02", "event", "entity.n.01"),
        ("city.n.01", "person", "person.n.01"),
        ("city.n.01", "place", "city.n.01"),
        ("male.n.02", "person", "male.n.02"),
        ("male.n.02", None, "male.n.02"),
    ],
)
def test_a_name_gets_the_class_that_people_marked(concept, kind, expected):
    sbn = Sbn((Concept(concept, (Role("Name", Constant('"Orsk"'), tokens=(0,)),)),))
    assert str(with_name_classes(sbn, {(0,): kind}.get)) == f'{expected} Name "Orsk"'


def test_a_run_keeps_the_adapters_of_its_base_in_their_layers(tmp_path):
    torch.save({"map": torch.ones(1), "own.adapters.0": torch.full([1], 2.0)}, tmp_path / "best.th")
    initialize = Continued(str(tmp_path / "best.th"), lower_adapters=1)
    weights = {name: torch.zeros(1) for name in ("map", "own.adapters.0", "own.adapters.1")}
    for name, weight in weights.items():
        initialize(weight, parameter_name=name)
    assert [int(weight) for weight in weights.values()] == [1, 0, 2]
    with pytest.raises(KeyError):
        initialize(torch.zeros(1), parameter_name="other")


@pytest.mark.parametrize(
    ("dialect", "expected"),
    [
        ("sentences", "DRS( max( X1 ) open( E1 ) AGENT( E1 X1 ) PATIENT( E1 X2 ) door( X2 ) )"),
        (
            "documents",
            "SDRS( K1( DRS( now( T1 ) max( X1 ) door( X2 ) ) ) K2( DRS( open( E1 ) Agent( E1 X1 ) "
            "Patient( E1 X2 ) Temp_included( E1 T2 ) Temp_before( T2 T1 ) ) ) "
            "PRESUPPOSITION( K1 K2 ) )",
        ),
    ],
)
def test_a_converted_item_has_the_habits_of_its_dialect(dialect, expected):
    text = "Max opened the door."
    document = document_of(text, GOLD[text])
    assert score(in_dialect(plain_meaning(document), dialect), expected).exact.f1 == 1


def test_the_recipes_give_the_tests_no_data_folder():
    environment = {key: value for key, value in os.environ.items() if key != "DRTS_DATA"}
    environment.pop("MAKEFLAGS", None)
    command = ["make", "--silent", "--eval", "show: ; @echo [$$DRTS_DATA]", "show"]
    assert subprocess.check_output(command, env=environment, text=True) == "[]\n"
