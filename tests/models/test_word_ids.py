import pytest
from allennlp.common import Params
from allennlp.data import Batch, Instance, TokenIndexer, Vocabulary
from allennlp.data.fields import TextField
from hypothesis import given, settings
from hypothesis import strategies as st

from drts_allennlp.dataset_readers.word_ids import WordIds, token_of

WORDS = ["a", "b", "Dogs", "bark", "café", "n’t", "3.5", "<s>", "\u200b", "..."]
SENTENCES = st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6), min_size=1)


@pytest.fixture(scope="module", params=["all", "pieces", "windows", "marked"])
def indexers(request, encoder):
    pieces = {"type": "pretrained_transformer_mismatched", "model_name": encoder}
    configs = {
        "tokens": {"type": "single_id"},
        "lemmas": {"type": "single_id", "feature_name": "lemma_", "namespace": "lemmas"},
        "features": {"type": "drts_word_features"},
        "vectors": {"type": "drts_word_vectors"},
        "characters": {"type": "characters", "min_padding_length": 3},
        "pieces": pieces | {"tokenizer_kwargs": {"add_prefix_space": True}},
    }
    if request.param != "all":
        others = {
            "windows": pieces | {"max_length": 8},
            "marked": {"type": "single_id", "start_tokens": ["a"]},
        }
        configs = {request.param: (configs | others)[request.param]}
    return {name: TokenIndexer.from_params(Params(config)) for name, config in configs.items()}


def instances(sentences, indexers):
    tokens = ([token_of(word, word.lower(), None) for word in words] for words in sentences)
    return [Instance({"words": TextField(of_sentence, indexers)}) for of_sentence in tokens]


def as_lists(tensors):
    return {(name, key): t.tolist() for name in tensors for key, t in tensors[name].items()}


@settings(max_examples=15)
@given(sentences=SENTENCES)
def test_the_tensors_are_those_of_allennlps_text_field(indexers, sentences):
    vocab = Vocabulary.from_instances(instances([WORDS[:5]], indexers))
    batch = Batch(instances(sentences, indexers))
    batch.index_instances(vocab)
    ids = WordIds(indexers, vocab, None)
    rows = [ids.index(words, [word.lower() for word in words]) for words in sentences]
    assert as_lists(ids.tensors(rows)) == as_lists(batch.as_tensor_dict()["words"])
