"""Trees in other forms."""

from drts_allennlp.export.terminal import draw, printable

__all__ = ["draw", "printable"]
