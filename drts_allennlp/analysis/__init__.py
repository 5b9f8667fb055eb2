"""What a parse says: the standing of each condition, the table of events, and the warnings."""
