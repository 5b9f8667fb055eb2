"""Splits a corpus of documents into a corpus of single sentences."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from drts_allennlp.corpora.record import GOLD_FIRST, Record
from drts_allennlp.errors import DrtsError
from drts_allennlp.limits import DEFAULT_LIMITS, Limits


def by_sentence(
    records: Iterable[Record], keys: tuple[str, ...] = GOLD_FIRST, limits: Limits = DEFAULT_LIMITS
) -> Iterator[Record]:
    """Yield a record for each sentence of each record, with an id like ``p20/d0001:2`` (from 0).

    The document's tree, taken from the first of ``keys`` that has a value, is split by sentence.
    """
    for record in records:
        try:
            document = record.document(keys, limits)
        except DrtsError:
            yield record  # It raises the error again for whoever reads it.
            continue
        if not document.sentences:
            yield replace(record, problem="only a document with `sentences` can be cut")
        for number, sentence in enumerate(document.by_sentence()):
            fields = {"id": f"{record.id}:{number}", "sentences": sentence.sentences}
            if sentence.lemmas:
                fields["lemmas"] = sentence.lemmas
            lost = document.tree and not sentence.tree
            problem = f"no condition comes from sentence {number} (from 0)" if lost else None
            yield Record(record.location, fields, sentence.tree, problem)
