"""The predictor ``drts_parser``."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from threading import Lock
from typing import Any

from allennlp.common.util import JsonDict
from allennlp.data import DatasetReader, Instance
from allennlp.models import Model
from allennlp.predictors import Predictor

from drts_allennlp.corpora import Document, Record, located, read_records
from drts_allennlp.corpora.columns import with_text
from drts_allennlp.corpora.json_lines import json_record, read_json, read_json_lines
from drts_allennlp.corpora.record import read_text
from drts_allennlp.errors import DrtsError, Location
from drts_allennlp.limits import Limits
from drts_allennlp.models import Prediction
from drts_allennlp.outcomes import Outcome
from drts_allennlp.predictors import preparation
from drts_allennlp.predictors.kernels import limit_kernel_cache
from drts_allennlp.scoring import score, smatch
from drts_allennlp.text import split
from drts_allennlp.text.language import document_language

_NO_FILE = "input"
_GOLD = ("gold",)  # A line's `tree` is an earlier prediction.


class _Line(dict):
    """An input line as the dictionary that ``allennlp predict`` expects.

    It also keeps the `Record` that it was read as, so that an error can name the file and line.
    """

    def __init__(self, record: Record) -> None:
        super().__init__(record.to_json())
        self.record = record


@Predictor.register("drts_parser")
class DrtsPredictor(Predictor):
    """An AllenNLP predictor that parses each JSON input line into a JSON output line.

    If an input cannot be parsed, its output line has an ``error`` in place of a parse. Threads may
    share a predictor: a lock lets one thread use the model at a time.
    """

    def __init__(self, model: Model, dataset_reader: DatasetReader, frozen: bool = True) -> None:
        super().__init__(model, dataset_reader, frozen)
        self._model_lock = Lock()
        limit_kernel_cache()

    def predict(self, text: str) -> JsonDict:
        """Return the output line for a raw text."""
        return self.predict_json({"text": text})

    def load_file(self, path: str) -> Iterator[JsonDict]:
        """Return the input lines of a corpus in any format. ``allennlp predict`` calls this."""
        limits = self._dataset_reader.limits
        return map(_Line, read_records(path, otherwise=read_json_lines, limits=limits))

    def load_line(self, line: str) -> JsonDict:
        """Decode a JSON string as an input line. Invalid JSON is reported only at prediction."""
        return _Line(read_json(line, Location(_NO_FILE, 1)))

    def predict_json(self, inputs: JsonDict) -> JsonDict:
        """Return the output line for one input line."""
        return self.predict_batch_json([inputs])[0]

    def predict_batch_json(self, inputs: list[JsonDict]) -> list[JsonDict]:
        """Return the output line for each input line."""
        records = [
            line.record if isinstance(line, _Line) else json_record(line, Location(_NO_FILE, place))
            for place, line in enumerate(inputs, 1)
        ]
        return self.predict_records(records)

    def predict_records(self, records: Sequence[Record]) -> list[JsonDict]:
        """Return the output line of each record."""
        return [outcome.to_json() for outcome in self.predict_outcomes(records)]

    def predict_outcomes(self, records: Sequence[Record]) -> list[Outcome]:
        """Parse records as one batch, and return the parse or the error of each."""
        limits = self._dataset_reader.limits
        outcomes: dict[int, Outcome] = {}
        documents: dict[int, Document] = {}
        notes: dict[int, list[str]] = {}
        records = [with_text(record, None) for record in records]
        for place, record in enumerate(records):
            notes[place] = [preparation.EDITED] if preparation.is_edited(record, limits) else []
            try:
                document, bad_gold = _with_gold(
                    preparation.without_tokens(record) if notes[place] else record, limits
                )
                documents[place] = self._split(document)
            except DrtsError as error:
                outcomes[place] = Outcome(record.id, error=str(error))
            else:
                notes[place] += filter(None, [bad_gold])
        predictions = self.predict_documents(list(documents.values()))
        for (place, document), prediction in zip(documents.items(), predictions, strict=True):
            record = records[place]
            outcomes[place] = _outcome(record.id, record.to_json(), document, prediction)
            if notes[place]:
                warnings = tuple((0, note) for note in notes[place])
                outcomes[place] = replace(outcomes[place], warnings=warnings)
        return [outcomes[place] for place in range(len(records))]

    def checked(self, document: Document) -> Document:
        """Return a document split into sentences, after the checks that a JSON input line gets.

        Malformed fields, or a text that is over the size limits or is rejected as not English,
        raise a `DrtsError`.
        """
        fields = {"text": document.text, "lemmas": document.lemmas}
        with located(document.origin):
            read_text(
                fields | {"sentences": document.sentences or None}, self._dataset_reader.limits
            )
        return self._split(document)

    def predict_documents(self, documents: Sequence[Document]) -> list[Prediction]:
        """Return the prediction for each document. The model never sees a document's gold."""
        reader = self._dataset_reader
        wholes = list(map(self._split, documents))
        skip_warnings = [
            preparation.left_out(whole, reader.limits, self._only_english) for whole in wholes
        ]
        instances = list(map(reader.text_to_instance, map(preparation.only, wholes, skip_warnings)))
        with (
            self._model_lock
        ):  # Torch's LSTMs and the encoders' tokenizers change as they are called.
            outputs = self._model.forward_on_instances(instances) if instances else []
            provenance = self._model.provenance(reader.dialect)
        predictions = (replace(output["predictions"], parsed_with=provenance) for output in outputs)
        return list(map(preparation.for_whole, predictions, wholes, skip_warnings))

    def _split(self, document: Document) -> Document:
        limits = self._dataset_reader.limits
        document = split(document, limits)
        with located(document.origin):
            limits.check_sentences(document.sentences)
            if self._only_english:
                fitting = [tokens for tokens in document.sentences if len(tokens) <= limits.tokens]
                if language := document_language(fitting):
                    raise DrtsError(f"the text is not English; it looks like {language}")
        return document

    @cached_property
    def _only_english(self) -> bool:
        """Whether to reject non-English text, which is the case only for shipped models.

        A user's own model may have been trained on any language.
        """
        return self._model.provenance(self._dataset_reader.dialect).model is not None

    def predict_instance(self, instance: Instance) -> JsonDict:
        """Return the output line for one instance of the reader."""
        return self.predict_batch_instance([instance])[0]

    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonDict]:
        """Return the output line for each instance of the reader."""
        documents = [instance["document"].document for instance in instances]
        pairs = zip(documents, self.predict_documents(documents), strict=True)
        return [_outcome(_name(source), {}, source, parsed).to_json() for source, parsed in pairs]

    def _json_to_instance(self, json_dict: JsonDict) -> Instance:
        record = json_record(json_dict, Location(_NO_FILE, 1))
        reader = self._dataset_reader
        return reader.text_to_instance(record.document(_GOLD, reader.limits))


def _with_gold(record: Record, limits: Limits) -> tuple[Document, str]:
    """Return a record's document, and a warning if its gold SBN had to be dropped (else ``""``).

    The PMB's own test sets have a few ill-formed items, whose texts must still be parsed.
    """
    try:
        return record.document(_GOLD, limits), ""
    except DrtsError as error:
        if record.written_sbn(_GOLD) is None:
            raise
        return record.document(limits=limits), f"not scored: {error}".partition("\n")[0]


def _name(document: Document) -> Any:
    return document.origin and (document.origin.line or document.origin.file)


def _outcome(
    name: Any, input_fields: JsonDict, document: Document, prediction: Prediction
) -> Outcome:
    if prediction.error:
        return Outcome(name, error=prediction.error)
    parse, gold = prediction.to_parse(), document.tree
    if parse.sbn and document.sbn:
        return Outcome(
            name, parse, None, input_fields, gold, smatch=smatch(parse.sbn, document.sbn)
        )
    return Outcome(name, parse, None, input_fields, gold, score(parse.tree, gold) if gold else None)
