import pytest
import torch

from tests.places import SENTENCES
from tests.systems import config, training_loss, untrained

TEXTS = ["Max did not open the door.", "If a dog barks in the park, every cat sleeps. It is late."]


@pytest.fixture
def parsers():
    """One decoder, and an ensemble of two copies of it."""
    (stage,) = config("gmb-document")["model"]["stages"]
    one, two = (untrained("gmb-document", stages=[stage | {"members": n}]) for n in (1, 2))
    weights = one.predictor._model.state_dict()
    for place, part in enumerate(("decoder.0.nodes.", "decoder.0.links.")):
        first = {key: weight for key, weight in weights.items() if key.startswith(part)}
        weights |= {k.replace(part, f"decoder.0.others.0.{place}."): w for k, w in first.items()}
    two.predictor._model.load_state_dict(weights)
    return one, two


def test_an_ensemble_of_copies_is_one_decoder(parsers):
    one, two = parsers
    for text in TEXTS:
        assert two(text).tree == one(text).tree
        assert two(text).confidence == pytest.approx(one(text).confidence, abs=1e-3)
    torch.testing.assert_close(training_loss(two, SENTENCES), training_loss(one, SENTENCES))


@pytest.mark.parametrize("part", ["token", "homes", "roles"])
def test_the_order_of_the_members_does_not_matter_and_each_counts(parsers, part):
    one, two = parsers
    stage = two.predictor._model.decoder[0]
    first, second = (
        getattr(nodes if part == "token" else links, part)
        for nodes, links in ((stage.nodes, stage.links), stage.others[0])
    )
    kept = {key: weight.clone() for key, weight in first.state_dict().items()}
    changed = {key: -weight for key, weight in kept.items()}
    trees = []
    for weights in ((kept, changed), (changed, kept)):
        first.load_state_dict(weights[0])
        second.load_state_dict(weights[1])
        trees.append([two(text).tree for text in TEXTS])
    assert trees[0] == trees[1] != [one(text).tree for text in TEXTS]


def test_every_member_learns(parsers):
    training_loss(parsers[1], SENTENCES).backward()
    stage = parsers[1].predictor._model.decoder[0]
    for nodes, links in ((stage.nodes, stage.links), stage.others[0]):
        assert nodes.labels.weight.grad.any() and links.roles.scores.weight.grad.any()
