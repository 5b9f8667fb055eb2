"""Parses English sentences and documents into Discourse Representation Tree Structures."""
