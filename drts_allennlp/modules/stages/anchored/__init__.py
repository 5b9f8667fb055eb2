"""The decoder that takes every action at a token, and finds variables by pointing."""
