"""The model ``drts_parser``."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any, Optional

import torch
from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn import InitializerApplicator

from drts_allennlp.corpora import Document
from drts_allennlp.dataset_readers import DocumentBatch
from drts_allennlp.grammar import Stages, assemble
from drts_allennlp.meaning import Box, TreeError, align_by_lemma, renumber, validate
from drts_allennlp.meaning.alignment import shift
from drts_allennlp.meaning.clauses import without_repeats
from drts_allennlp.metrics import ClauseF1
from drts_allennlp.models.prediction import Prediction, confidence
from drts_allennlp.modules.alignment import Alignment, NoAlignment
from drts_allennlp.modules.attention import DecoderAttention
from drts_allennlp.modules.copying import Copying, LemmaCopying
from drts_allennlp.modules.decoder import Decoder
from drts_allennlp.modules.encoder import PassageEncoder
from drts_allennlp.modules.joining.joiner import FlatJoiner, Joiner
from drts_allennlp.modules.passages import Passage, Window
from drts_allennlp.modules.search import GreedySearch, Search
from drts_allennlp.modules.sentence_encoders import SentenceEncoder
from drts_allennlp.modules.stages import Parts, Stage
from drts_allennlp.modules.tensors import like_sized

_TOKENS_AT_ONCE = 3000  # padded; more would leave the cache, and fewer would cost more steps


@Model.register("drts_parser")
class DrtsParser(Model):
    """The parser of Liu, Cohen and Lapata (2019), assembled from registered parts.

    # Parameters

    embedder, word_encoder : AllenNLP's own types.
    stages : the decoder's stages in order, as a rule ``skeleton``, ``relations``, ``variables``.
    sentence_encoder : ``none``, ``shallow`` or ``deep``.
    attention : ``multi`` or ``dot``.
    alignment : ``none``, ``features`` or ``copy``.
    copy : ``lemma`` or ``none``.
    search : ``greedy`` or ``beam``.
    window : a longer document is parsed in parts, which are joined. Training sees it whole.
    joiner : ``flat``, or with referents linked by their ``names`` or as ``learnt``.
    metric : the ``clause_f1`` that scores evaluation data.
    """

    default_predictor = "drts_parser"

    def __init__(
        self,
        vocab: Vocabulary,
        embedder: TextFieldEmbedder,
        word_encoder: Seq2SeqEncoder,
        stages: list[Lazy[Stage]],
        sentence_encoder: Lazy[SentenceEncoder] = Lazy(SentenceEncoder),  # noqa: B008
        attention: Lazy[DecoderAttention] = Lazy(DecoderAttention),  # noqa: B008
        alignment: Optional[Alignment] = None,
        copy: Optional[Copying] = None,
        search: Optional[Search] = None,
        window: Optional[Window] = None,
        joiner: Optional[Joiner] = None,
        metric: Optional[ClauseF1] = None,
        dropout: float = 0.1,
        initializer: Optional[InitializerApplicator] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        dim = word_encoder.get_output_dim()
        sentences = sentence_encoder.construct(encoding_dim=dim)
        alignment, copy = alignment or NoAlignment(), copy or LemmaCopying()
        parts = Parts(vocab, dim, sentences.attended, attention, alignment, copy, dropout)
        self.encoder = PassageEncoder(embedder, word_encoder, sentences, dropout)
        self.decoder = Decoder(stages, parts)
        self.search = search or GreedySearch()
        self.window = window or Window()
        self.joiner = joiner or FlatJoiner()
        self._metric = metric or ClauseF1()
        if initializer:
            initializer(self)

    def forward(self, document: DocumentBatch, dataset: Any = None) -> dict[str, Any]:
        """Gives a ``loss``, and outside training a `Prediction` for each document.

        AllenNLP's ``interleaving`` reader adds ``dataset``, which is not used.
        """
        documents, targets, tokens = document["documents"], document["targets"], document["tokens"]
        rows = accumulate((len(d.sentences) for d in documents), initial=0)
        wholes = [
            Passage(row, d.sentences, d.lemmas or ())
            for row, d in zip(rows, documents, strict=False)
        ]
        if self.training:
            for found in documents:
                if found.tree is None:
                    raise ConfigurationError(f"{found.origin}: training needs `gold` or `tree`")
            return {"loss": self._loss(tokens, wholes, targets) + self.joiner.loss(documents)}

        windows = [list(self.window.cut(whole)) for whole in wholes]
        trees = self._decode(tokens, [passage for found in windows for passage in found])
        predictions = []
        for given, passages in zip(documents, windows, strict=True):
            decoded = [trees[passage.row] for passage in passages]
            tree = self._join(passages, decoded)
            predictions.append(Prediction(given, tree, confidence(decoded)))
        if all(d.tree is None for d in documents):
            return {"predictions": predictions}
        scored = [p.tree for p in predictions if p.document.tree]
        self._metric(scored, [d.tree for d in documents if d.tree])
        # A document that the model would never see whole has no loss worth its memory.
        fitting = [i for i, d in enumerate(documents) if d.tree and len(windows[i]) == 1]
        loss = self._loss(tokens, [wholes[i] for i in fitting], [targets[i] for i in fitting])
        return {"predictions": predictions, "loss": loss}

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return {} if self.training else self._metric.get_metric(reset)

    def load_state_dict(self, state_dict: Mapping[str, Any], strict: bool = True) -> Any:
        """With a pretrained transformer in a model, AllenNLP would overlook any missing weight."""
        keys = super().load_state_dict(state_dict, strict)
        if missing := [key for key in keys.missing_keys if not key.endswith("position_ids")]:
            raise RuntimeError(f"{len(missing)} weight(s) are missing, such as {missing[0]}")
        return keys

    def _loss(
        self, tokens: TextFieldTensors, passages: Sequence[Passage], gold: Sequence[Stages | None]
    ) -> torch.Tensor:
        if not passages:
            return self.encoder.boundaries.new_zeros(())
        return self.decoder.loss(self.encoder(tokens, passages), list(filter(None, gold)))

    @torch.no_grad()
    def _join(self, passages: Sequence[Passage], decoded: Sequence[Stages]) -> Box | TreeError:
        """One tree for a document. Only decoding without constraints can fail to give one."""
        parts = []
        for passage, stages in zip(passages, decoded, strict=True):
            try:
                tree = assemble(stages)
            except TreeError as error:
                return error
            violations = validate(tree)
            if any(violation.fatal for violation in violations):
                return TreeError(violations)
            tree = shift(align_by_lemma(tree, passage.lemmas), passage.row - passages[0].row)
            parts.append(Document(passage.tokens, passage.lemmas, renumber(tree)))
        return without_repeats(self.joiner(parts))

    @torch.no_grad()
    def _decode(self, tokens: TextFieldTensors, passages: Sequence[Passage]) -> dict[int, Stages]:
        """The stages of each passage, by its first row."""
        trees: dict[int, Stages] = {}
        for rows in like_sized([passage.token_count for passage in passages], _TOKENS_AT_ONCE):
            group = [passages[row] for row in rows]
            found = self.decoder.decode(self.encoder(tokens, group), self.search)
            trees.update(zip((passage.row for passage in group), found, strict=True))
        return trees
