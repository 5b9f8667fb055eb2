"""Who did what to whom: a row for each event or state, in the same form for every model."""

from drts_allennlp.analysis.events.rows import events, located_events
from drts_allennlp.analysis.events.table import csv_lines, event_lines

__all__ = ["csv_lines", "event_lines", "events", "located_events"]
