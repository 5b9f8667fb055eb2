"""`Parser.pipe` loses no good text, and threads may share a parser."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from drts_allennlp import DrtsError, ItemError, Limits, Parser
from tests.systems import modern


@pytest.fixture(scope="module")
def parser(tiny):
    return Parser.load(tiny.archive, limits=Limits(tokens=8))


@pytest.mark.parametrize("size", [1, 2, 256])
@pytest.mark.parametrize("bad", ["", " \n", None, float("nan"), 7, "word " * 9])
def test_a_bad_text_is_named_and_can_be_passed(parser, bad, size):
    texts = ["Max fell.", "Ann sang.", bad, "It rained."]
    parses = parser.pipe(texts, size)
    assert [next(parses).text, next(parses).text] == texts[:2]
    with pytest.raises(DrtsError, match="item 2 "):
        next(parses)
    assert [parse.text for parse in parses] == texts[3:]
    results = list(parser.pipe(texts, size, return_errors=True))
    assert [isinstance(result, ItemError) for result in results] == [False, False, True, False]
    assert pickle.loads(pickle.dumps(results[2])).index == 2


def test_the_texts_before_a_failing_source_are_parsed(parser):
    def source():
        yield "Max fell."
        raise KeyError("no such row")

    parses = parser.pipe(source())
    assert next(parses).text == "Max fell."
    with pytest.raises(KeyError):
        next(parses)


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("model", ["gmb-document", "pmb-en"])
def test_threads_share_a_newly_loaded_parser(model):
    texts = [f"Tom met Ann on day {day}. He greeted her." for day in range(18)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        for _ in range(3):
            parser = Parser.load(model)
            with ThreadPoolExecutor(6) as threads:
                assert list(threads.map(parser, texts)) == list(parser.pipe(texts))
    finally:
        sys.setswitchinterval(interval)


KERNELS = """
import os, sys, torch
from drts_allennlp import Parser
Parser.load(sys.argv[1])
assert "ONEDNN_PRIMITIVE_CACHE_CAPACITY" not in os.environ
for size in [*range(3, 99), 3]:
    torch.ones(size, 2).to_mkldnn().relu()
"""


@modern
@pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="there are no such kernels")
def test_a_kernel_for_a_shape_long_past_is_not_kept(tiny, monkeypatch):
    monkeypatch.setenv("ONEDNN_VERBOSE", "profile_create")
    monkeypatch.delenv("ONEDNN_PRIMITIVE_CACHE_CAPACITY", raising=False)
    log = subprocess.check_output([sys.executable, "-c", KERNELS, tiny.archive], text=True)
    assert "cache_miss" in [line for line in log.splitlines() if ",eltwise," in line][-1]
