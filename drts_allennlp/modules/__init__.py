"""The parts that a model is assembled from. Each kind of part has its own registry."""
