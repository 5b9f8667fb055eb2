"""The registered models."""

from drts_allennlp.models.coreference_model import CoreferenceModel
from drts_allennlp.models.document_parser import DocumentParser, ParsedWindow
from drts_allennlp.models.drts_parser import DrtsParser
from drts_allennlp.models.prediction import Prediction
from drts_allennlp.models.sbn_parser import SbnParser
from drts_allennlp.models.syntax_model import SyntaxModel

__all__ = [
    "CoreferenceModel",
    "DocumentParser",
    "DrtsParser",
    "ParsedWindow",
    "Prediction",
    "SbnParser",
    "SyntaxModel",
]
