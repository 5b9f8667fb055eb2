"""Finds a good variable mapping between two long documents in linear time.

Each predicted sentence is first matched separately with its corresponding gold sentence. A variable
that occurs in several sentences is mapped to the gold variable that the most matched clauses
support, and the sentences that mapped it differently are matched again. Finally, the variables that
are still unmapped are matched across sentences.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from drts_allennlp.meaning import Clause, Term, Variable
from drts_allennlp.meaning.clauses import SEGMENT_RELATION
from drts_allennlp.scoring.sentences import sentence_groups

Clauses = Sequence[Clause]
_Pair = tuple[Variable, Variable]
_LEAST_VOTES = (1, 2, 3)  # in each round: a pair with fewer matched clauses counts as left over


class Solved(NamedTuple):
    """A variable mapping, with the clauses that it matches and its score.

    Attributes:
        mapping: The gold variable for each predicted variable.
        pairs: The (predicted, gold) indices of the matched clauses.
        value: The number of matched clauses, or of matched parts in the partial score.
    """

    mapping: dict[Variable, Variable]
    pairs: list[tuple[int, int]]
    value: int


# Matches predicted with gold clauses. Returns the result for the exact score, followed by the
# result for the partial score if the third argument is true.
Solver = Callable[[Clauses, Clauses, bool], list[Solved]]


def by_sentences(
    predicted: Clauses,
    gold: Clauses,
    solver: Solver,
    quick_solver: Solver,
    partial: bool,
    symmetric: Container[str],
) -> list[Solved]:
    """Match two documents sentence by sentence, and return the mapping for each score.

    The list has the mapping for the exact score, followed with ``partial`` by the mapping for the
    partial score. ``solver`` matches the sentences, and ``quick_solver`` matches all the leftover
    variables at once.
    """
    groups = [
        (
            [predicted[number] for number in predicted_indices],
            [gold[number] for number in gold_indices],
        )
        for predicted_indices, gold_indices in sentence_groups(predicted, gold)
    ]
    group_results = [solver(*group, partial) for group in groups]
    results = []
    for is_partial in (False, True)[: 1 + partial]:
        mapping = _reconciled(
            groups, [both[is_partial] for both in group_results], solver, is_partial
        )
        solved = _evaluated(predicted, gold, mapping, is_partial, symmetric)
        for least_votes in _LEAST_VOTES:
            votes = _votes(predicted, gold, solved)
            supported = dict(pair for pair, count in votes.items() if count >= least_votes)
            mapping = _with_leftovers(predicted, gold, supported, quick_solver)
            extended = _evaluated(predicted, gold, mapping, is_partial, symmetric)
            if extended.value <= solved.value and least_votes > 1:
                break
            solved = extended if extended.value > solved.value else solved
        results.append(solved)
    return results


def _terms(clause: Clause) -> tuple[Term, ...]:
    return (clause.box, *clause.arguments)


def _votes(predicted: Clauses, gold: Clauses, solved: Solved) -> Counter[_Pair]:
    """Count, for each variable pair of a mapping, the matched clauses that depend on the pair."""
    return Counter(
        (term, partner)
        for predicted_index, gold_index in solved.pairs
        for term in _terms(predicted[predicted_index])
        if isinstance(term, Variable)
        and (partner := solved.mapping.get(term))
        and partner in _terms(gold[gold_index])
    )


def _reconciled(
    groups: Sequence[tuple[Clauses, Clauses]],
    group_results: list[Solved],
    solver: Solver,
    partial: bool,
) -> dict[Variable, Variable]:
    """Merge the variable mappings of the sentence groups into one mapping for the document.

    ``groups`` holds each group's predicted and gold clauses, and ``group_results`` the mapping
    found for that group alone. Where mappings conflict, the variable pair with the most matched
    clauses wins. A group that loses a pair is matched again, with the winning pairs held fixed.
    """
    votes = [_votes(*group, solved) for group, solved in zip(groups, group_results, strict=True)]
    totals: Counter[_Pair] = Counter()
    for group_votes in votes:
        totals.update(group_votes)
    mapping: dict[Variable, Variable] = {}
    taken: set[Variable] = set()
    for (variable, partner), _ in totals.most_common():
        if variable not in mapping and partner not in taken:
            mapping[variable] = partner
            taken.add(partner)
    for group, group_votes in zip(groups, votes, strict=True):
        if all(mapping.get(variable) == partner for variable, partner in group_votes):
            continue
        totals.subtract(group_votes)
        for variable, partner in group_votes:
            if mapping.get(variable) == partner and not totals[variable, partner]:
                taken.remove(mapping.pop(variable))
        pinned = _pinned(*group, mapping, taken)
        for (variable, partner), count in _votes(*pinned, solver(*pinned, partial)[-1]).items():
            if not _is_pinned(variable):
                mapping[variable], totals[variable, partner] = partner, count
                taken.add(partner)
    return mapping


def _pinned(
    predicted: Clauses, gold: Clauses, mapping: Mapping[Variable, Variable], taken: set[Variable]
) -> tuple[list[Clause], list[Clause]]:
    """Return both sides' clauses with the mapped variables *pinned*: a search cannot remap them.

    Only variables of the same sort can be paired, so both variables of each pair in ``mapping`` are
    renamed to a sort that no other variable has. ``taken`` holds the mapping's gold variables.
    """

    def pin(gold_variable: Variable) -> Variable:
        return Variable(f"={gold_variable}", 0)

    return (
        [_renamed(c, lambda v: pin(mapping[v]) if v in mapping else v) for c in predicted],
        [_renamed(c, lambda v: pin(v) if v in taken else v) for c in gold],
    )


def _is_pinned(term: Term) -> bool:
    return not isinstance(term, Variable) or term.sort.startswith("=")


def _renamed(clause: Clause, new_name: Callable[[Variable], Variable]) -> Clause:
    arguments = tuple(new_name(t) if isinstance(t, Variable) else t for t in clause.arguments)
    return Clause(new_name(clause.box), clause.relation, arguments)


def _with_leftovers(
    predicted: Clauses, gold: Clauses, mapping: dict[Variable, Variable], solver: Solver
) -> dict[Variable, Variable]:
    """Return ``mapping`` extended with the best pairs found among the unmapped variables."""
    pinned = _pinned(predicted, gold, mapping, set(mapping.values()))
    open_predicted, open_gold = (list(_with_unmapped_variables(side)) for side in pinned)
    (solved,) = solver(open_predicted, open_gold, False)
    return mapping | {
        a: b for a, b in _votes(open_predicted, open_gold, solved) if not _is_pinned(a)
    }


def _with_unmapped_variables(clauses: Iterable[Clause]) -> Iterator[Clause]:
    """Yield the clauses that still have an unmapped variable, given clauses from `_pinned`.

    The sorts and constants of a clause are appended to its relation, so that few clauses share a
    relation and the search has few candidates.
    """
    for clause in clauses:
        if not all(map(_is_pinned, terms := _terms(clause))):
            shape = [getattr(term, "sort", term) for term in terms]
            yield clause._replace(relation=f"{clause.relation} {shape}")


def _evaluated(
    predicted: Clauses,
    gold: Clauses,
    mapping: dict[Variable, Variable],
    partial: bool,
    symmetric: Container[str],
) -> Solved:
    """Score a fixed mapping by pairing identical clauses.

    With ``partial``, the remaining clauses are then paired, starting with the clauses that agree in
    the most arguments.
    """
    mapped = [_renamed(c, lambda v: mapping.get(v) or Variable("?", 0)) for c in predicted]
    unpaired = [dict(enumerate(mapped)), dict(enumerate(gold))]
    pairs: list[tuple[int, int]] = []

    def pair_by(key: Callable[[Clause], object]) -> list[Clause]:
        waiting: dict[object, deque[int]] = defaultdict(deque)
        for number, clause in unpaired[1].items():
            waiting[key(clause)].append(number)
        paired = []
        for number, clause in list(unpaired[0].items()):
            if (clause_key := key(clause)) and waiting.get(clause_key):
                pairs.append((number, waiting[clause_key].popleft()))
                paired.append(unpaired[0].pop(number))
                del unpaired[1][pairs[-1][1]]
        return paired

    equal = pair_by(lambda c: (*c[:2], frozenset(c.arguments)) if c.relation in symmetric else c)
    value = len(equal)
    if partial:
        value += sum(len(c.arguments) for c in equal if c.relation != SEGMENT_RELATION)
        width = max((len(clause.arguments) for clause in unpaired[0].values()), default=0)
        for size in reversed(range(width + 1)):
            for places in combinations(range(width), size):
                value += (1 + size) * len(pair_by(lambda c, at=places: _agreement(c, at)))  # type: ignore[misc]
    return Solved(mapping, pairs, value)


def _agreement(clause: Clause, places: tuple[int, ...]) -> object:
    """Return a key shared by clauses that agree in box, relation and the arguments at ``places``.

    Return `None` if the clause lacks one of these arguments or cannot match partially.
    """
    if clause.relation == SEGMENT_RELATION or (places and places[-1] >= len(clause.arguments)):
        return None
    return (*clause[:2], *(clause.arguments[place] for place in places))
