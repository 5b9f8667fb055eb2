"""Pretrained encoders, with a small random one in place of RoBERTa."""

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from transformers import AutoConfig, AutoModel, RobertaModel

from drts_allennlp import Parser, validate
from drts_allennlp.modules.encoding.adapted_transformer import AdaptedTransformer
from drts_allennlp.modules.encoding.frozen_transformer import FrozenTransformer
from tests.systems import config, modern


@pytest.mark.parametrize(
    ("name", "kept"), [("anchored-document-roberta", 0), ("gmb-2.2.0-finetuned", 1)]
)
def test_an_encoder_reads_any_length_and_is_archived_only_if_it_learns(
    name, kept, encoder, tmp_path
):
    changes = f"{{ epochs:: 2, transformer:: '{encoder}', transformer_window:: 32 }}"
    train_model(Params(config(name, changes)), tmp_path)
    parser = Parser.load(tmp_path / "model.tar.gz")
    assert validate(parser("Zbigniew quizzed " * 4).tree) == []
    assert any("word_embeddings" in key for key in torch.load(tmp_path / "best.th")) == kept


@modern
def test_adapters_start_as_the_frozen_transformer_and_are_all_that_is_kept(encoder):
    frozen, adapted = (kind(encoder, [2, 4]) for kind in (FrozenTransformer, AdaptedTransformer))
    ids = torch.tensor([[0, *range(7, 47), 2], [0, 7, 8, 2, *[1] * 38]])  # past one window
    offsets = torch.tensor([[[1, 2], [3, 40]], [[1, 1], [2, 2]]])
    inputs = (ids, torch.ones(2, 2, dtype=torch.bool), offsets, ids != 1)
    before = adapted.eval()(*inputs)
    torch.testing.assert_close(before, frozen.eval()(*inputs))
    adapted.train()(*inputs)[0, 0, 0].backward()
    torch.optim.SGD(adapted.parameters(), 100).step()
    again = AdaptedTransformer(encoder, [2, 4])
    again.load_state_dict(adapted.state_dict())
    torch.testing.assert_close(again.eval()(*inputs), adapted.eval()(*inputs))
    again.moments.copy_(frozen.moments)
    assert not torch.allclose(again(*inputs), before)
    assert {key.partition(".")[0] for key in adapted.state_dict()} == {
        "adapters",
        "moments",
        "sampled",
    }


def test_cached_features_are_those_of_the_transformer(encoder):
    frozen = FrozenTransformer(encoder, [1, 2])
    ids, offsets = torch.tensor([[0, 7, 8, 9, 2]]), torch.tensor([[[1, 2], [3, 3]]])
    inputs = (ids, torch.ones(1, 2, dtype=torch.bool), offsets, ids >= 0)
    states = RobertaModel.from_pretrained(encoder)(ids, output_hidden_states=True).hidden_states
    pieces = ((states[1] + states[2]) / 2)[0]
    words = torch.stack([pieces[1:3].mean(0), pieces[3]])
    expected = (words - words.mean(0)) / words.std(0, unbiased=False).clamp(min=0.01) * 0.12
    for training in (True, True, False):
        torch.testing.assert_close(frozen.train(training)(*inputs)[0], expected, atol=0.02, rtol=0)


@modern
@pytest.mark.parametrize("kind", [FrozenTransformer, AdaptedTransformer])
def test_training_in_bfloat16_gives_the_features_of_float32(kind, encoder):
    ids, offsets = torch.tensor([[0, 7, 8, 9, 2]]), torch.tensor([[[1, 1], [2, 2], [3, 3]]])
    inputs = (ids, torch.ones(1, 3, dtype=torch.bool), offsets, ids >= 0)
    expected = kind(encoder, [1, 2]).train()(*inputs)
    embedder = kind(encoder, [1, 2], bfloat16_training=True).train()
    for _ in ("computed", "cached"):
        with torch.autocast("cpu", torch.bfloat16):
            features = embedder(*inputs)
        torch.testing.assert_close(features.float(), expected, atol=0.05, rtol=0)


@pytest.mark.parametrize("architecture", ["roberta", "distilbert"])
def test_a_batch_without_padding_has_the_states_of_each_window_alone(architecture, tmp_path):
    sizes = {"vocab_size": 30, "max_position_embeddings": 10, "num_attention_heads": 2}
    config = AutoConfig.for_model(architecture, hidden_size=8, num_hidden_layers=2, **sizes)
    model = AutoModel.from_config(config).eval()
    model.save_pretrained(tmp_path)
    lengths = torch.tensor([3, 11, 8])  # A window has 8 pieces.
    mask, ids = torch.arange(11) < lengths[:, None], torch.randint(5, 30, (3, 11))
    offsets = torch.arange(11)[:, None].expand(3, -1, 2)
    embedder, shared = FrozenTransformer(str(tmp_path), [2], spread=1).eval(), {}
    states = embedder(ids, mask, offsets, mask, shared=shared)
    for row, length in enumerate(lengths):
        alone = (model(window[None])[0][0] for window in ids[row, :length].split(8))
        torch.testing.assert_close(states[row, :length], torch.cat(list(alone)))

    shared[str(tmp_path)].layers[2] *= 2
    torch.testing.assert_close(embedder(ids, mask, offsets, mask, shared=shared), 2 * states)
    other = ids.flip(1)
    expected = embedder(other, mask, offsets, mask)
    torch.testing.assert_close(embedder(other, mask, offsets, mask, shared=shared), expected)


@modern
def test_adapters_may_start_below_the_layers_that_are_read(encoder):
    ids, offsets = torch.tensor([[0, 7, 8, 9, 2]]), torch.tensor([[[1, 2], [3, 3]]])
    inputs = (ids, torch.ones(1, 2, dtype=torch.bool), offsets, ids >= 0)
    shallow, deep = (AdaptedTransformer(encoder, [3, 4], fixed_layers=n) for n in (None, 1))
    torch.testing.assert_close(deep.eval()(*inputs), shallow.eval()(*inputs))
    assert len(deep.adapters) == 3 * len(shallow.adapters)
    deep.train()(*inputs)[0, 0, 0].backward()
    assert deep.adapters[1].grad.any()
    with pytest.raises(ConfigurationError, match="`fixed_layers` must be from 0 to 2"):
        AdaptedTransformer(encoder, [2, 4], fixed_layers=3)
