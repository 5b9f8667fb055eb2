"""The labels that say whether a text presents an event as true."""

FACT, DENIED, REPORTED, OPEN = STATUSES = ("fact", "denied", "reported", "open")
POSSIBLE, NECESSARY = "possible", "necessary"  # the modalities
