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
_LEAST_SIMILARITY = 0.2
_RARE = 3  # A label is rare if at most this many segments on each side have it.
_NEIGHBOUR_BONUS = 0.15  # added to the similarity of two segments that follow or precede a pair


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
    similarity = _Similarity(*labels)
    groups = _Groups(sides)
    for predicted_segment, gold_segment in _pairs(similarity):
        groups.unite((0, predicted_segment), (1, gold_segment))
    for side, segments in enumerate(sides):
        for number, (before, segment) in enumerate(pairwise(segments)):
            if segment.sentence == before.sentence:
                groups.unite((side, number), (side, number + 1))
    for side, segments in enumerate(sides):
        for number in range(len(segments)):
            if not groups.is_paired((side, number)):
                _attach((side, number), groups, similarity)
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

    def unite(self, first: _Member, second: _Member) -> None:
        members = self.of[first] + self.of[second]
        if (
            self.of[first] is not self.of[second]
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


def _attach(member: _Member, groups: _Groups, similarity: "_Similarity") -> None:
    """Add the unpaired segment ``member`` to the nearby group that best matches its labels.

    Labels are relation names and constants. For a predicted segment, only the group's gold labels
    that its predicted segments do not already cover are counted, and vice versa. If no group has
    such a label, the segment stays unpaired.
    """
    side, number = member
    gains = {}
    for near in ((side, number + step) for step in (-1, 1, -2, 2)):
        if near in groups.of and groups.is_paired(near):
            group_labels: list[_Labels] = [Counter(), Counter()]
            for member_side, member_number in groups.of[near]:
                group_labels[member_side].update(similarity.sides[member_side][member_number])
            uncovered = group_labels[1 - side] - group_labels[side]
            gains[near] = similarity.weight(uncovered & similarity.sides[side][number])
    if any(gains.values()):
        groups.unite(member, max(gains, key=gains.__getitem__))


def _labels(clause: Clause) -> list[str]:
    return [clause.relation, *(str(t) for t in clause.arguments if isinstance(t, Constant))]


class _Similarity:
    """Scores the similarity of a predicted and a gold segment, from 0 to 1.

    The score is the Dice overlap of their labels (relation names and constants), with more weight
    on rare labels.
    """

    def __init__(self, predicted: list[_Labels], gold: list[_Labels]) -> None:
        self.sides = (predicted, gold)
        counts = Counter(chain(*predicted, *gold))
        self._weights = {
            label: log(1 + (len(predicted) + len(gold)) / n) for label, n in counts.items()
        }
        self._totals = [list(map(self.weight, side)) for side in self.sides]

    def weight(self, labels: _Labels) -> float:
        return sum(self._weights[label] * count for label, count in labels.items())

    def __call__(self, predicted: int, gold: int) -> float:
        common = self.weight(self.sides[0][predicted] & self.sides[1][gold])
        return 2 * common / (self._totals[0][predicted] + self._totals[1][gold])


def _pairs(similarity: _Similarity) -> list[tuple[int, int]]:
    """Pair predicted and gold segments greedily, the most similar first.

    The candidates are segments that share a rare label, and the neighbours of paired segments.
    """
    unpaired = [set(range(len(side))) for side in similarity.sides]
    pairs: list[tuple[int, int]] = []
    waiting: list[tuple[float, int, int]] = []

    def enqueue(predicted: int, gold: int, bonus: float) -> None:
        if predicted in unpaired[0] and gold in unpaired[1]:
            score = similarity(predicted, gold) + bonus
            if score >= _LEAST_SIMILARITY:
                heappush(waiting, (-score, predicted, gold))

    def enqueue_neighbours(predicted: int, gold: int) -> None:
        for (a, b), sign in product(_STEPS, (1, -1)):
            enqueue(predicted + sign * a, gold + sign * b, _NEIGHBOUR_BONUS / (a + b - 1))

    enqueue_neighbours(-1, -1)
    enqueue_neighbours(*map(len, similarity.sides))
    for round_ in range(_ROUNDS):
        for predicted, gold in set(_seeds(similarity, unpaired, in_turn=round_ > 0)):
            enqueue(predicted, gold, 0)
        while waiting:
            _, predicted, gold = heappop(waiting)
            if predicted in unpaired[0] and gold in unpaired[1]:
                unpaired[0].remove(predicted)
                unpaired[1].remove(gold)
                pairs.append((predicted, gold))
                enqueue_neighbours(predicted, gold)
    return sorted(pairs)


def _seeds(
    similarity: _Similarity, unpaired: list[set[int]], in_turn: bool
) -> Iterator[tuple[int, int]]:
    """Yield the indices of a predicted and a gold segment that share a rare relation or constant.

    Only the segments in ``unpaired`` (a set for each side) are considered. With ``in_turn``, a
    frequent label also gives candidates: the nth predicted and the nth gold segment that have it.
    """
    segments_with: list[dict[str, list[int]]] = [defaultdict(list), defaultdict(list)]
    for side, segments in enumerate(similarity.sides):
        for number in sorted(unpaired[side]):
            for label in segments[number]:
                segments_with[side][label].append(number)
    for label, predicted in segments_with[0].items():
        gold = segments_with[1].get(label, [])
        if max(len(predicted), len(gold)) <= _RARE:
            yield from product(predicted, gold)
        elif in_turn:
            yield from zip(predicted, gold, strict=False)
