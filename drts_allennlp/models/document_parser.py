"""The base class of the parsers, which cuts documents into windows, and joins and scores parses."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from statistics import fmean
from typing import Any, NamedTuple, Optional

import torch
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.training.metrics import Metric
from torch import Tensor

from drts_allennlp.coreference.resolution import Resolved, chains_in_tree
from drts_allennlp.corpora import Document
from drts_allennlp.dataset_readers import DocumentBatch
from drts_allennlp.hub import pinning
from drts_allennlp.meaning import Box, TreeError, renumber
from drts_allennlp.meaning.clauses import without_repeats
from drts_allennlp.meaning.grounding.alignment import shift
from drts_allennlp.models.alternatives import alternatives
from drts_allennlp.models.coverage import content_coverage
from drts_allennlp.models.prediction import Calibration, Prediction, confidence
from drts_allennlp.models.provenance import provenance, weights_digest
from drts_allennlp.modules.encoding.encoder import Encoding, PassageEncoder
from drts_allennlp.modules.encoding.transformer_layers import SharedStates
from drts_allennlp.modules.joining import Joiner
from drts_allennlp.modules.joining.coreference import Coreference
from drts_allennlp.modules.joining.discourse import DiscourseRelations
from drts_allennlp.modules.passages import Passage, Window
from drts_allennlp.modules.syntax.analyser import SyntaxAnalyser
from drts_allennlp.modules.tensors import budget_on, group_by_size
from drts_allennlp.parses import Provenance
from drts_allennlp.text.spans import document_values
from drts_allennlp.text.spelling import plain_sentences

# A slot decoder is not autoregressive, so small groups with little padding are faster.
SLOT_TOKENS_AT_ONCE = 1200


class ParsedWindow(NamedTuple):
    """The decoder's output for one window of a document.

    Attributes:
        passage: The window's sentences.
        meaning: The window's tree, aligned to sentences within the window, or a `TreeError` if the
            output is not a well-formed tree.
        likelihoods: For each stage of the decoder, the probability of each of its choices.
    """

    passage: Passage
    meaning: Any
    likelihoods: Sequence[Sequence[float]]


class DocumentParser(Model):
    """The base class of the registered semantic parsers.

    A subclass sets ``encoder``, and implements `decoder_loss` and `decode`. It inherits
    `decode_windows` and `evaluate`. A subclass that outputs trees and sets ``joiner`` can also
    inherit `join_windows`.

    Args:
        vocab: The vocabulary.
        window: The maximum amount of text that is decoded in one piece.
        metric: Scores the predictions for evaluation data.
        syntax: Predicts the syntax of each sentence. The syntax constrains a slot decoder, and is
            included in the prediction.
        coreference: Resolves the anaphors of the joined tree.
        discourse: Labels the discourse relations between sentences from their connectives.
        calibration: Calibrates the confidence, so that it estimates the expected F1.
        n_best: The maximum number of trees in a prediction's ``alternatives``, or 0 for none.
    """

    default_predictor = "drts_parser"
    tokens_at_once = 3000  # with padding; more overflow the CPU cache, and fewer take more steps
    encoder: PassageEncoder
    joiner: Joiner

    def __init__(
        self,
        vocab: Vocabulary,
        window: Window,
        metric: Metric,
        coreference: Optional[Coreference] = None,
        discourse: Optional[DiscourseRelations] = None,
        calibration: Optional[Calibration] = None,
        n_best: int = 0,
        syntax: Optional[SyntaxAnalyser] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.window, self.coreference, self.discourse = window, coreference, discourse
        self.calibration, self.n_best, self.syntax = calibration, n_best, syntax
        self.reads_syntax = syntax is not None and syntax.is_read
        self._metric = metric
        self._config = self._weights_digest = ""

    @classmethod
    def from_params(cls, params: Params, *arguments: Any, **extras: Any) -> "DocumentParser":
        """Build a model as AllenNLP does, using the pinned revision of any pretrained encoder."""
        config = json.dumps(params.as_dict(quiet=True), sort_keys=True, default=str)
        with pinning(params, ("tokenizer_kwargs", "transformer_kwargs")):
            model = super().from_params(params, *arguments, **extras)
        model._config = config
        return model

    def provenance(self, dialect: str | None) -> Provenance:
        """Return the identifiers of this model and its settings, when it outputs ``dialect``."""
        self._weights_digest = self._weights_digest or weights_digest(self)
        device = self.encoder.boundaries.device
        return provenance(self._weights_digest, dialect, self._config, device)

    def decoder_loss(self, encoding: Encoding, targets: Sequence[Any]) -> Tensor:
        """Return the decoder's loss, given the target of each encoded passage."""
        raise NotImplementedError

    def decode(self, encoding: Encoding) -> list[ParsedWindow]:
        """Return the parse of each encoded passage."""
        raise NotImplementedError

    def forward(self, document: DocumentBatch, dataset: Any = None) -> dict[str, Any]:
        """Train on a batch of documents, or parse it.

        Args:
            document: The batch.
            dataset: AllenNLP's ``interleaving`` reader adds this. It is not used.

        Returns:
            In training, the ``loss``. Otherwise ``predictions``, with a `Prediction` for each
            document, and the ``loss`` too if any document has its gold meaning.
        """
        if self.training:
            self._weights_digest = ""
            return {"loss": self.training_loss(document)}
        windows = self.decode_windows(document)
        analysed = map(_with_syntax, document["documents"], windows)
        predictions = self.resolve(list(map(self.join_windows, analysed, windows)))
        for number, best in enumerate(predictions if self.n_best else ()):
            with torch.no_grad():
                n_best = alternatives(self, document["tokens"], windows[number], best, self.n_best)
            predictions[number] = replace(best, alternatives=n_best)
        if all(source.tree is None for source in document["documents"]):
            return {"predictions": predictions}
        return {"predictions": predictions, "loss": self.evaluate(document, predictions)}

    def training_loss(self, batch: DocumentBatch) -> Tensor:
        """Return the loss of a batch. Each document is encoded whole, and needs a gold meaning."""
        for document in batch["documents"]:
            if document.tree is None:
                raise ConfigurationError(f"{document.origin}: training needs `gold` or `tree`")
        return self._loss(batch["tokens"], _whole_documents(batch), batch["targets"])

    @torch.no_grad()
    def decode_windows(self, batch: DocumentBatch) -> list[list[ParsedWindow]]:
        """Cut each document into windows, and return the parses of its windows in order.

        Windows of similar length are decoded together, whichever document they are from.
        """
        windows = [list(self.window.cut(whole)) for whole in _whole_documents(batch)]
        passages = [passage for of_document in windows for passage in of_document]
        by_row: dict[int, ParsedWindow] = {}
        budget = budget_on(next(self.parameters()).device, self.tokens_at_once)
        for group in group_by_size([p.token_count for p in passages], budget):
            encoding = self._encode(batch["tokens"], [passages[number] for number in group])
            by_row.update((parsed.passage.row, parsed) for parsed in self.decode(encoding))
        return [[by_row[passage.row] for passage in of_document] for of_document in windows]

    @torch.no_grad()
    def join_windows(self, document: Document, windows: Sequence[ParsedWindow]) -> Prediction:
        """Join the parses of a document's windows, and return the prediction for the document."""
        estimate = self.confidence(windows)
        parts = []
        for passage, tree, _ in windows:
            if isinstance(tree, TreeError):
                return Prediction(document, tree, estimate)
            tree = shift(tree, passage.row - windows[0].passage.row)
            parts.append(Document(passage.tokens, passage.lemmas, renumber(tree)))
        tree = without_repeats(self.joiner(parts))
        if self.discourse:
            tree = self.discourse(tree, document.sentences)
        return Prediction(document, tree, estimate)

    def confidence(self, windows: Sequence[ParsedWindow]) -> float:
        """Return the confidence in the parses of a document's windows."""
        covered = [
            is_covered for w in windows for is_covered in content_coverage(w.passage, w.meaning)
        ]
        likelihoods = [window.likelihoods for window in windows]
        return confidence(likelihoods, self.calibration, fmean(covered or [True]))

    def resolve(self, predictions: Sequence[Prediction]) -> list[Prediction]:
        """Return the predictions with their coreference chains.

        If the model has ``coreference``, it first links the anaphors in each tree. Otherwise the
        chains are read from the tree as it is.
        """
        results = list(predictions)
        parsed = {
            number: replace(p.document, tree=p.tree, sbn=p.sbn)
            for number, p in enumerate(predictions)
            if isinstance(p.tree, Box)
        }
        if self.coreference:
            resolved = self.coreference(list(parsed.values()), self.encoder.boundaries.device)
        else:
            resolved = [
                Resolved(document, chains_in_tree(document)) for document in parsed.values()
            ]
        for number, (document, chains) in zip(parsed, resolved, strict=True):
            assert document.tree is not None
            extents = tuple(tuple(mention.extent for mention in chain) for chain in chains)
            results[number] = replace(
                results[number], tree=document.tree, sbn=document.sbn, chains=extents
            )
        return results

    def evaluate(self, batch: DocumentBatch, predictions: Sequence[Prediction]) -> Tensor:
        """Add the predictions that have a gold meaning to the metric, and return their loss.

        A document of several windows is scored, but is left out of the loss: the model would
        never see it whole, and it could take much memory.
        """
        scored = [number for number, p in enumerate(predictions) if p.document.tree]
        self._metric(*zip(*(predictions[number].with_gold() for number in scored), strict=True))
        wholes = _whole_documents(batch)
        fitting = [number for number in scored if self.window.holds(wholes[number])]
        if not fitting:
            return self.encoder.boundaries.new_zeros(())
        targets = [batch["targets"][number] for number in fitting]
        return self._loss(batch["tokens"], [wholes[number] for number in fitting], targets)

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        """Return the metric's values, or nothing in training. ``reset`` clears the metric."""
        return {} if self.training else self._metric.get_metric(reset)

    def load_state_dict(self, state_dict: Mapping[str, Any], strict: bool = True) -> Any:
        """Load weights as torch does, but raise a `RuntimeError` whenever one is missing.

        With a pretrained transformer in a model, AllenNLP would overlook any missing weight.
        """
        keys = super().load_state_dict(state_dict, strict)
        self._weights_digest = ""
        if missing := [key for key in keys.missing_keys if not key.endswith("position_ids")]:
            raise RuntimeError(f"{len(missing)} weight(s) are missing, such as {missing[0]}")
        return keys

    def _loss(
        self, tokens: TextFieldTensors, passages: Sequence[Passage], targets: Sequence[Any]
    ) -> Tensor:
        return self.decoder_loss(self._encode(tokens, passages), targets)

    def _encode(self, tokens: TextFieldTensors, passages: Sequence[Passage]) -> Encoding:
        if not self.syntax:
            return self.encoder(tokens, passages)
        shared: SharedStates = {}
        analysed = self.syntax(passages, self.encoder.boundaries.device, self.training, shared)
        return self.encoder(tokens, analysed, shared)


def _with_syntax(document: Document, windows: Sequence[ParsedWindow]) -> Document:
    return replace(document, syntax=tuple(s for window in windows for s in window.passage.syntax))


def _whole_documents(batch: DocumentBatch) -> list[Passage]:
    documents = batch["documents"]
    rows = accumulate((len(document.sentences) for document in documents), initial=0)
    return [
        Passage(
            row,
            plain_sentences(document.sentences),
            document.lemmas or (),
            document.syntax,
            tuple(document_values(document)),
        )
        for row, document in zip(rows, documents, strict=False)
    ]
