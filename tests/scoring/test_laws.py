import random
from collections import defaultdict
from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from benchmarks.plain_milp import plain_counts
from drts_allennlp import read_tree, score, to_clauses
from drts_allennlp.meaning import Clause, Variable, to_graph
from drts_allennlp.scoring import HillClimbing, OptimalSearch, match, optimal
from tests.strategies import small_trees, trees

medium_trees = trees(depth=2, atoms=4, referents=3, sorts="XE", scopes=1)


def by_sort(clauses):
    result = defaultdict(dict)
    for clause in clauses:
        for term in (clause.box, *clause.arguments):
            if isinstance(term, Variable):
                result[term.sort][term] = None
    return result


def mapped(clauses, mapping):
    def name(term):
        return mapping.get(term) if isinstance(term, Variable) else term

    return [Clause(name(c.box), c.relation, tuple(map(name, c.arguments))) for c in clauses]


def all_mappings(predicted, gold):
    theirs = by_sort(gold)
    sorts = [
        [
            list(zip(ours, chosen, strict=True))
            for chosen in permutations(
                [*theirs[sort], *[None] * (len(ours) - len(theirs[sort]))], len(ours)
            )
        ]
        for sort, ours in by_sort(predicted).items()
    ]
    return (dict(pair for part in parts for pair in part) for parts in product(*sorts))


def earned(ours, theirs):
    if ours[:2] != theirs[:2] or ours.relation == "DRS":
        return int(ours == theirs)
    return 1 + sum(a == b for a, b in zip(ours.arguments, theirs.arguments, strict=False))


def partial_value(predicted, gold):
    table = [[earned(ours, theirs) for theirs in gold] for ours in predicted]
    return sum(table[i][j] for i, j in zip(*linear_sum_assignment(table, True), strict=True))


def shuffled(clauses, random):
    mapping = {}
    for variables in map(list, by_sort(clauses).values()):
        mapping.update(zip(variables, random.sample(variables, len(variables)), strict=True))
    return random.sample(mapped(clauses, mapping), len(clauses))


def triple(counts):
    return counts.matched, counts.predicted, counts.gold


def rings(*sizes):
    starts = [sum(sizes[:n]) for n in range(len(sizes))]
    atoms = [
        f"of( X{start + n} X{start + (n + 1) % size} )"
        for start, size in zip(starts, sizes, strict=True)
        for n in range(size)
    ]
    return to_clauses(read_tree(f"DRS( {' '.join(atoms)} )"))


def test_the_papers_example():
    result = score(
        "DRS( fall( E1 ) Agent( E2 X1 ) push( E2 ) )", "DRS( fall( E1 ) Agent( E1 X1 ) )"
    )
    assert (triple(result.exact), triple(result.partial)) == ((1, 3, 2), (4, 7, 5))


@given(small_trees(), small_trees())
def test_matching_equals_brute_force(predicted, gold):
    ours, theirs = to_clauses(predicted), to_clauses(gold)
    candidates = [mapped(ours, mapping) for mapping in all_mappings(ours, theirs)]
    result = score(predicted, gold)
    assert result.optimal
    assert result.exact.matched == max(len(set(clauses) & set(theirs)) for clauses in candidates)
    assert result.partial.matched == max(partial_value(clauses, theirs) for clauses in candidates)


@given(medium_trees, medium_trees)
def test_matching_equals_one_plain_integer_program(predicted, gold):
    ours, theirs = to_clauses(predicted), to_clauses(gold)
    result = score(predicted, gold)
    assert result.exact == plain_counts(ours, theirs, partial=False)
    assert result.partial == plain_counts(ours, theirs, partial=True)


@given(trees(), st.randoms(use_true_random=True))
def test_a_tree_scores_100_against_itself_under_any_renaming(tree, random):
    clauses = to_clauses(tree)
    result = match(shuffled(clauses, random), clauses).score
    assert (result.exact.f1, result.partial.f1) == (1, 1)


@pytest.mark.parametrize("sizes", [(40,), (13, 13, 14), (100,)])
@pytest.mark.parametrize("seed", range(3))
def test_rings_score_100_too(sizes, seed):
    result = match(shuffled(rings(*sizes), random.Random(seed)), rings(*sizes)).score
    assert (result.exact.f1, result.partial.f1) == (1, 1)


@given(medium_trees, medium_trees)
def test_sides_swap_and_duplicates_count_once(predicted, gold):
    ours, theirs = to_clauses(predicted), to_clauses(gold)
    one, other = match(ours * 2, theirs).score, match(theirs, ours).score
    for a, b in ((one.exact, other.exact), (one.partial, other.partial)):
        assert (a.precision, a.recall) == (b.recall, b.precision)
        assert max(a.precision, a.recall) <= 1


@given(trees())
def test_nothing_matches_without_a_shared_relation(tree):
    clauses = to_clauses(tree)
    result = match([c._replace(relation=c.relation + "!") for c in clauses], clauses).score
    assert (result.exact.upper_bound, result.partial.upper_bound) == (0, 0)


@given(medium_trees, medium_trees, st.integers(0, 3))
def test_the_mapping_earns_what_is_reported(predicted, gold, seed):
    ours, theirs = to_clauses(predicted), to_clauses(gold)
    best, climbed = match(ours, theirs), match(ours, theirs, HillClimbing(2, seed))
    for result in (best, climbed):
        assert set(mapped(ours, result.mapping)) & set(theirs) == set(result.matched)
        assert len(result.matched) == result.score.exact.matched == len(ours) - len(result.extra)
    for name in ("exact", "partial"):
        counts = getattr(climbed.score, name)
        assert counts.matched <= getattr(best.score, name).matched <= counts.upper_bound
    assert climbed == match(ours, theirs, HillClimbing(2, seed))


@given(medium_trees, medium_trees)
def test_bounds_hold_past_every_work_limit(predicted, gold):
    best = score(predicted, gold)
    for limits in ({"_PAIRINGS": 5}, {"_DUAL_STEPS": 1, "_LINEAR_OPTIONS": 0}, {"_DUAL_STEPS": 1}):
        with pytest.MonkeyPatch.context() as patch:
            for name, limit in limits.items():
                patch.setattr(optimal, name, limit)
            result = score(predicted, gold, OptimalSearch())
        assert result.exact.matched <= best.exact.matched <= result.exact.upper_bound
        assert result.partial.matched <= best.partial.matched <= result.partial.upper_bound


def test_a_hard_pair_is_reported_with_its_gap():
    result = match(rings(*[5] * 16), rings(*[8] * 10), partial=False).score.exact
    assert 50 <= result.matched <= 64 < result.upper_bound <= 80


@given(small_trees(), small_trees())
def test_graphs_are_matched_optimally(predicted, gold):
    ours, theirs = (to_graph(to_clauses(tree)) for tree in (predicted, gold))
    assert match(ours, theirs, partial=False).score.exact == plain_counts(ours, theirs, False)


def test_the_sample_pairs_row_for_row(data):
    names = ("predicted.trees", "gold.trees", "expected.tsv")
    ours, theirs, rows = ((data / f"samples/scoring-{n}").read_text().splitlines() for n in names)
    result = list(map(score, ours, theirs))
    assert all(one.optimal for one in result)
    assert [(*triple(one.exact), *triple(one.partial)) for one in result] == [
        tuple(map(int, row.split())) for row in rows[1:]
    ]


@given(small_trees(), small_trees())
def test_symmetric_relations_match_in_the_better_direction(predicted, gold):
    def unordered(clauses):
        return {(*c[:2], frozenset(c.arguments)) if c.relation == "at" else c for c in clauses}

    ours, theirs = (
        [c for c in to_clauses(tree) if len(set(c.arguments)) == len(c.arguments)]
        for tree in (predicted, gold)
    )
    best = max(
        len(
            unordered(c for c in mapped(ours, mapping) if None not in c.arguments)
            & unordered(theirs)
        )
        for mapping in all_mappings(ours, theirs)
    )
    assert match(ours, theirs, symmetric=["at"]).score.exact.matched == best
