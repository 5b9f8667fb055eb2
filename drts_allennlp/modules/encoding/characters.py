"""The token embedder ``drts_characters``."""

import torch
from allennlp.modules import TokenEmbedder
from allennlp.modules.token_embedders import TokenCharactersEncoder
from torch import Tensor


@TokenEmbedder.register("drts_characters")
class DistinctCharactersEncoder(TokenCharactersEncoder):
    """AllenNLP's ``character_encoding``, run only once for each distinct word in a batch.

    The weights are the same as in AllenNLP's embedder.
    """

    def forward(self, token_characters: Tensor) -> Tensor:
        """From character ids (batch, tokens, characters), return a vector for each token."""
        is_token = token_characters.any(-1)
        words = {(0,) * token_characters.size(-1): 0}  # padding
        numbers = [
            words.setdefault(tuple(w), len(words)) for w in token_characters[is_token].tolist()
        ]
        encoded = super().forward(token_characters.new_tensor([list(words)]))[0]
        places = is_token.long().masked_scatter(is_token, token_characters.new_tensor(numbers))
        return torch.nn.functional.embedding(places, encoded)
