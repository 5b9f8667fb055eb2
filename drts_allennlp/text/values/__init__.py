"""The numbers, amounts, dates and times of a sentence.

Each sentence is scanned once, as text, for whole value expressions. Clause spans, event arguments,
the constants of SBN and the prover all use that result. An expression is read whole or not at all:
if any part of it is not understood, it has the kind ``UNREAD`` and no value.
"""

from drts_allennlp.text.values.expressions import Expression, Kind, Part, Value, expression_at
from drts_allennlp.text.values.scanning import scan, sentence_values

__all__ = ["Expression", "Kind", "Part", "Value", "expression_at", "scan", "sentence_values"]
