"""Splits the clauses of a long document into segments of at most about one sentence each.

Only the clauses are needed, so the same method works for a tree without alignments, a clause file,
a graph and the triples of SBN.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from drts_allennlp.meaning import Clause, Variable
from drts_allennlp.meaning.clauses import BOX, SEGMENT_RELATION
from drts_allennlp.meaning.graph import CONDITION, conditions_of
from drts_allennlp.meaning.grounding.presupposition import PRESUPPOSITION
from drts_allennlp.meaning.sbn.sequence import CONNECTORS, WITHIN_A_CLAUSE

_OPENERS = {f":{name.lower()}" for name in CONNECTORS - WITHIN_A_CLAUSE}  # of a segment in SBN
_LONGEST = 200  # clauses in a sentence. A box with more clauses spans several sentences.
_ROUNDS = 3  # the most steps from a presupposed referent to one that a segment uses


class Segment(NamedTuple):
    """A run of a document's clauses that belong to one discourse segment.

    Attributes:
        clauses: The indices of the clauses.
        sentence: The outermost enclosing box that is small enough to be a sentence. Segments of the
            same sentence have the same box.
    """

    clauses: list[int]
    sentence: Variable


def cut(clauses: Sequence[Clause]) -> list[Segment]:
    """Split a document's clauses into discourse segments, and return the segments in order.

    A DRS stays with the DRSs nested in it. The clauses of an SDRS, of a box of presuppositions and
    of a very large box are distributed: each goes to the segment that uses its arguments. A segment
    that is too long to be a sentence is split further.
    """
    if any(clause.box.sort == CONDITION for clause in clauses):
        conditions = conditions_of(clauses)
        arcs = list(conditions.values())
        return [
            Segment([arc for number in numbers for arc in arcs[number]], sentence)
            for numbers, sentence in cut(list(conditions))
        ]
    shared = _shared_boxes(clauses)
    segment_of: dict[int, int] = {}  # by clause; a segment has the index of its first clause
    first_segment: dict[Variable, int] = {}  # the segment that first uses each variable
    for number, clause in enumerate(clauses):
        if clause.box not in shared:
            segment = segment_of[number] = first_segment.setdefault(clause.box, number)
            for variable in () if clause.relation in _OPENERS else _variables(clause):
                first_segment.setdefault(variable, segment)
    for clause in reversed(clauses):  # An SDRS is where its first segment is.
        if clause.relation == SEGMENT_RELATION and clause.arguments[0] in first_segment:
            first_segment[clause.box] = first_segment[clause.arguments[0]]
    for _ in range(_ROUNDS):
        for number, clause in enumerate(clauses):
            argument_segments = (
                []
                if number in segment_of
                else [first_segment[v] for v in _variables(clause) if v in first_segment]
            )
            if argument_segments:
                segment_of[number] = max(argument_segments)
                for variable in _variables(clause):
                    first_segment.setdefault(variable, segment_of[number])

    segments: dict[int, list[int]] = defaultdict(list)
    segment = 0
    for number in range(len(clauses)):
        segments[segment := segment_of.get(number, segment)].append(number)
    sentences = _sentence_boxes(clauses)
    return [
        Segment(segments[segment][start : start + _LONGEST], sentences[clauses[segment].box])
        for segment in sorted(segments)
        for start in range(0, len(segments[segment]), _LONGEST)
    ]


def _shared_boxes(clauses: Sequence[Clause]) -> set[Variable]:
    """Return the boxes that hold clauses from several parts of the text.

    These are the SDRSs, the boxes of presuppositions, and any box too large to be one sentence.
    """
    sizes = Counter(clause.box for clause in clauses)
    shared = {box for box, size in sizes.items() if size > _LONGEST}
    for clause in clauses:
        if clause.relation == SEGMENT_RELATION:
            shared.add(clause.box)
        elif clause.relation.upper() == PRESUPPOSITION:
            shared.update(_variables(clause)[:1])
    return shared


def _sentence_boxes(clauses: Sequence[Clause]) -> dict[Variable, Variable]:
    """Map each box to the outermost enclosing box that is small enough to be a sentence."""
    sizes = Counter(clause.box for clause in clauses)
    parents = {
        child: clause.box
        for clause in clauses
        for child in _variables(clause)
        if child in sizes and child.sort == BOX
    }
    for box in reversed(list(sizes)):  # from the innermost
        if box in parents:
            sizes[parents[box]] += sizes[box]
    sentences: dict[Variable, Variable] = {}
    for box in sizes:
        is_within = box in parents and sizes[parents[box]] <= _LONGEST
        sentences[box] = sentences.get(parents[box], box) if is_within else box
    return sentences


def _variables(clause: Clause) -> list[Variable]:
    return [term for term in clause.arguments if isinstance(term, Variable)]
