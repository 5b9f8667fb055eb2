"""Who did what to whom: a row for each event or state, in the same form for every model."""

from drts_allennlp.analysis.events.rows import event_rows
from drts_allennlp.analysis.events.table import csv_lines, event_lines

__all__ = ["csv_lines", "event_lines", "event_rows"]
