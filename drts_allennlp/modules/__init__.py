"""The parts that a model is assembled from. Each kind of part has its own registry.

The base classes that users extend are in this folder's own modules. `encoding` has the embedders
and the encoder, `stages` and `slots` the decoders, and `joining` what makes a document of parts.
"""
