"""What a model says about one document."""

from dataclasses import dataclass
from typing import Any

from drts_allennlp.corpora import Document
from drts_allennlp.meaning import Box, TreeError, to_clauses


@dataclass(frozen=True, slots=True)
class Prediction:
    document: Document
    tree: Box | TreeError  # Only decoding without constraints gives an error.

    def to_json(self) -> dict[str, Any]:
        if isinstance(self.tree, TreeError):
            return {"error": f"the decoder's output is no tree: {self.tree}"}
        return {
            "sentences": [list(sentence) for sentence in self.document.sentences],
            "lemmas": [list(sentence) for sentence in self.document.lemmas or ()],
            "tree": str(self.tree),
            "clauses": [str(clause) for clause in to_clauses(self.tree)],
            "alignments": [box.sentence for box in self.tree.boxes()],
        }
