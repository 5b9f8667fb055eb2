"""The PMB's gold training items."""

import typer

from drts_allennlp import DrtsError
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.meaning.sbn import Sbn

GOLD = "$DRTS_DATA/pmb-5.1.0/split/en/train/gold.sbn"


def read_gold() -> list[Sbn]:
    """Return the SBN of each well-formed item."""
    items = []
    for record in read_records(GOLD):
        try:
            items.append(record.document(GOLD_FIRST).sbn)
        except DrtsError as error:
            typer.echo(f"Skipped {error}", err=True)
    return items
