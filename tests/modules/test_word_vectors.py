"""The package's table of word vectors."""

from hashlib import sha256

import torch
from allennlp.data import Token, Vocabulary

from drts_allennlp.dataset_readers.word_vectors import WordVectorIndexer
from drts_allennlp.modules.encoding.word_vectors import WordVectors
from drts_allennlp.text.word_vectors import TABLE


def embed(*words):
    rows = WordVectorIndexer().tokens_to_indices(list(map(Token, words)), Vocabulary())["tokens"]
    return WordVectors()(torch.tensor(rows))


def test_the_table_never_changes_because_archives_leave_it_out():
    assert WordVectors().state_dict() == {}
    assert sha256(TABLE.read_bytes()).hexdigest()[:16] == "6f0f6f64a85dc51f"


def test_similar_words_have_similar_vectors():
    monday, friday, carrot = embed("Monday", "Friday", "carrot")
    assert monday @ friday > 2 * abs(monday @ carrot)


def test_an_unknown_spelling_falls_back_to_another_case_or_to_zeros():
    assert embed("CARROT", "wednesday").equal(embed("carrot", "Wednesday"))
    assert not embed("xqzzyq").any()
