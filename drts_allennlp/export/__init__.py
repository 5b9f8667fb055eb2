"""Exports trees as drawings, as graphs and as formulas for provers."""

from drts_allennlp.export.graphs import to_dot, to_penman
from drts_allennlp.export.layout import printable
from drts_allennlp.export.logic import to_fol, to_nltk
from drts_allennlp.export.provers import to_smtlib, to_tptp
from drts_allennlp.export.svg import to_svg
from drts_allennlp.export.terminal import draw

__all__ = [
    "draw",
    "printable",
    "to_dot",
    "to_fol",
    "to_nltk",
    "to_penman",
    "to_smtlib",
    "to_svg",
    "to_tptp",
]
