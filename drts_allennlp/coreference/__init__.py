"""Mentions, and the rules that make chains of them. The rankers are in `modules.joining`."""
