"""Decides from a clause's embedding and wording whether it is a fact, and who its source is."""
