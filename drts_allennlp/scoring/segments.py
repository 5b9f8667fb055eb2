"""Splits the clauses of a long document into segments.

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
    """The indices of a segment's clauses, and the box of the sentence that contains the segment."""

    clauses: list[int]
    sentence: Variable


def cut(clauses: Sequence[Clause]) -> list[Segment]:
    """Split a document's clauses into segments, and return the segments in order.

    A clause of an SDRS, or of a box of presuppositions, is assigned to the segment of its
    arguments.
    """
    if any(clause.box.sort == CONDITION for clause in clauses):
        conditions = conditions_of(clauses)
        arcs = list(conditions.values())
        return [
            Segment([arc for number in numbers for arc in arcs[number]], sentence)
            for numbers, sentence in cut(list(conditions))
        ]
    shared = _shared_boxes(clauses)
    places: dict[int, int] = {}  # of each clause: the number of its segment's first clause
    homes: dict[Variable, int] = {}  # of each variable: the place of its first use
    for number, clause in enumerate(clauses):
        if clause.box not in shared:
            place = places[number] = homes.setdefault(clause.box, number)
            for variable in () if clause.relation in _OPENERS else _variables(clause):
                homes.setdefault(variable, place)
    for clause in reversed(clauses):  # An SDRS is where its first segment is.
        if clause.relation == SEGMENT_RELATION and clause.arguments[0] in homes:
            homes[clause.box] = homes[clause.arguments[0]]
    for _ in range(_ROUNDS):
        for number, clause in enumerate(clauses):
            known = [] if number in places else [homes[v] for v in _variables(clause) if v in homes]
            if known:
                places[number] = max(known)
                for variable in _variables(clause):
                    homes.setdefault(variable, places[number])

    segments: dict[int, list[int]] = defaultdict(list)
    place = 0
    for number in range(len(clauses)):
        segments[place := places.get(number, place)].append(number)
    sentences = _sentence_boxes(clauses)
    return [
        Segment(segments[place][start : start + _LONGEST], sentences[clauses[place].box])
        for place in sorted(segments)
        for start in range(0, len(segments[place]), _LONGEST)
    ]


def _shared_boxes(clauses: Sequence[Clause]) -> set[Variable]:
    """The boxes whose own clauses may come from several segments."""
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
        held: clause.box
        for clause in clauses
        for held in _variables(clause)
        if held in sizes and held.sort == BOX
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
