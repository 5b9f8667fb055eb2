"""Parses streams of any size: in several processes, on a Ray cluster, and on after a kill."""
