"""The usual gender of names. The table is model-labelled, by ``recipes/first_names.py``."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from drts_allennlp.coreference.referring import Agreement, is_place

TABLE = Path(__file__).with_suffix(".json")


def usual_gender(name: Sequence[str]) -> Agreement | None:
    """Return the usual gender of a name, or `None` if it is unknown.

    ``name`` has the words in lower case, without titles (see `proper_part`). A person's name has
    the gender of the first name. A place name is neuter.

    Examples:
        >>> [usual_gender(name.split()).name for name in ("maria lopez", "sri lanka")]
        ['FEMALE', 'NEUTER']
    """
    if is_place("_".join(name)) and name[0] not in _genders():
        return Agreement.NEUTER
    return _genders().get(name[0])


def is_first_name(word: str) -> bool:
    """Return whether a word in lower case is a man's or a woman's first name."""
    return _genders().get(word) in (Agreement.MALE, Agreement.FEMALE)


@cache
def _genders() -> dict[str, Agreement]:
    table = json.loads(TABLE.read_bytes())
    return {name: Agreement[key.upper()] for key, names in table.items() for name in names.split()}
