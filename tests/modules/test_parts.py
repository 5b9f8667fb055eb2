from itertools import chain, pairwise

import torch
from allennlp.modules.seq2seq_encoders import LstmSeq2SeqEncoder
from allennlp.modules.seq2vec_encoders import CnnEncoder
from allennlp.modules.token_embedders import Embedding, TokenCharactersEncoder
from hypothesis import given
from hypothesis import strategies as st

from drts_allennlp.grammar import Stages
from drts_allennlp.modules.alignment import WHOLE_PASSAGE, AlignedCopying
from drts_allennlp.modules.dropout import Dropout
from drts_allennlp.modules.encoding.bilstm import BiLstm
from drts_allennlp.modules.encoding.characters import DistinctCharactersEncoder
from drts_allennlp.modules.passages import Passage, Window
from drts_allennlp.modules.tensors import Lookup, group_by_size, keep_rows

lengths = st.lists(st.integers(1, 6), min_size=1, max_size=8)


@given(lengths)
def test_the_bilstm_computes_what_allennlps_does(lengths):
    ours, theirs = BiLstm(3, 4, 2), LstmSeq2SeqEncoder(3, 4, 2, bidirectional=True)
    for name, weight in theirs._module.named_parameters():
        kind, _, layer = name.removesuffix("_reverse").rpartition("_l")
        side = ours.backwards if name.endswith("_reverse") else ours.forwards
        weight.data = getattr(side[int(layer)], f"{kind}_l0").data
    mask = torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
    inputs = torch.randn(*mask.shape, 3)
    torch.testing.assert_close(ours(inputs, mask), theirs(inputs, mask))


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = Dropout(0.25)(torch.ones(100_001))
    assert abs((dropped == 0).float().mean() - 0.25) < 0.01
    assert abs(dropped.mean() - 1) < 0.01


@given(lengths, st.integers(1, 3), st.integers(1, 9))
def test_windows_cover_a_document_within_their_size(lengths, sentences, tokens):
    words = tuple((str(number),) * length for number, length in enumerate(lengths))
    parts = list(Window(sentences, tokens).cut(Passage(5, words, words)))
    assert tuple(sentence for part in parts for sentence in part.tokens) == words
    for part in parts:
        assert part.row == 5 + int(part.tokens[0][0])
        assert len(part.tokens) <= sentences
        assert len(part.tokens) == 1 or part.token_count <= tokens


@given(st.lists(st.integers(0, 9)), st.integers(1, 20))
def test_groups_hold_each_row_once_and_are_as_full_as_their_budget_allows(sizes, budget):
    groups = [[sizes[row] for row in group] for group in group_by_size(sizes, budget)]
    assert sorted(chain(*group_by_size(sizes, budget))) == list(range(len(sizes)))
    assert list(chain(*groups)) == sorted(sizes)
    assert all(len(group) == 1 or len(group) * max(group) <= budget for group in groups)
    assert all((len(group) + 1) * after[0] > budget for group, after in pairwise(groups))


@given(st.lists(st.integers(0, 3), min_size=1, max_size=5), st.data())
def test_a_lookup_that_drops_rows_gives_what_indexing_gives(rows, data):
    again = data.draw(st.lists(st.integers(0, len(rows) - 1), min_size=1, max_size=5))
    states, positions = torch.arange(24).view(4, 3, 2), torch.tensor([[2, 0]] * len(again))
    lookup = keep_rows(keep_rows(Lookup.of(states), rows), again)
    assert torch.equal(lookup[positions], states[rows][again][:, [2, 0]])


def test_only_the_option_frees_the_box_of_presuppositions():
    stages = Stages(("SDRS", "K", "DRS", ")", ")", "K", "DRS", ")", ")", ")"), (0, 0, 1))
    assert AlignedCopying().copy_sources(stages) == [0, 0, 1]
    assert AlignedCopying(presuppositions=True).copy_sources(stages) == [0, WHOLE_PASSAGE, 1]


def test_distinct_words_are_encoded_as_allennlp_encodes_all():
    parts = Embedding(4, num_embeddings=5), CnnEncoder(4, 6, (3,))
    characters = torch.tensor([[[1, 2, 3, 0], [1, 2, 3, 4]], [[1, 2, 3, 0], [0, 0, 0, 0]]])
    expected = TokenCharactersEncoder(*parts)(characters)
    torch.testing.assert_close(DistinctCharactersEncoder(*parts)(characters), expected)
