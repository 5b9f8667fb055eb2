"""Analysis of a parse: the normalised DRS, the table of events, and the warnings."""
