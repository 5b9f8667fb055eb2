"""Embedders, and the encoder that turns passages into states."""
