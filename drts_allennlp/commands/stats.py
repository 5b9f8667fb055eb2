"""``drts stats``"""

import json
import re
from collections import defaultdict
from typing import Annotated, Any, NamedTuple

from drts_allennlp.commands.console import Tally, table
from drts_allennlp.commands.options import Encoding, Json, Limit, Strict, read_limits
from drts_allennlp.commands.signatures import argument
from drts_allennlp.corpora import GOLD_FIRST, Record, read_records
from drts_allennlp.corpora.lines import UTF_8
from drts_allennlp.corpora.plain_text import read_plain_text
from drts_allennlp.corpora.releases import SPLITS
from drts_allennlp.export import printable
from drts_allennlp.meaning.sbn import Sbn

_PART = re.compile(r"p([0-9]{2})/d")
_SPLITS = ("train", "dev", "test")


class _Size(NamedTuple):
    sentence_lengths: list[int]
    sbn: Sbn | None


def run(
    files: Annotated[list[str], argument(metavar="FILE...", help="Corpora in any format.")],
    as_json: Json = False,
    strict: Strict = False,
    limit: Limit = None,
    encoding: Encoding = UTF_8,
) -> None:
    """Count documents, sentences and words, as in the paper's Table 1.

    A GMB release gets a row for each of its splits (train, dev and test).
    """
    limits, tally = read_limits(limit), Tally(strict)

    def measure(record: Record) -> tuple[str, _Size]:
        sbn = record.sbn(GOLD_FIRST)
        if sbn and not record.has_text:
            return "", _Size([], sbn)
        document = record.document(GOLD_FIRST, limits)
        if not document.sentences:
            from drts_allennlp.text import split

            document = split(document, limits)
        # The PMB does not split by parts, as the GMB does.
        return "" if sbn else _split_of(record), _Size(list(map(len, document.sentences)), sbn)

    rows = {}
    for file in files:
        groups = defaultdict(list)
        records = read_records(file, otherwise=read_plain_text, limits=limits, encoding=encoding)
        for group, size in tally.each(records, measure):
            groups[group].append(size)
        for group in filter(groups.__contains__, (*_SPLITS, "")):
            rows[group if group and len(files) == 1 else f"{file} {group}".strip()] = groups[group]
    counts = {name: _counts(documents) for name, documents in rows.items()}
    if as_json:
        print(json.dumps(counts, indent=2))
    elif counts:
        head = ["", "#doc", "#sent", "#words", "avg_s", "avg_w (document)", "avg_w (sentence)"]
        head += ["#concepts", "#boxes"] * any("concepts" in row for row in counts.values())
        body = [[printable(name), *map(_cell, row.values())] for name, row in counts.items()]
        body = [row + [""] * (len(head) - len(row)) for row in body]
        print(table([head, *body]))
    tally.finish(", ".join(files))


def _split_of(record: Record) -> str:
    match = _PART.match(str(record.id))
    return next(name for name in _SPLITS if int(match[1]) in SPLITS[name]) if match else ""


def _counts(documents: list[_Size]) -> dict[str, Any]:
    lengths = [length for document in documents for length in document.sentence_lengths]
    sentences, words = len(lengths), sum(lengths)
    counts = {
        "documents": len(documents),
        "sentences": sentences,
        "words": words,
        "sentences_per_document": sentences / len(documents),
        "words_per_document": words / len(documents),
        "words_per_sentence": words / (sentences or 1),
    }
    if meanings := [document.sbn for document in documents if document.sbn]:
        counts["concepts"] = sum(len(sbn.concepts()) for sbn in meanings)
        counts["boxes"] = sum(len(sbn.boxes()) for sbn in meanings)
    return counts


def _cell(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{value:.1f}"
