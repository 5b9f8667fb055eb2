"""The DRS tree: its data types, bracketed notation, validation and conversion to clauses."""

from drts_allennlp.meaning.clauses import Clause, to_clauses
from drts_allennlp.meaning.graph import to_graph
from drts_allennlp.meaning.grounding.alignment import align_by_lemma, align_by_vote, with_alignments
from drts_allennlp.meaning.grounding.cutting import cut
from drts_allennlp.meaning.naming import join, rename, renumber
from drts_allennlp.meaning.reading import read_tree
from drts_allennlp.meaning.tree import (
    Atom,
    Box,
    Constant,
    Drs,
    Scope,
    Sdrs,
    Term,
    Variable,
    to_symbol,
    write_tree,
)
from drts_allennlp.meaning.validation import TreeError, Violation, validate

__all__ = [
    "Atom",
    "Box",
    "Clause",
    "Constant",
    "Drs",
    "Scope",
    "Sdrs",
    "Term",
    "TreeError",
    "Variable",
    "Violation",
    "align_by_lemma",
    "align_by_vote",
    "cut",
    "join",
    "read_tree",
    "rename",
    "renumber",
    "to_clauses",
    "to_graph",
    "to_symbol",
    "validate",
    "with_alignments",
    "write_tree",
]
