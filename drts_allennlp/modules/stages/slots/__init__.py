"""The decoder of trees in which every token predicts its own nodes, all at once."""
