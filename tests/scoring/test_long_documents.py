"""Long documents are matched by their sentences, and nearly as well as they can be."""

import random
from collections import Counter
from itertools import pairwise
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drts_allennlp import Parser, read_sbn, read_tree, smatch
from drts_allennlp.meaning import Drs, Variable, join, renumber, to_clauses, to_graph
from drts_allennlp.meaning.sbn import join_sbn
from drts_allennlp.scoring import match, matching
from drts_allennlp.scoring.segments import cut
from tests.strategies import trees


def by_sentences(predicted, gold, **options):
    """As if the documents were too long for anything else."""
    with patch.multiple(matching, _LONG=0, count_pairings=lambda *_: 10**9):
        return match(predicted, gold, **options)


def sentences(count, words):
    draw = random.Random(count)
    form = "DRS( n{}( X1 ) n{}( X2 ) NOT( DRS( v{}( E1 ) Agent( E1 X1 ) Theme( E1 X2 ) ) ) )"
    return [read_tree(form.format(*draw.choices(range(words), k=3))) for _ in range(count)]


def one_box(parts):
    taken = Counter()
    parts = [renumber(part, taken) for part in parts]
    return Drs(sum((p.atoms for p in parts), ()), sum((p.scopes for p in parts), ()))


documents = st.lists(trees(depth=1, atoms=3), min_size=1, max_size=3).map(join).map(to_clauses)


@settings(max_examples=40)
@given(documents, documents)
def test_the_mapping_earns_what_is_reported_and_the_best_is_within_the_bounds(ours, theirs):
    result, best = by_sentences(ours, theirs), match(ours, theirs).score
    assert len(set(result.mapping.values())) == len(result.mapping)
    assert all(one.sort == other.sort for one, other in result.mapping.items())

    def mapped(term):
        return result.mapping.get(term) if isinstance(term, Variable) else term

    renamed = {(mapped(c.box), c.relation, tuple(map(mapped, c.arguments))) for c in ours}
    assert renamed & set(theirs) == set(result.matched)
    assert len(result.matched) == result.score.exact.matched
    for name in ("exact", "partial"):
        counts = getattr(result.score, name)
        assert counts.matched <= getattr(best, name).matched <= counts.upper_bound


@given(documents)
def test_each_clause_is_in_one_segment(clauses):
    for units in (clauses, to_graph(clauses)):
        assert sorted(n for part in cut(units) for n in part.clauses) == list(range(len(units)))


@pytest.mark.parametrize("words", [2, 400])
@pytest.mark.parametrize("joined", [join, one_box])
def test_a_document_less_a_sentence(words, joined):
    whole = sentences(500, words)
    result = match(to_clauses(joined(whole[:9] + whole[10:])), to_clauses(joined(whole))).score
    assert min(result.exact.precision, result.partial.precision) > 0.995


def test_sentences_that_have_moved_are_found():
    whole = sentences(500, 400)
    moved = whole[300:] + whole[:100] + whole[200:300]
    result = match(to_clauses(join(moved)), to_clauses(join(whole)), partial=False).score.exact
    assert result.predicted - result.matched <= 2  # the relations at the two seams


def test_sbn_less_a_sentence():
    draw, form = random.Random(0), "n{}.n.01 NEGATION <1 v{}.v.01 Agent -1 Time +1 time.n.08"
    whole = [read_sbn(form.format(*draw.choices(range(30), k=2))) for _ in range(600)]
    counts = smatch(join_sbn(whole[:9] + whole[10:]), join_sbn(whole))
    assert counts.predicted - counts.matched <= 1


def test_real_parses_earn_at_least_what_they_do_apart(data):
    names = (f"samples/scoring-{name}.trees" for name in ("predicted", "gold"))
    lines = ((data / name).read_text().replace("_NUMBER", "").splitlines() for name in names)
    ours, theirs = ([read_tree(line, strict=False) for line in side] for side in lines)
    pairs = zip(map(to_clauses, ours), map(to_clauses, theirs), strict=True)
    apart, root = [match(*pair, partial=False) for pair in pairs], Variable("B", 0)
    # Their mappings together also match the clauses that join two roots which they pair.
    roots = [result.mapping.get(root) == root for result in apart]
    links = sum(roots) + sum(map(all, pairwise(roots)))
    whole = match(to_clauses(join(ours)), to_clauses(join(theirs)), partial=False).score.exact
    assert whole.matched >= sum(result.score.exact.matched for result in apart) + links


def test_a_real_document_with_its_presuppositions_and_chains(data):
    lines = (data / "gmb-text.txt").read_text().splitlines()[:200]
    less, whole = Parser.load().pipe(["\n\n".join(lines[:20] + lines[21:]), "\n\n".join(lines)])
    counts = match(less.clauses, whole.clauses).score.exact
    assert counts.gap < 0.002 * counts.gold
