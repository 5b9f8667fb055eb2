"""The token embedder ``drts_word_vectors``."""

import torch
from allennlp.modules import TokenEmbedder
from torch import Tensor

from drts_allennlp.text import word_vectors


@TokenEmbedder.register("drts_word_vectors")
class WordVectors(TokenEmbedder):
    """Embeds tokens with the package's fixed word vectors, which are not saved in archives."""

    table: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("table", torch.from_numpy(word_vectors.vectors()), persistent=False)

    def get_output_dim(self) -> int:
        """Return the size of a vector."""
        return self.table.size(1)

    def forward(self, tokens: Tensor) -> Tensor:
        """Return each token's vector, given its id from the indexer ``drts_word_vectors``."""
        return torch.nn.functional.embedding(tokens, self.table)
