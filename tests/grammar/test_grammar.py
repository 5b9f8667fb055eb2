from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drts_allennlp import read_tree, validate
from drts_allennlp.corpora import GOLD_FIRST, read_records
from drts_allennlp.grammar import (
    END_OF_BOX,
    SKELETON_ACTIONS,
    Budget,
    Relation,
    RelationTracker,
    SkeletonTracker,
    Stages,
    VariableTracker,
    allows,
    assemble,
    decompose,
    relation_class,
    skeleton_class,
    term_class,
)
from drts_allennlp.grammar.sequence import (
    SequenceTracker,
    from_sequence,
    sequence_class,
    to_sequence,
)
from drts_allennlp.grammar.spellings import SPELLINGS, spelling_of
from drts_allennlp.grammar.variables import END_OF_ATOM, EndedVariableTracker, argument_class
from drts_allennlp.meaning import Constant, Variable, renumber
from tests.strategies import trees

RELATIONS = [END_OF_BOX, Relation("at", 1), Relation("at", 2), Relation("as", 2, True)]
TERMS = [Constant("speaker"), *(Variable(sort, n) for sort in "XESTPK" for n in (1, 2, 3))]
budgets = st.builds(Budget, st.integers(1, 12), st.integers(12, 30), st.integers(1, 12))


def accepts(tracker, actions, slot):
    for action in actions:
        if tracker.done or not allows(tracker, slot(action)):
            return False
        tracker = tracker.advance(action)
    return tracker.done


def all_accept(stages, budget):
    relations = [relation for box in stages.relations for relation in (*box, END_OF_BOX)]
    terms = [term for atom in stages.arguments for term in atom]
    ended = [action for atom in stages.arguments for action in (*atom, END_OF_ATOM)]
    return (
        accepts(SkeletonTracker.start(budget), stages.skeleton, skeleton_class)
        and accepts(RelationTracker.start(stages.skeleton, budget), relations, relation_class)
        and accepts(VariableTracker.start(stages), terms, term_class)
        and accepts(EndedVariableTracker(VariableTracker.start(stages)), ended, argument_class)
    )


def walk(tracker, actions, slot, random, budget):
    taken = []
    while not tracker.done:
        taken.append(random.choice([a for a in actions if allows(tracker, slot(a))]))
        tracker = tracker.advance(taken[-1])
        assert len(taken) <= budget.steps
    return taken


@given(trees())
def test_stages_rebuild_the_tree(tree):
    assert assemble(decompose(tree)) == tree
    assert assemble(from_sequence(to_sequence(decompose(tree)))) == tree


@given(trees())
def test_trackers_accept_every_well_formed_tree(tree):
    assert all_accept(decompose(tree), Budget(1000, 1000))


@given(budgets, st.randoms(use_true_random=True))
def test_random_choices_end_in_a_well_formed_tree(budget, random):
    skeleton = walk(SkeletonTracker.start(budget), SKELETON_ACTIONS, skeleton_class, random, budget)
    tracker = RelationTracker.start(tuple(skeleton), budget)
    boxes = [[]]
    for relation in walk(tracker, RELATIONS, relation_class, random, budget):
        boxes.append([]) if relation == END_OF_BOX else boxes[-1].append(relation)
    stages = Stages(tuple(skeleton), (), tuple(map(tuple, boxes[:-1])))
    terms = iter(walk(VariableTracker.start(stages), TERMS, term_class, random, budget))
    arguments = tuple(tuple(islice(terms, r.arity)) for box in boxes for r in box)
    tree = assemble(replace(stages, arguments=arguments))
    assert validate(tree) == []
    assert renumber(tree) == tree
    assert len(boxes) - 1 <= budget.boxes
    assert len(arguments) <= budget.atoms


@given(budgets, st.randoms(use_true_random=True))
def test_one_random_sequence_ends_in_a_well_formed_tree(budget, random):
    actions = [*SKELETON_ACTIONS, *RELATIONS[1:], *TERMS]
    roomy = budget._replace(atoms=budget.atoms + budget.boxes)
    sequence = walk(SequenceTracker.start(budget), actions, sequence_class, random, roomy)
    assert validate(assemble(from_sequence(sequence))) == []


@given(trees(), st.integers(1, 4))
def test_a_tree_is_accepted_just_if_no_box_has_too_many_atoms(tree, most):
    stages, budget = decompose(tree), Budget(1000, 1000, box_atoms=most)
    fits = max(map(len, stages.relations)) <= most
    assert all_accept(stages, budget) == fits
    assert fits or not accepts(SequenceTracker.start(budget), to_sequence(stages), sequence_class)


@pytest.mark.parametrize("terms", ["X2 X1", "X1 K1", "X1 P1", "X1", "X1 X1 X1"])
def test_an_atom_gets_its_promised_arguments_in_order(terms):
    tracker = VariableTracker.start(decompose(read_tree("DRS( at( X1 X2 ) )")))
    arguments = [Variable(t[0], int(t[1])) for t in terms.split()]
    assert not accepts(tracker, arguments, term_class)
    assert not accepts(EndedVariableTracker(tracker), [*arguments, END_OF_ATOM], argument_class)


@pytest.mark.parametrize(
    ("label", "position"),
    [("sail/1", 0), ("In/2", 1), ("in/2", 1), ("IN/K", 1), ("port_ellen/1", 2)],
)
def test_relations_are_spelt_from_tokens(label, position):
    words = (["Sailed", "in", "Port", "Ellen"], ["sail", "in", "port", "ellen"], position)
    relation = Relation.read(label)
    assert SPELLINGS[spelling_of(relation, *words)].spell(*words) == relation
    assert spelling_of(relation, *words[:2], 3) is None


@pytest.mark.parametrize(
    "name", [*(f"gmb-sentences/{n}.txt" for n in ("train", "extra", "dev")), "gmb-1.0.0.zip"]
)
def test_every_gold_tree_is_kept_whole_and_accepted(data, name):
    documents = [r.document(GOLD_FIRST) for r in read_records(data / name) if not r.problem]
    assert len(documents) > 900
    for document in documents:
        stages = decompose(document.tree)
        assert assemble(stages) == renumber(document.tree), document.origin
        assert all_accept(stages, Budget.for_length(document.token_count)), document.origin
