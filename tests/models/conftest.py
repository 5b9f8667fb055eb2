import pytest
from tokenizers import ByteLevelBPETokenizer
from transformers import RobertaConfig, RobertaModel, RobertaTokenizerFast


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """A small random transformer, in place of RoBERTa."""
    folder = str(tmp_path_factory.mktemp("encoder"))
    pieces = ByteLevelBPETokenizer()
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    # AllenNLP finds the special tokens by encoding these two words.
    pieces.train_from_iterator([" a b"] * 2, 300, special_tokens=special)
    RobertaTokenizerFast(*pieces.save_model(folder)).save_pretrained(folder)
    sizes = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 16}
    shape = RobertaConfig(vocab_size=300, num_hidden_layers=8, max_position_embeddings=34, **sizes)
    RobertaModel(shape).save_pretrained(folder)
    return folder
