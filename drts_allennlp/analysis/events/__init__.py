"""Who did what to whom: a row for each event or state, in the same form for every model."""

from drts_allennlp.analysis.events.rows import events
from drts_allennlp.analysis.events.table import CSV_HEADER, event_lines

__all__ = ["CSV_HEADER", "event_lines", "events"]
