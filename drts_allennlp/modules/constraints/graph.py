"""A graph of one sentence's referents and relations, independent of the output notation."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np

from drts_allennlp.meaning.dialects import TIME
from drts_allennlp.modules.constraints.role_names import RoleNames
from drts_allennlp.syntax.links import Link
from drts_allennlp.syntax.outline import Outline
from drts_allennlp.syntax.words import WordKind

# For a source and a target, the log-probability of no role and of each role, if they are scored.
PairScores = Callable[[int, int], np.ndarray | None]
_USUAL_LIKELIHOOD = 0.3  # the probability, given some role, that beats the default role
_MOST_IMPLICIT = 2  # referents without a word of their own, on a path between two words


class MentionKind(Enum):
    """The kinds of decoder node that the constraints distinguish."""

    WORD = auto()  # a word's own concept, its name or its number
    EVENT = auto()  # the same, for a verb
    HELPER = auto()  # a concept that no word spells, such as the person who has a profession
    BARE = auto()  # a referent that cannot stand for a word, such as that of a tense
    GROUP = auto()  # the referent of a whole coordination, anchored to the first conjunct
    PROPOSITION = auto()  # the label of a box


class Mention(NamedTuple):
    """A decoder node: its referent, the tokens that it is anchored to, and its kind."""

    referent: int
    tokens: Sequence[int]
    kind: MentionKind


class Edge(NamedTuple):
    """A relation between two referents.

    Attributes:
        source: The first referent.
        target: The second referent.
        name: The name of the relation.
        likelihood: The probability of the relation.
        word: The node of the word that expresses the relation, such as a preposition in the GMB, or
            else 0.
        is_fixed: Whether the sentence's syntax requires the edge, so that it must not be dropped.
    """

    source: int
    target: int
    name: str
    likelihood: float = 1.0
    word: int = 0
    is_fixed: bool = False


class Graph:
    """The referents of one sentence, indexed by token, together with the edges of its passage.

    Args:
        outline: The sentence's grammatical analysis.
        mentions: The sentence's nodes.
        edges: The edges, keyed by their source referent. The constraints change them in place.
        scores: The decoder's role scores for pairs of referents.

    Attributes:
        events: The event referents of each verb. Coordination may repeat a verb's event.
        referents: The referents of each other word, including the referents that are anchored to
            its function words.
        groups: The group referents of each coordination, keyed by the first conjunct.
        owners: For each referent, the words that mention it.
        propositions: The referents that label a box.
        merged: Maps each merged referent to the referent that it was merged into.
    """

    def __init__(
        self,
        outline: Outline,
        mentions: Iterable[Mention],
        edges: dict[int, list[Edge]],
        scores: PairScores,
    ) -> None:
        self.outline, self.edges, self.scores = outline, edges, scores
        self.events: dict[int, list[int]] = defaultdict(list)
        self.referents: dict[int, list[int]] = defaultdict(list)
        self.groups: dict[int, list[int]] = defaultdict(list)
        self.owners: dict[int, set[int]] = defaultdict(set)
        self.propositions: set[int] = set()
        self.merged: dict[int, int] = {}
        self._at: dict[int, list[int]] = defaultdict(list)  # each token's own concepts' referents
        self._spelt: set[int] = set()
        for referent, tokens, kind in mentions:
            owners = {outline.tree.owners[token] for token in tokens}
            self.owners[referent] |= owners
            if kind is MentionKind.EVENT and tokens[0] in outline.predicates:
                _add(self.events[tokens[0]], referent)
            elif kind is MentionKind.GROUP:
                _add(self.groups[tokens[0]], referent)
            elif kind is MentionKind.PROPOSITION:
                self.propositions.add(referent)
            elif kind is not MentionKind.BARE:
                for owner in owners:
                    _add(self.referents[owner], referent)
            if kind in (MentionKind.WORD, MentionKind.EVENT):
                if any(n in outline.words or outline.tree.tags[n] == "PRON" for n in tokens):
                    self._spelt.add(referent)
                for token in tokens:
                    _add(self._at[token], referent)
        numbers = (range(start, end) for value in outline.values for start, end, _ in value.parts)
        for name in (*outline.names, *numbers):  # One node may stand for all of these tokens.
            head = outline.units[name[-1]]
            shared = next(filter(None, map(self._at.__getitem__, reversed(name))), [])
            self.referents[head] = self.referents[head] or list(shared)

    def of_word(self, token: int) -> list[int]:
        """Return the referents that can stand for a word as an argument of a relation."""
        is_part = self.outline.tree.owners[token] != token
        referents = self._at[token] if is_part else self.events[token] or self.referents[token]
        return referents or self._at[token]

    def of_thing(self, token: int) -> list[int]:
        """Return the referents of a noun, and of any name, title or apposition that goes with it.

        For "star" in "the tennis star Ann Lee", these are the referents of "star" and of the name.
        """
        return [r for word in self.outline.same_thing(token) for r in self.of_word(word)]

    def group_of(self, token: int) -> list[int]:
        """Return the referent of the whole coordination that the word at ``token`` is part of.

        For "Bob" in "Ann and Bob", this is the referent of "Ann and Bob". The result is a list of
        one referent, or is empty if no edge links the word to such a referent.
        """
        groups = self.groups[self.outline.tree.leaders[token]]
        return [group for group in groups if self.between([group], self.of_thing(token))][:1]

    def is_event(self, referent: int) -> bool:
        """Return whether a referent is the event of a verb."""
        return any(referent in events for events in self.events.values())

    def is_spelt(self, referent: int) -> bool:
        """Return whether a referent is expressed by a content word or a pronoun."""
        return referent in self._spelt

    def likeliest(self, sources: Iterable[int], targets: Sequence[int]) -> tuple[int, int] | None:
        """Return the (source, target) pair that is likeliest to have a role.

        Return `None` if the decoder has scored none of the pairs.
        """
        pairs = (
            (source, target, self.scores(source, target))
            for source in sources
            for target in targets
        )
        options = (
            (scores[0], source, target) for source, target, scores in pairs if scores is not None
        )
        best = min(options, default=None)
        return best and best[1:]

    def ends(self, link: Link) -> tuple[int, int]:
        """Return the (head, dependent) referents between which to add an edge for a dependency.

        If a word has several referents, the pair that is likeliest to have a role is chosen.
        """
        heads = self.of_word(link.head)
        dependents = self.group_of(link.dependent) or self.of_word(link.dependent)
        heads = [referent for referent in heads if referent in self._at[link.head]] or heads
        return self.likeliest(heads, dependents) or (heads[0], dependents[-1])

    def likeliest_edge(
        self,
        roles: RoleNames,
        head: int,
        dependent: int,
        forward: Sequence[str],
        backward: Sequence[str],
    ) -> Edge:
        """Return the likeliest edge between a head and a dependent, in either direction.

        An edge from the head takes a name from ``forward``, and an edge from the dependent takes a
        name from ``backward``. The first name in ``forward`` is the default, and is chosen unless
        another name is clearly likelier. Names that the head's event already has are avoided.
        """
        options = [Edge(head, dependent, forward[0], _USUAL_LIKELIHOOD)]
        for ends, names in (((head, dependent), forward), ((dependent, head), backward)):
            if names and (scores := self.scores(*ends)) is not None:
                likelihoods = np.exp(scores[1:] - np.logaddexp.reduce(scores[1:]))
                scored_names = (name for name in names if name in roles.numbers)
                options += (
                    Edge(*ends, name, float(likelihoods[roles.numbers[name]]))
                    for name in scored_names
                )
        used_names = {edge.name for edge in self.edges.get(head, ()) if self.is_event(head)} - {
            TIME
        }
        return max(options, key=lambda edge: (edge.name not in used_names, edge.likelihood))

    def is_only_modifier(self, referent: int) -> bool:
        """Return whether a referent has no edges, and is mentioned only by modifiers.

        Such a referent may be merged into another referent.
        """
        kinds = {self.outline.words.get(token) for token in self.owners[referent]}
        is_free = not any(referent in edge[:2] for edge in self.all_edges())
        return is_free and kinds.isdisjoint((WordKind.EVENT, WordKind.NOUN, WordKind.PRONOUN))

    def add(self, edge: Edge) -> None:
        """Add an edge with ``is_fixed`` set, which marks the edge as required by the syntax."""
        self.edges[edge.source].append(edge._replace(is_fixed=True))

    def all_edges(self) -> Iterator[Edge]:
        """Yield the edges that start at a referent of this sentence."""
        return (edge for source in list(self.owners) for edge in self.edges.get(source, ()))

    def between(self, ones: Sequence[int], others: Sequence[int]) -> list[Edge]:
        """Return each edge between two sets of referents once, in either direction."""
        pairs = ((ones, others), (others, ones))
        edges = (
            e
            for sources, targets in pairs
            for s in sources
            for e in self.edges.get(s, ())
            if e.target in targets
        )
        return list(dict.fromkeys(edges))

    def are_connected(self, ones: Sequence[int], others: Sequence[int]) -> bool:
        """Return whether two sets of referents share a referent, or are connected by edges.

        Merged referents count as the same. A path may pass through up to two implicit referents,
        which no word expresses.
        """
        if self.between(ones, others) or not {*map(self.same, ones)}.isdisjoint(
            map(self.same, others)
        ):
            return True
        pairs = [{edge.source, edge.target} for edge in self.all_edges()]
        reached = front = set(ones)
        for _ in range(1 + _MOST_IMPLICIT):
            front = {end for pair in pairs if pair & front for end in pair} - reached
            if not front.isdisjoint(others):
                return True
            reached, front = (
                reached | front,
                {end for end in front if end in self.owners and self._is_implicit(end)},
            )
        return False

    def same(self, referent: int) -> int:
        """Return the referent that ``referent`` was merged into, or else ``referent`` itself."""
        while referent in self.merged:
            referent = self.merged[referent]
        return referent

    def _is_implicit(self, referent: int) -> bool:
        """Return whether a referent belongs to a word or a coordination, but no word expresses it.

        An example is the person implied by "teacher", whose own concept is the profession. A tense
        does not count, since two unrelated verbs may share a tense.
        """
        holders = (*self.referents.values(), *self.groups.values())
        return referent not in self._spelt and any(referent in referents for referents in holders)


class Notation(Protocol):
    """The conventions by which a corpus writes relations, as the constraints need them.

    Attributes:
        roles: The roles that the decoder scores.
        has_flat_compounds: Whether each word of a compound modifies the last word, so that "car"
            and "bomb" both modify "attack" in "car bomb attack".
    """

    roles: RoleNames
    has_flat_compounds: bool

    def is_tense(self, edge: Edge, graph: Graph) -> bool:
        """Return whether an edge ties an event to its tense."""

    def group(self, groups: Sequence[int]) -> int | None:
        """Return the referent of a whole coordination, if roles must point to that referent.

        ``groups`` are the candidate referents for a phrase such as "Ann and Bob". `None` means that
        a verb may have a role to each conjunct instead.
        """

    def membership(self, group: int, member: int, is_choice: bool, graph: Graph) -> Edge | None:
        """Return the edge that makes a referent a member of a coordination's group.

        ``is_choice`` is true for a disjunction, as in "tea or coffee".
        """

    def preposition(self, word: str) -> str:
        """Return the name of the relation that expresses the preposition ``word``, such as "from".

        The result is the empty string if the notation has only thematic roles, as SBN does.
        """

    def are_joined(self, link: Link, graph: Graph) -> bool:
        """Return whether a proposition or a discourse relation already relates two clauses."""

    def mark(self, link: Link, graph: Graph) -> bool:
        """Add the relation for a dependency's preposition or conjunction, such as "before".

        Return true if the dependency needs no further relation, and false if the notation has no
        special relation for that word.
        """

    def relate(self, link: Link, graph: Graph) -> None:
        """Express a dependency link in the graph, by adding an edge or by merging two referents."""


def _add(referents: list[int], referent: int) -> None:
    if referent not in referents:
        referents.append(referent)


def pair_scores(pairs: np.ndarray, scores: np.ndarray, shape: Sequence[int]) -> list[PairScores]:
    """Return, for each passage of a batch, a function that looks up a node pair's role scores.

    The function takes a source and a target node, and returns `None` if the pair was not scored.

    Args:
        pairs: (3, pairs): the row, the source and the target of each scored pair.
        scores: (pairs, 1 + roles): the log-probability of no role, and then of each role.
        shape: The batch size and the number of nodes per passage.
    """
    numbers = np.full((*shape, shape[-1]), -1)
    numbers[tuple(pairs)] = np.arange(len(scores))

    def of_pair(table: np.ndarray, source: int, target: int) -> np.ndarray | None:
        number = table.item(source, target)
        return scores[number] if number >= 0 else None

    return [partial(of_pair, table) for table in numbers]
