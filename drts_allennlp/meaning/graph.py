"""The Discourse Representation Graph: section 1 of the supplement to Liu et al. (2018)."""

from collections import defaultdict
from collections.abc import Sequence

from drts_allennlp.meaning.clauses import (
    BOX,
    PROPOSITION_RELATION,
    REFERENT_RELATION,
    SEGMENT_RELATION,
    Clause,
)
from drts_allennlp.meaning.tree import Variable

CONDITION = "C"  # the sort of the nodes that stand for conditions
_LABELS = {PROPOSITION_RELATION: "prop", SEGMENT_RELATION: "constituent"}


def to_graph(clauses: Sequence[Clause]) -> tuple[Clause, ...]:
    """Convert clauses to a graph, and return each arc as a clause: source, label, target.

    Each condition becomes a node, such as ``c0``. So ``b0 fall e1`` gives the arcs ``b0 fall c0``
    and ``c0 arg1 e1``. The arc ``b0 ref e1`` says that a referent belongs to a box: the box that
    its ``REF`` clause names, or else the first of the outermost boxes with a condition on it.
    """
    conditions = [clause for clause in clauses if clause.relation != REFERENT_RELATION]
    box_of = {c.arguments[0]: c.box for c in clauses if c.relation == REFERENT_RELATION}
    depths = _depths(conditions)
    for clause in sorted(conditions, key=lambda condition: depths.get(condition.box, 0)):
        for term in clause.arguments:
            if isinstance(term, Variable) and term.sort != BOX:
                box_of.setdefault(term, clause.box)
    arcs = [Clause(box, "ref", (referent,)) for referent, box in box_of.items()]
    for number, clause in enumerate(conditions):
        node = Variable(CONDITION, number)
        arcs.append(Clause(clause.box, _LABELS.get(clause.relation, clause.relation), (node,)))
        arcs += (Clause(node, f"arg{n}", (term,)) for n, term in enumerate(clause.arguments, 1))
    return tuple(arcs)


def conditions_of(arcs: Sequence[Clause]) -> dict[Clause, list[int]]:
    """Invert `to_graph`: map each clause to the indices of the arcs that represent the clause."""
    relations = {label: relation for relation, label in _LABELS.items()}
    leaving: dict[object, list[int]] = defaultdict(list)
    for number, arc in enumerate(arcs):
        leaving[arc.box].append(number)
    clauses: dict[Clause, list[int]] = defaultdict(list)
    for number, arc in sorted(enumerate(arcs), key=lambda item: item[1].relation == "ref"):
        if arc.box.sort != CONDITION:
            argument_arcs = leaving[arc.arguments[0]]
            arguments = tuple(arcs[n].arguments[0] for n in argument_arcs) or arc.arguments
            clause = Clause(arc.box, relations.get(arc.relation, arc.relation), arguments)
            clauses[clause] += (number, *argument_arcs)
    return clauses


def _depths(clauses: Sequence[Clause]) -> dict[Variable, int]:
    children: dict[Variable, set[Variable]] = defaultdict(set)
    for clause in clauses:
        child_boxes = (t for t in clause.arguments if isinstance(t, Variable) and t.sort == BOX)
        children[clause.box].update(child_boxes)
    depths: dict[Variable, int] = {}
    level, depth = set(children).difference(*children.values()), 0
    while level:
        depths.update(dict.fromkeys(level, depth))
        level = {child for box in level for child in children[box] if child not in depths}
        depth += 1
    return depths
