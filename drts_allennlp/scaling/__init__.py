"""Parses streams of any size in several processes or on a Ray cluster, and resumes killed runs."""
