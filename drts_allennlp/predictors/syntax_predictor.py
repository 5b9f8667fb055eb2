"""The predictor ``drts_syntax``."""

from collections.abc import Iterator, Sequence

from allennlp.common.util import JsonDict
from allennlp.predictors import Predictor

from drts_allennlp.corpora import Document, read_records
from drts_allennlp.corpora.json_lines import json_record, read_json_lines
from drts_allennlp.corpora.syntax import Syntax
from drts_allennlp.errors import Location
from drts_allennlp.text import split


@Predictor.register("drts_syntax")
class SyntaxPredictor(Predictor):
    """An AllenNLP predictor that adds ``sentences`` and their ``syntax`` to each input line.

    An invalid line raises an error.
    """

    def load_file(self, path: str) -> Iterator[JsonDict]:
        """Return the input lines of a corpus in any format. ``allennlp predict`` calls this."""
        for record in read_records(path, otherwise=read_json_lines):
            yield record.to_json() | {"sentences": split(record.document()).sentences}

    def predict_documents(self, documents: Sequence[Document]) -> list[list[Syntax]]:
        """Return the syntax of each sentence of each document."""
        instances = list(map(self._dataset_reader.text_to_instance, documents))
        return [output["syntax"] for output in self._model.forward_on_instances(instances)]

    def predict_json(self, inputs: JsonDict) -> JsonDict:
        """Parse one JSON record, and return it with its ``sentences`` and their ``syntax``."""
        return self.predict_batch_json([inputs])[0]

    def predict_batch_json(self, inputs: list[JsonDict]) -> list[JsonDict]:
        """Return the output line for each input line."""
        records = [json_record(line, Location("input", n)) for n, line in enumerate(inputs, 1)]
        documents = [split(record.document()) for record in records]
        return [
            line | {"sentences": document.sentences, "syntax": [s.to_json() for s in syntaxes]}
            for line, document, syntaxes in zip(
                inputs, documents, self.predict_documents(documents), strict=True
            )
        ]
