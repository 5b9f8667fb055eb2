"""Raw text to sentences, tokens and lemmas."""

from drts_allennlp.text.lemmas import Lemmatizer, table_entries
from drts_allennlp.text.spelling import respell
from drts_allennlp.text.splitting import split

__all__ = ["Lemmatizer", "respell", "split", "table_entries"]
