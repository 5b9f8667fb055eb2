"""The model ``drts_syntax``."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, Optional

from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn import InitializerApplicator

from drts_allennlp.corpora import Document
from drts_allennlp.corpora.syntax import Syntax
from drts_allennlp.dataset_readers import DocumentBatch
from drts_allennlp.metrics.syntax import SyntaxAccuracy
from drts_allennlp.modules.encoding.encoder import PassageEncoder
from drts_allennlp.modules.encoding.transformer_layers import SharedStates
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.sentence_encoders import NoSentences
from drts_allennlp.modules.syntax.decoding import decode_syntax
from drts_allennlp.modules.syntax.losses import syntax_loss
from drts_allennlp.modules.syntax.network import SyntaxNetwork
from drts_allennlp.modules.tensors import group_by_size
from drts_allennlp.text.syntax import GoldSyntax

_TOKENS_AT_ONCE = 2000


@Model.register("drts_syntax")
class SyntaxModel(Model):
    """Gives each sentence its `Syntax`: tags, heads, relations, arguments, factuality and moods.

    Args:
        vocab: The vocabulary.
        embedder: Gives each token a vector.
        word_encoder: Encodes the token vectors of one sentence.
        hidden_dim: The size of a token's vector as a head, a dependent or an argument.
        dropout: The rate of dropout.
        initializer: Sets the initial weights.
    """

    default_predictor = "drts_syntax"

    def __init__(
        self,
        vocab: Vocabulary,
        embedder: TextFieldEmbedder,
        word_encoder: Seq2SeqEncoder,
        hidden_dim: int = 128,
        dropout: float = 0.2,
        initializer: Optional[InitializerApplicator] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        size = word_encoder.get_output_dim()
        self.encoder = PassageEncoder(embedder, word_encoder, NoSentences(), dropout)
        self.network = SyntaxNetwork(vocab, size, hidden_dim, dropout)
        self._accuracy = SyntaxAccuracy()
        if initializer:
            initializer(self)

    def forward(
        self, document: DocumentBatch, gold: Optional[Sequence[GoldSyntax]] = None
    ) -> dict[str, Any]:
        """Return the ``loss`` if ``gold`` is given, or else each document's ``syntax``."""
        passages = list(_sentences(document["documents"]))
        if gold is None:
            syntaxes = iter(self._predict(document, passages))
            return {
                "syntax": [list(islice(syntaxes, len(d.sentences))) for d in document["documents"]]
            }
        scores = self.network(self.encoder(document["tokens"], passages).words)
        if not self.training:
            self._accuracy(decode_syntax(self.network, scores, self.vocab, passages), gold)
        return {"loss": syntax_loss(self.network, scores, gold, self.vocab)}

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        """Return the `SyntaxAccuracy` scores, or nothing in training. ``reset`` clears them."""
        return {} if self.training else self._accuracy.get_metric(reset)

    def parse(
        self, batch: DocumentBatch, rows: Sequence[Passage] = (), shared: SharedStates | None = None
    ) -> list[Syntax]:
        """Return the predicted syntax of a batch's sentences, in one forward pass.

        If ``rows`` is given, only those one-sentence passages are parsed. A pretrained transformer
        stores its hidden states in ``shared``, so that another model can reuse them.
        """
        rows = rows or list(_sentences(batch["documents"]))
        scores = self.network(self.encoder(batch["tokens"], rows, shared).words)
        return decode_syntax(self.network, scores, self.vocab, rows)

    def _predict(self, batch: DocumentBatch, passages: Sequence[Passage]) -> list[Syntax]:
        by_row: dict[int, Syntax] = {}
        for rows in group_by_size([passage.token_count for passage in passages], _TOKENS_AT_ONCE):
            syntaxes = self.parse(batch, [passages[row] for row in rows])
            by_row.update(zip(rows, syntaxes, strict=True))
        return [by_row[row] for row in range(len(passages))]


def _sentences(documents: Sequence[Document]) -> Iterator[Passage]:
    pairs = (pair for d in documents for pair in zip(d.sentences, d.lemmas or (), strict=True))
    return (Passage(row, (tokens,), (lemmas,)) for row, (tokens, lemmas) in enumerate(pairs))
