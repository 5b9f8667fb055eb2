"""Splits a corpus of documents into a corpus of single sentences."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from drts_allennlp.corpora.record import GOLD_FIRST, Record
from drts_allennlp.errors import DrtsError
from drts_allennlp.limits import DEFAULT_LIMITS, Limits


def by_sentence(
    records: Iterable[Record], keys: tuple[str, ...] = GOLD_FIRST, limits: Limits = DEFAULT_LIMITS
) -> Iterator[Record]:
    """Split each document record into one record per sentence, each with its part of the tree.

    The tree is read from the first of the fields ``keys`` that has a value. A sentence's id is the
    document's id and the sentence's index from 0, as in ``p20/d0001:2``.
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
            lacks_tree = document.tree and not sentence.tree
            problem = f"no condition comes from sentence {number} (from 0)" if lacks_tree else None
            yield Record(record.location, fields, sentence.tree, problem)
