"""The token indexer ``drts_word_features``."""

import numpy as np
import torch
from allennlp.data import Token, TokenIndexer, Vocabulary

from drts_allennlp.text.features import MOST_WORD_FEATURES, word_features

_KEY = "features"


@TokenIndexer.register("drts_word_features")
class WordFeatureIndexer(TokenIndexer):
    """Gives each token the ids of its shape, its affixes and its classes in WordNet.

    The token embedder ``drts_feature_sum`` takes them.

    Args:
        namespace: The namespace of the features in the vocabulary.
    """

    def __init__(self, namespace: str = "word_features") -> None:
        super().__init__()
        self._namespace = namespace

    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        """Count the token's features."""
        for feature in word_features(token.text):
            counter[self._namespace][feature] += 1

    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> dict[str, list]:
        """Return a row of ids for each token, with 0 for a feature that the vocabulary lacks."""
        known = vocabulary.get_token_to_index_vocabulary(self._namespace)
        rows = ([known.get(name, 0) for name in word_features(token.text)] for token in tokens)
        return {_KEY: [row + [0] * (MOST_WORD_FEATURES - len(row)) for row in rows]}

    def get_empty_token_list(self) -> dict[str, list]:
        """Return the indexer's output for an empty list of tokens."""
        return {_KEY: []}

    def as_padded_tensor_dict(
        self, tokens: dict[str, list], padding_lengths: dict[str, int]
    ) -> dict[str, torch.Tensor]:
        """Return the ids as a tensor (tokens, features)."""
        table = np.zeros((padding_lengths[_KEY], MOST_WORD_FEATURES), np.int64)
        table[: len(tokens[_KEY])] = tokens[_KEY]
        return {_KEY: torch.from_numpy(table)}
