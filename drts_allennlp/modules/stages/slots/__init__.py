"""The decoder of trees in which every token speaks for itself, and all at once."""
