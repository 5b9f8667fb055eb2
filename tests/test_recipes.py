"""The scripts that make training data."""

import os
import subprocess

import pytest
import torch

from drts_allennlp.meaning import Constant
from drts_allennlp.meaning.sbn import Concept, Role, Sbn
from recipes.corrected_sbn import with_name_classes
from recipes.train import Continued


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
    names = ("map", "own.adapters.0", "own.adapters.1", "decoder.others.0.map")
    weights = {name: torch.zeros(1) for name in names}
    for name, weight in weights.items():
        initialize(weight, parameter_name=name)
    assert [int(weight) for weight in weights.values()] == [1, 0, 2, 0]
    with pytest.raises(KeyError):
        initialize(torch.zeros(1), parameter_name="other")


def test_the_recipes_give_the_tests_no_data_folder():
    environment = {key: value for key, value in os.environ.items() if key != "DRTS_DATA"}
    environment.pop("MAKEFLAGS", None)
    command = ["make", "--silent", "--eval", "show: ; @echo [$$DRTS_DATA]", "show"]
    assert subprocess.check_output(command, env=environment, text=True) == "[]\n"
