"""The token indexer ``drts_word_vectors``."""

from allennlp.data import Token, TokenIndexer, Vocabulary

from drts_allennlp.text import word_vectors


@TokenIndexer.register("drts_word_vectors")
class WordVectorIndexer(TokenIndexer):
    """Gives each token its row in the package's word vectors, for the embedder of the same name.

    A token that the table lacks gets the row of its lower-case or capitalised form, or else 0.
    """

    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        """Count nothing: the table has its own list of words."""

    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> dict[str, list]:
        """Return the row of each token."""
        row = word_vectors.rows().get
        words = (token.text for token in tokens)
        return {"tokens": [row(w) or row(w.lower()) or row(w.capitalize(), 0) for w in words]}

    def get_empty_token_list(self) -> dict[str, list]:
        """Return the indexer's output for an empty list of tokens."""
        return {"tokens": []}
