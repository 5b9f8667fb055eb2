"""``drts show``"""

import sys
from enum import Enum
from typing import Annotated

from drts_allennlp.commands.console import Tally, with_warnings_said
from drts_allennlp.commands.drawing import drawings, exhibit
from drts_allennlp.commands.options import Corpus, Encoding, Limit, read_limits
from drts_allennlp.commands.signatures import option
from drts_allennlp.corpora import read_records
from drts_allennlp.corpora.lines import UTF_8


class Format(str, Enum):
    """The formats that ``--format`` takes."""

    BOXES = "boxes"
    SVG = "svg"
    HTML = "html"


def run(
    file: Corpus,
    form: Annotated[
        Format,
        option(
            "--format",
            case_sensitive=False,
            help="Boxes as text, one SVG picture, or one HTML page.",
        ),
    ] = Format.BOXES,
    limit: Limit = None,
    encoding: Encoding = UTF_8,
) -> None:
    """Draw trees as boxes."""
    limits, tally = read_limits(limit), Tally()
    records = read_records(file, limits=limits, encoding=encoding)
    if form != Format.HTML:
        records = with_warnings_said(records)
    exhibits = tally.each(records, lambda record: exhibit(record, form.value, limits))
    sys.stdout.writelines(drawings(exhibits, form.value))
    tally.finish(file)
