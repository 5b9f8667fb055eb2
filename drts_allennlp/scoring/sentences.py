"""Aligns the sentences of a long predicted document with the sentences of its gold."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import chain, pairwise, product
from math import log

from drts_allennlp.meaning import Clause, Constant
from drts_allennlp.scoring.segments import Segment, cut

Group = tuple[list[int], list[int]]  # the numbers of predicted and of gold clauses
_Labels = Counter[str]
_Member = tuple[int, int]  # 0 for the predicted side or 1 for the gold, and a segment there

_LARGEST_GROUP = 500  # clauses of both sides
_ROUNDS = 3
_STEPS = tuple(product((1, 2, 3), repeat=2))  # offsets from a segment pair to its neighbours
_LEAST_LIKENESS = 0.2
_RARE = 3  # A label is rare if at most this many segments on each side have it.
_NEIGHBOURLY = 0.15  # is added to the likeness of two segments that follow or precede a pair


def sentence_groups(predicted: Sequence[Clause], gold: Sequence[Clause]) -> list[Group]:
    """Group corresponding predicted and gold segments, and return each group's clause indices.

    Segments are first paired by similarity. The segments of one small SDRS are then merged into one
    group, since the other side may represent them as a single box. A segment that is still unpaired
    joins a neighbouring group if it fits there, and is otherwise left out. The time taken is
    linear.
    """
    sides = [cut(predicted), cut(gold)]
    labels = [
        [Counter(chain(*(_labels(clauses[n]) for n in segment.clauses))) for segment in side]
        for clauses, side in zip((predicted, gold), sides, strict=True)
    ]
    likeness = _Likeness(*labels)
    groups = _Groups(sides)
    for one, other in _pairs(likeness):
        groups.unite((0, one), (1, other))
    for side, segments in enumerate(sides):
        for number, (before, segment) in enumerate(pairwise(segments)):
            if segment.sentence == before.sentence:
                groups.unite((side, number), (side, number + 1))
    for side, segments in enumerate(sides):
        for number in range(len(segments)):
            if not groups.is_paired((side, number)):
                _attach((side, number), groups, likeness)
    return groups.clauses()


class _Groups:
    """Disjoint sets of segments, where a segment is identified by its side and its index.

    Two sets are not merged if the result would have too many clauses.
    """

    def __init__(self, sides: list[list[Segment]]) -> None:
        self._sides = sides
        self.of = {
            (side, number): [(side, number)]
            for side, segments in enumerate(sides)
            for number in range(len(segments))
        }

    def unite(self, one: _Member, other: _Member) -> None:
        members = self.of[one] + self.of[other]
        if (
            self.of[one] is not self.of[other]
            and sum(map(len, self._of(members))) <= _LARGEST_GROUP
        ):
            self.of.update(dict.fromkeys(members, members))

    def is_paired(self, member: _Member) -> bool:
        return any(side != member[0] for side, _ in self.of[member])

    def clauses(self) -> list[Group]:
        groups = (members for first, members in self.of.items() if first == min(members))
        return [both for both in map(self._of, groups) if all(both)]

    def _of(self, members: list[_Member]) -> Group:
        both: Group = ([], [])
        for side, number in members:
            both[side].extend(self._sides[side][number].clauses)
        return sorted(both[0]), sorted(both[1])


def _attach(member: _Member, groups: _Groups, likeness: "_Likeness") -> None:
    """Add an unpaired segment to the neighbouring group in which it can match the most labels.

    Only the labels that the group's other side has in surplus are counted.
    """
    side, number = member
    gains = {}
    for near in ((side, number + step) for step in (-1, 1, -2, 2)):
        if near in groups.of and groups.is_paired(near):
            held: list[_Labels] = [Counter(), Counter()]
            for its_side, its_number in groups.of[near]:
                held[its_side].update(likeness.sides[its_side][its_number])
            spare = held[1 - side] - held[side]
            gains[near] = likeness.weight(spare & likeness.sides[side][number])
    if any(gains.values()):
        groups.unite(member, max(gains, key=gains.__getitem__))


def _labels(clause: Clause) -> list[str]:
    return [clause.relation, *(str(t) for t in clause.arguments if isinstance(t, Constant))]


class _Likeness:
    """The similarity of two segments: the overlap of their labels, weighted towards rare labels."""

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
    """Pair predicted and gold segments greedily, the most similar first.

    The candidates are segments that share a rare label, and the neighbours of paired segments.
    """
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
    """Yield candidate pairs of unpaired segments that share a rare label.

    With ``in_turn``, segments that share a frequent label are also paired, in document order.
    """
    holders: list[dict[str, list[int]]] = [defaultdict(list), defaultdict(list)]
    for side, segments in enumerate(likeness.sides):
        for number in sorted(free[side]):
            for label in segments[number]:
                holders[side][label].append(number)
    for label, ours in holders[0].items():
        theirs = holders[1].get(label, [])
        if max(len(ours), len(theirs)) <= _RARE:
            yield from product(ours, theirs)
        elif in_turn:
            yield from zip(ours, theirs, strict=False)
