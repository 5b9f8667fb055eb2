import pytest
import torch

from drts_allennlp.modules.pairs import Picked, score_pairs


@pytest.mark.parametrize("count", [0, 5, 2500])
@pytest.mark.parametrize("has_gradients", [False, True])
def test_pairs_are_scored_as_the_formula_says(count, has_gradients):
    torch.manual_seed(count)
    parts = [Picked(torch.randn(size, 4), torch.randint(size, (count,))) for size in (3, 7, 2, 5)]
    first, second, left, right = (table[rows] for table, rows in parts)
    layer = torch.nn.Linear(4, 3)
    with torch.set_grad_enabled(has_gradients):
        scores = score_pairs(layer, parts[:2], tuple(parts[2:]))
    torch.testing.assert_close(scores, layer((first + second + left * right).relu()))
