"""A tree as a graph with a node for each box, condition and referent: PENMAN and Graphviz."""

import re
from collections import defaultdict
from typing import Any

import penman
import penman.constant

from drts_allennlp.export.layout import SIGNS, printable, spell
from drts_allennlp.meaning import Atom, Box, Constant, Term, Variable
from drts_allennlp.meaning.binding import universes
from drts_allennlp.meaning.clauses import BOX, clause_sources

_SORTS = {"X": "entity", "E": "event", "S": "state", "T": "time", "P": "proposition"}


def to_penman(tree: Box) -> str:
    """Return the tree as a graph in PENMAN, the notation of AMR.

    A box node has a ``:referent`` edge to each of its referents and a ``:condition`` edge to each
    of its conditions. A condition node has the edges ``:ARG1``, ``:ARG2``, ... to its arguments.
    """
    nodes: dict[Term, Any] = {}
    for number, (box, referents) in enumerate(zip(tree.boxes(), universes(tree), strict=True)):
        introduced = [(":referent", (spell(r), [("/", _SORTS[r.sort])])) for r in referents]
        nodes[Variable(BOX, number)] = (f"b{number}", [("/", box.kind), *introduced])
    for number, (clause, source) in enumerate(clause_sources(tree).items()):
        branches: list[Any] = [("/", _symbol(clause.relation))]
        for place, term in enumerate(clause.arguments, 1):
            target = (
                penman.constant.quote(term.value) if isinstance(term, Constant) else spell(term)
            )
            nested = term in nodes and not isinstance(source, Atom)
            branches.append((f":ARG{place}", nodes[term] if nested else target))
        nodes[clause.box][1].append((":condition", (f"c{number}", branches)))
    return penman.format(penman.Tree(nodes[Variable(BOX, 0)]), indent=2)


def to_dot(tree: Box) -> str:
    """Return the tree as a graph in Graphviz's DOT language.

    Each box is a cluster, with a node for each referent and condition. A condition such as
    ``Agent(e1, x1)`` is drawn as the path e1 -> Agent -> x1.
    """
    inside, edges = defaultdict(list), []
    for number, referents in enumerate(universes(tree)):
        inside[number].append(f"b{number} [shape=box];")
        inside[number] += (f"{spell(referent)} [shape=circle];" for referent in referents)
    below = defaultdict(list)
    for number, (clause, source) in enumerate(clause_sources(tree).items()):
        node, atom = f"c{number}", isinstance(source, Atom)
        constants = [term.value for term in clause.arguments if isinstance(term, Constant)]
        label = " ".join([clause.relation, *constants]) if atom else SIGNS.get(clause.relation)
        inside[clause.box.number].append(f"{node} [label={_quoted(label or clause.relation)}];")
        for place, term in enumerate(clause.arguments):
            if isinstance(term, Variable):
                edges.append(
                    f"{spell(term)} -> {node} [arrowhead=none];"
                    if atom and not place
                    else f"{node} -> {spell(term)};"
                )
                if term.sort == BOX and not atom:
                    below[clause.box.number].append(term.number)
    lines = ["digraph {", "newrank=true; rankdir=LR; node [shape=plaintext, margin=0.03];"]
    waiting: list[int | None] = [0]
    while waiting:
        if (box := waiting.pop()) is None:
            lines.append("}")
        else:
            lines += [f"subgraph cluster_{box} {{", *inside[box]]
            waiting += [None, *below[box][::-1]]
    return "\n".join([*lines, *edges, "}"])


def _symbol(relation: str) -> str:
    """Return a relation name as a PENMAN symbol.

    The name is quoted if it has special characters, or looks like a node name such as ``x1``.
    """
    plain = re.fullmatch(r"[^\W\d][\w.-]*", relation) and not re.fullmatch(r"[a-z]\d+", relation)
    return relation if plain else penman.constant.quote(relation)


def _quoted(text: str) -> str:
    """Return text as a quoted DOT label.

    Backslashes and ampersands are escaped, since Graphviz reads escapes and HTML entities in
    labels.
    """
    escaped = printable(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return f'"{escaped}"'
