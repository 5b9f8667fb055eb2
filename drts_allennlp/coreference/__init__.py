"""Mentions, and the rules that group them into coreference chains.

The antecedent rankers are in `modules.joining`.
"""
