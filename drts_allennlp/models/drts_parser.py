"""The model ``drts_parser``."""

import logging
from collections.abc import Sequence
from typing import Any, Optional

from allennlp.common import Lazy
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn import InitializerApplicator
from torch import Tensor

from drts_allennlp.dataset_readers import DocumentBatch
from drts_allennlp.grammar import Stages, assemble
from drts_allennlp.meaning import Box, TreeError, align_by_lemma, validate
from drts_allennlp.metrics import ClauseF1
from drts_allennlp.models.document_parser import SLOT_TOKENS_AT_ONCE, DocumentParser, ParsedWindow
from drts_allennlp.modules.alignment import Alignment, NoAlignment
from drts_allennlp.modules.attention import DecoderAttention
from drts_allennlp.modules.copying import Copying, LemmaCopying
from drts_allennlp.modules.decoder import Decoder
from drts_allennlp.modules.detours import DetourSearch
from drts_allennlp.modules.encoding.encoder import Encoding, PassageEncoder
from drts_allennlp.modules.joining.joiner import FlatJoiner, Joiner
from drts_allennlp.modules.passages import Passage, Window
from drts_allennlp.modules.search import GreedySearch, Search
from drts_allennlp.modules.sentence_encoders import SentenceEncoder
from drts_allennlp.modules.stages import Parts, Stage, WholeTree
from drts_allennlp.modules.wiring import Wiring

logger = logging.getLogger(__name__)

_DEFAULT_SENTENCE_ENCODER = Lazy(SentenceEncoder)
_DEFAULT_ATTENTION = Lazy(DecoderAttention)


@Model.register("drts_parser")
class DrtsParser(DocumentParser):
    """The parser of Liu, Cohen and Lapata (2019), assembled from registered parts.

    A warning is logged for any configured part that no stage uses.

    Args:
        vocab: The vocabulary.
        embedder: Gives each token a vector.
        word_encoder: Any of AllenNLP's encoders, which encodes the token vectors.
        stages: The decoder's stages in order: as a rule ``skeleton``, ``relations``, ``variables``.
        sentence_encoder: ``none``, ``shallow`` or ``deep``.
        attention: ``multi`` or ``dot``.
        alignment: ``none``, ``features`` or ``copy``.
        copy: ``lemma``, ``token`` or ``none``.
        search: ``greedy`` or ``beam``.
        window: The size limit above which a document is parsed in parts, which are then joined.
            Training always uses whole documents.
        joiner: Joins the parts' trees: ``flat`` links no referents, ``presuppositions`` gathers
            the presupposed boxes, ``names`` links referents by their concepts, and
            ``learnt`` links them with a trained network.
        metric: The ``clause_f1`` that scores evaluation data.
        dropout: The dropout rate, in the encoder and in every stage.
        initializer: Sets the initial weights.
        wiring: How the paper's stages are connected.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        embedder: TextFieldEmbedder,
        word_encoder: Seq2SeqEncoder,
        stages: list[Lazy[Stage]],
        sentence_encoder: Lazy[SentenceEncoder] = _DEFAULT_SENTENCE_ENCODER,
        attention: Lazy[DecoderAttention] = _DEFAULT_ATTENTION,
        alignment: Optional[Alignment] = None,
        copy: Optional[Copying] = None,
        search: Optional[Search] = None,
        window: Optional[Window] = None,
        joiner: Optional[Joiner] = None,
        metric: Optional[ClauseF1] = None,
        dropout: float = 0.1,
        initializer: Optional[InitializerApplicator] = None,
        wiring: Optional[Wiring] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, window or Window(), metric or ClauseF1(), **kwargs)
        configured = {
            "sentence_encoder": sentence_encoder is not _DEFAULT_SENTENCE_ENCODER,
            "attention": attention is not _DEFAULT_ATTENTION,
            "alignment": alignment is not None,
            "copy": copy is not None,
            "search": search is not None,
            "wiring": wiring is not None,
        }
        dim = word_encoder.get_output_dim()
        sentences = sentence_encoder.construct(encoding_dim=dim)
        alignment, copy = alignment or NoAlignment(), copy or LemmaCopying()
        parts = Parts(
            vocab,
            dim,
            sentences.attended,
            attention,
            alignment,
            copy,
            dropout,
            wiring or Wiring(),
            reads_syntax=self.reads_syntax,
        )
        self.encoder = PassageEncoder(
            embedder, word_encoder, sentences, dropout, parts.reads_syntax
        )
        self.decoder = Decoder(stages, parts)
        if "search" not in self.decoder.used_parts():
            self.tokens_at_once = SLOT_TOKENS_AT_ONCE
        self.search = search or GreedySearch()
        self.joiner = joiner or FlatJoiner()
        for key, is_configured in configured.items():
            if is_configured and key not in self.decoder.used_parts():
                logger.warning("`model.%s` is ignored: none of the model's stages uses it", key)
        if initializer:
            initializer(self)

    def training_loss(self, batch: DocumentBatch) -> Tensor:
        """Return the loss of a batch: the decoder's loss, plus the loss of a trainable joiner."""
        return super().training_loss(batch) + self.joiner.loss(batch["documents"])

    def decoder_loss(self, encoding: Encoding, targets: Sequence[Stages]) -> Tensor:
        """Return the loss of all stages, given the gold stages of each encoded passage."""
        return self.decoder.loss(encoding, targets)

    def decode(self, encoding: Encoding) -> list[ParsedWindow]:
        """Run the stages in turn, and return the tree of each encoded passage."""
        search = DetourSearch(encoding.detour) if encoding.detour else self.search
        decoded: Sequence[Stages | WholeTree] = self.decoder.decode(encoding, search)
        return [
            ParsedWindow(passage, _aligned_tree(result, passage), result.likelihoods)
            for passage, result in zip(encoding.passages, decoded, strict=True)
        ]


def _aligned_tree(result: Stages | WholeTree, passage: Passage) -> Box | TreeError:
    """Return a passage's tree with its boxes aligned, or the error if the tree is ill-formed.

    Only unconstrained decoding can give an error.
    """
    if isinstance(result, WholeTree):
        return align_by_lemma(result.tree, passage.lemmas)
    try:
        tree = assemble(result)
    except TreeError as error:
        return error
    violations = validate(tree)
    if any(violation.fatal for violation in violations):
        return TreeError(violations)
    return align_by_lemma(tree, passage.lemmas)
