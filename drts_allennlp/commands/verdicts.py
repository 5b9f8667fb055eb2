"""Formats an output line of ``drts entails`` as a readable report for a terminal."""

import shutil
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from drts_allennlp.export import printable

_LABEL_WIDTH = 12


def report(line: Mapping[str, Any], claim: str) -> str:
    """Return a claim with its verdict and its evidence, wrapped to the terminal's width."""
    width, indent = shutil.get_terminal_size().columns, " " * _LABEL_WIDTH
    paragraphs = (
        textwrap.fill(
            f"{label:<{_LABEL_WIDTH - 1}} {printable(' '.join(text.split()))}",
            max(width, 3 * _LABEL_WIDTH),
            subsequent_indent=indent,
        )
        for label, text in _entries(line, claim)
    )
    return "\n".join(paragraphs) + "\n"


def _entries(line: Mapping[str, Any], claim: str) -> Iterator[tuple[str, str]]:
    yield f"Claim {printable(str(line['id']))}", claim
    if "error" in line:
        yield "  Error", line["error"]
        return
    support = f" (support {line['support']:.2f})" if "support" in line else ""
    yield "  Verdict", line["label"] + support
    for key in ("evidence", "nearest"):
        for sentence in line.get(key, ()):
            yield f"  {key.title()}", f"Sentence {sentence['sentence'] + 1}: {sentence['text']}"
    for key, label in (("axioms", "  Assuming"), ("missing", "  Missing")):
        if line.get(key):
            yield label, "; ".join(line[key])
    for warning in line.get("warnings", ()):
        yield "  Warning", warning["message"]
