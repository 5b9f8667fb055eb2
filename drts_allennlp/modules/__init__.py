"""The parts that a model is assembled from. Each kind of part has its own registry.

The base classes that users extend are in the modules directly in this folder. `encoding` has the
embedders and the encoder, `stages` and `slots` have the decoders, and `joining` combines the trees
of a document's parts into one tree.
"""
