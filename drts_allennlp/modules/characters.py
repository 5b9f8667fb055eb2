"""The token embedder ``drts_characters``."""

import torch
from allennlp.modules import TokenEmbedder
from allennlp.modules.token_embedders import TokenCharactersEncoder
from torch import Tensor


@TokenEmbedder.register("drts_characters")
class DistinctCharactersEncoder(TokenCharactersEncoder):
    """AllenNLP's ``character_encoding``, with its weights, run once for each distinct word."""

    def forward(self, token_characters: Tensor) -> Tensor:
        rows = token_characters.flatten(0, -2).tolist()
        words: dict[tuple[int, ...], int] = {}
        numbers = [words.setdefault(tuple(row), len(words)) for row in rows]
        encoded = super().forward(token_characters.new_tensor([list(words)]))[0]
        places = token_characters.new_tensor(numbers).view(token_characters.shape[:-1])
        return torch.nn.functional.embedding(places, encoded)
