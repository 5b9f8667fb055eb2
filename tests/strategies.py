"""Well-formed trees for Hypothesis."""

from collections import Counter
from contextlib import suppress

from hypothesis import strategies as st

from drts_allennlp.meaning import Atom, Constant, Drs, Scope, Sdrs, Variable, renumber
from drts_allennlp.meaning.sbn import (
    BoxIndex,
    Concept,
    ConceptIndex,
    Connector,
    Role,
    Sbn,
    SbnError,
    read_sbn,
)
from drts_allennlp.meaning.sbn.sequence import CONNECTORS
from drts_allennlp.meaning.tree import OPERATORS


@st.composite
def trees(draw, depth=3, atoms=4, referents=3, sorts="XEST", scopes=2):
    opened = Counter()
    terms = st.one_of(
        st.builds(Variable, st.sampled_from(sorts), st.integers(1, referents)),
        st.builds(Variable, st.sampled_from(sorts), st.integers(1, referents)),
        st.sampled_from([Constant("CARD_NUMBER"), Constant("speaker")]),
    )
    atom = st.builds(
        Atom, st.sampled_from(["at", "owl", "Agent"]), st.tuples(terms) | st.tuples(terms, terms)
    )

    def label(sort):
        opened[sort] += 1
        return Variable(sort, opened[sort])

    def box(room):
        if room and draw(st.integers(0, 3)) == 3:
            count = draw(st.integers(2, scopes + 1))
            segments = tuple(Scope(label("K"), (box(room - 1),)) for _ in range(count))
            pairs = st.permutations([segment.label for segment in segments]).map(lambda p: p[:2])
            relation = st.builds(Atom, st.sampled_from(["as", "CONTRAST"]), pairs.map(tuple))
            return Sdrs(tuple(draw(st.lists(relation, min_size=1, max_size=2))), segments)
        kinds = draw(st.lists(st.sampled_from(["P", *OPERATORS]), max_size=scopes if room else 0))
        held = tuple(
            Scope(
                label("P") if kind == "P" else kind,
                tuple(box(room - 1) for _ in range(OPERATORS.get(kind, 1))),
            )
            for kind in kinds
        )
        conditions = draw(st.lists(atom, min_size=not held, max_size=atoms))
        conditions += [Atom("Theme", (draw(terms), s.label)) for s in held[:1] if s.kind == "P"]
        return Drs(tuple(conditions), held)

    return renumber(box(depth))


def small_trees():
    """Few enough variables to try every mapping."""
    return trees(depth=1, atoms=3, referents=2, sorts="XE", scopes=1)


CONNECTOR_NAMES = [*sorted(CONNECTORS), *["NEGATION"] * 4]
CONSTANTS = ["now", "25", "?", "+", "X1", '"New York"', '"a (b) % c"', '"cat.n.01"']


@st.composite
def sbns(draw, most=8, connectors=CONNECTOR_NAMES, box_roles=True):
    """Well-formed SBN: whatever roles are drawn, but for those that would close a cycle."""
    concept = st.sampled_from(["cat.n.01", "time.n.08", "see.v.01", "red.a.01"]).map(Concept)
    connector = st.builds(Connector, st.sampled_from(connectors), st.integers(not box_roles, 3))
    nodes = [*draw(st.lists(concept | connector, max_size=most - 1)), draw(concept)]
    arguments = st.builds(ConceptIndex, st.sampled_from([-3, -2, -1, 1, 2]))
    arguments |= st.sampled_from(CONSTANTS).map(Constant)
    roles = st.builds(Role, st.sampled_from(["Agent", "PartOf", "Part", "ANA", "EQU"]), arguments)
    if box_roles:
        roles |= st.builds(Role, st.just("Proposition"), st.builds(BoxIndex, st.integers(-2, 2)))
    for place, role in draw(st.lists(st.tuples(st.integers(0, len(nodes) - 1), roles), max_size=8)):
        if isinstance(node := nodes[place], Concept):
            changed = [
                *nodes[:place],
                Concept(node.synset, (*node.roles, role)),
                *nodes[place + 1 :],
            ]
            with suppress(SbnError):
                read_sbn(str(Sbn(tuple(changed))))
                nodes = changed
    return Sbn(tuple(nodes))
