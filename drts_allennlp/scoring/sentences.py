"""Cuts the clauses of two long documents into sentences, and finds those that belong together.

Only the clauses are needed, so a tree without alignments, a clause file and the triples of SBN are
cut alike. A *sentence* here is a segment with what is within it, so it may be part of a real one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import chain, product
from math import log

from drts_allennlp.meaning import Clause, Constant, Variable
from drts_allennlp.meaning.clauses import SEGMENT_RELATION
from drts_allennlp.meaning.graph import CONDITION, conditions_of
from drts_allennlp.meaning.grounding.presupposition import PRESUPPOSITION
from drts_allennlp.meaning.sbn.sequence import CONNECTORS, WITHIN_A_CLAUSE

Group = tuple[list[int], list[int]]  # the numbers of predicted and of gold clauses
_Labels = Counter[str]

_OPENERS = {SEGMENT_RELATION, *(f":{name.lower()}" for name in CONNECTORS - WITHIN_A_CLAUSE)}
_LONGEST = 200  # clauses of a sentence. A box with more of its own draws on many sentences.
_ROUNDS = 3
_STEPS = tuple(product((1, 2, 3), repeat=2))  # from two sentences that belong together, to others
_LEAST_LIKENESS = 0.2
_RARE = 3  # sentences a side with a label, of which each pair is tried
_NEIGHBOURLY = 0.15  # is added to the likeness of two sentences that follow or precede a pair


def sentence_groups(predicted: Sequence[Clause], gold: Sequence[Clause]) -> list[Group]:
    """Return the clauses of each two sentences that are alike, in linear time.

    A sentence without a partner, such as half of one that the other side has whole, is added to a
    neighbouring group if it fits there. Otherwise it is in none.
    """
    sides = [cut(predicted), cut(gold)]
    ours, theirs = (
        [Counter(chain(*(_labels(clauses[n]) for n in sentence))) for sentence in side]
        for clauses, side in zip((predicted, gold), sides, strict=True)
    )
    likeness = _Likeness(ours, theirs)
    pairs = _pairs(likeness)
    groups: list[Group] = [(list(sides[0][a]), list(sides[1][b])) for a, b in pairs]
    for side, labels, others in ((0, ours, theirs), (1, theirs, ours)):
        group_of = {pair[side]: number for number, pair in enumerate(pairs)}
        for sentence in range(len(labels)):
            near = {group_of[n] for n in range(sentence - 2, sentence + 3) if n in group_of}
            if sentence in group_of or not near:
                continue
            lacking = {n: others[pairs[n][1 - side]] - labels[pairs[n][side]] for n in sorted(near)}
            best = max(lacking, key=lambda n: likeness.weight(lacking[n] & labels[sentence]))
            if not lacking[best].keys().isdisjoint(labels[sentence]):
                groups[best][side].extend(sides[side][sentence])
    return [(sorted(one), sorted(other)) for one, other in groups]


def cut(clauses: Sequence[Clause]) -> list[list[int]]:
    """Return the numbers of each sentence's clauses, in the order of the sentences.

    The clauses of an SDRS, or of a box of presuppositions, go to the sentences of their arguments.
    """
    if any(clause.box.sort == CONDITION for clause in clauses):
        conditions = conditions_of(clauses)
        arcs = list(conditions.values())
        return [[arc for n in sentence for arc in arcs[n]] for sentence in cut(list(conditions))]
    sizes = Counter(clause.box for clause in clauses)
    shared = {box for box, size in sizes.items() if size > _LONGEST}
    shared |= {clause.box for clause in clauses if clause.relation == SEGMENT_RELATION}
    for clause in clauses:
        if clause.relation.upper() == PRESUPPOSITION:
            shared.update(term for term in clause.arguments[:1] if isinstance(term, Variable))

    places: dict[int, int] = {}  # of each clause: the number of its sentence's first clause
    homes: dict[Variable, int] = {}  # of each variable: the place of its first use
    for number, clause in enumerate(clauses):
        if clause.box not in shared:
            place = places[number] = homes.setdefault(clause.box, number)
            for variable in () if clause.relation in _OPENERS else _variables(clause):
                homes.setdefault(variable, place)
    for _ in range(_ROUNDS):
        for number, clause in enumerate(clauses):
            known = [] if number in places else [homes[v] for v in _variables(clause) if v in homes]
            if known:
                places[number] = max(known)
                for variable in _variables(clause):
                    homes.setdefault(variable, places[number])

    sentences: dict[int, list[int]] = defaultdict(list)
    place = 0
    for number in range(len(clauses)):
        sentences[place := places.get(number, place)].append(number)
    return [
        sentences[place][start : start + _LONGEST]
        for place in sorted(sentences)
        for start in range(0, len(sentences[place]), _LONGEST)
    ]


def _variables(clause: Clause) -> list[Variable]:
    return [term for term in clause.arguments if isinstance(term, Variable)]


def _labels(clause: Clause) -> list[str]:
    return [clause.relation, *(str(t) for t in clause.arguments if isinstance(t, Constant))]


class _Likeness:
    """The share of their labels that two sentences have in common. A rare label counts for more."""

    def __init__(self, ours: list[_Labels], theirs: list[_Labels]) -> None:
        self.sides = (ours, theirs)
        counts = Counter(chain(*ours, *theirs))
        self._weights = {
            label: log(1 + (len(ours) + len(theirs)) / n) for label, n in counts.items()
        }
        self._totals = [list(map(self.weight, side)) for side in self.sides]

    def weight(self, labels: _Labels) -> float:
        return sum(self._weights[label] * count for label, count in labels.items())

    def __call__(self, one: int, other: int) -> float:
        common = self.weight(self.sides[0][one] & self.sides[1][other])
        return 2 * common / (self._totals[0][one] + self._totals[1][other])


def _pairs(likeness: _Likeness) -> list[tuple[int, int]]:
    """Pair sentences, the most alike first: those with a rare label, and a pair's neighbours."""
    free = [set(range(len(side))) for side in likeness.sides]
    pairs: list[tuple[int, int]] = []
    waiting: list[tuple[float, int, int]] = []

    def offer(one: int, other: int, bonus: float) -> None:
        if one in free[0] and other in free[1]:
            score = likeness(one, other) + bonus
            if score >= _LEAST_LIKENESS:
                heappush(waiting, (-score, one, other))

    def offer_neighbours(one: int, other: int) -> None:
        for (a, b), sign in product(_STEPS, (1, -1)):
            offer(one + sign * a, other + sign * b, _NEIGHBOURLY / (a + b - 1))

    offer_neighbours(-1, -1)
    offer_neighbours(*map(len, likeness.sides))
    for round_ in range(_ROUNDS):
        for one, other in set(_seeds(likeness, free, in_turn=round_ > 0)):
            offer(one, other, 0)
        while waiting:
            _, one, other = heappop(waiting)
            if one in free[0] and other in free[1]:
                free[0].remove(one)
                free[1].remove(other)
                pairs.append((one, other))
                offer_neighbours(one, other)
    return sorted(pairs)


def _seeds(likeness: _Likeness, free: list[set[int]], in_turn: bool) -> Iterator[tuple[int, int]]:
    """The free sentences that share a rare label, and ``in_turn`` those that share any other."""
    holders: list[dict[str, list[int]]] = [defaultdict(list), defaultdict(list)]
    for side, sentences in enumerate(likeness.sides):
        for number in sorted(free[side]):
            for label in sentences[number]:
                holders[side][label].append(number)
    for label, ours in holders[0].items():
        theirs = holders[1].get(label, [])
        if max(len(ours), len(theirs)) <= _RARE:
            yield from product(ours, theirs)
        elif in_turn:
            yield from zip(ours, theirs, strict=False)
