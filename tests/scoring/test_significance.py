from itertools import product

import pytest

from drts_allennlp.scoring import Counts
from drts_allennlp.scoring.significance import Resampling

A = [Counts(matched, 10, 10) for matched in (9, 7, 8, 3, 10, 6, 8, 5)]
B = [Counts(matched, 9, 10) for matched in (7, 7, 5, 4, 8, 3, 8, 5)]


def f1(items):
    return sum(items, Counts()).f1


def test_an_interval_is_seeded_holds_the_score_and_narrows_with_more_items():
    low, high = Resampling().interval(A)
    assert [low, high] == Resampling().interval(A)
    narrow = Resampling().interval(A * 100)
    assert low < narrow[0] < f1(A) < narrow[1] < high
    assert (high - low) / (narrow[1] - narrow[0]) == pytest.approx(10, rel=0.15)


def test_the_p_value_is_that_of_trying_every_swap():
    swaps = product(*(((a, b), (b, a)) for a, b in zip(A, B, strict=True)))
    sides = (list(zip(*swap, strict=True)) for swap in swaps)
    extreme = [abs(f1(a) - f1(b)) >= f1(A) - f1(B) - 1e-12 for a, b in sides]
    result = Resampling(20_000).compare(A, B)
    assert result["p_value"] == pytest.approx(sum(extreme) / len(extreme), abs=0.01)


def test_a_system_does_not_differ_from_itself():
    result = Resampling().compare(A, A)
    assert (result["difference"], result["interval"], result["p_value"]) == (0, [0, 0], 1)
