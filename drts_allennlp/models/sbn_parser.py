"""The model ``sbn_parser``."""

import logging
from collections.abc import Sequence
from typing import Any, Optional

from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn import InitializerApplicator
from torch import Tensor

from drts_allennlp.coreference.mentions import may_corefer
from drts_allennlp.coreference.pronouns_in_sbn import unlinked
from drts_allennlp.corpora import Document
from drts_allennlp.meaning.sbn import Sbn, join_sbn, to_tree
from drts_allennlp.metrics import Smatch
from drts_allennlp.models.document_parser import SLOT_TOKENS_AT_ONCE, DocumentParser, ParsedWindow
from drts_allennlp.models.prediction import Prediction
from drts_allennlp.modules.encoding.encoder import Encoding, PassageEncoder
from drts_allennlp.modules.passages import Window
from drts_allennlp.modules.search import Search
from drts_allennlp.modules.sentence_encoders import NoSentences
from drts_allennlp.modules.slots import SlotDecoder
from drts_allennlp.text.spelling import plain_sentences

logger = logging.getLogger(__name__)


@Model.register("sbn_parser")
class SbnParser(DocumentParser):
    """Parses into the Simplified Box Notation of the Parallel Meaning Bank.

    Args:
        vocab: The vocabulary, which the reader ``pmb`` has filled.
        embedder: Gives each token a vector.
        word_encoder: Any of AllenNLP's encoders, which encodes the token vectors.
        decoder: The settings of the `SlotDecoder`.
        window: The size limit above which a text is parsed in parts, which are then joined by
            ``CONTINUATION``. By default each sentence is a part. Training always uses whole texts.
        metric: The ``smatch`` that scores evaluation data.
        dropout: The dropout rate, in the encoder and in the decoder.
        initializer: Sets the initial weights.
        search: Ignored, with a warning: the slot decoder makes all its choices at once, so there is
            no beam.
    """

    tokens_at_once = SLOT_TOKENS_AT_ONCE

    def __init__(
        self,
        vocab: Vocabulary,
        embedder: TextFieldEmbedder,
        word_encoder: Seq2SeqEncoder,
        decoder: Lazy[SlotDecoder] = Lazy(SlotDecoder),  # noqa: B008
        window: Optional[Window] = None,
        metric: Optional[Smatch] = None,
        dropout: float = 0.2,
        initializer: Optional[InitializerApplicator] = None,
        search: Optional[Search] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, window or Window(sentences=1), metric or Smatch(), **kwargs)
        dim, reads_syntax = word_encoder.get_output_dim(), self.reads_syntax
        self.encoder = PassageEncoder(embedder, word_encoder, NoSentences(), dropout, reads_syntax)
        self.decoder = decoder.construct(
            vocab=vocab, encoding_dim=dim, dropout=dropout, reads_syntax=reads_syntax
        )
        if search:
            logger.warning("`model.search` is ignored: the slot decoder needs no search or beam")
        if initializer:
            initializer(self)

    def decoder_loss(self, encoding: Encoding, targets: Sequence[Sbn]) -> Tensor:
        """Return the slot decoder's loss, given the gold SBN of each encoded passage."""
        if not all(isinstance(target, Sbn) for target in targets):
            raise ConfigurationError("`sbn_parser` needs SBN, from the reader `pmb`")
        return self.decoder.loss(encoding, targets)

    def decode(self, encoding: Encoding) -> list[ParsedWindow]:
        """Return the SBN of each encoded passage."""
        decoded = zip(encoding.passages, self.decoder.decode(encoding), strict=True)
        return [ParsedWindow(passage, *result) for passage, result in decoded]

    def join_windows(self, document: Document, windows: Sequence[ParsedWindow]) -> Prediction:
        """Join the SBN of a document's windows, and return it with its tree view."""
        first = windows[0].passage.row
        openings = (window.passage.tokens[0] for window in windows[1:])
        parts = [window.meaning.shifted(window.passage.row - first) for window in windows]
        connectors = map(self.discourse.before, openings) if self.discourse else ()
        sbn = join_sbn(parts, connectors) if parts[1:] else parts[0]  # It caches its tree view.
        if self.coreference and may_corefer(document.sentences):  # It relinks the pronouns.
            sbn = unlinked(sbn, plain_sentences(document.sentences))
        return Prediction(document, to_tree(sbn), self.confidence(windows), sbn)
