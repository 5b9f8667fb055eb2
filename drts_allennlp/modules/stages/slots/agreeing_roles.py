"""Makes the referents and the roles of a passage agree with its syntax."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import exp
from typing import NamedTuple

import numpy as np

from drts_allennlp.corpora.syntax import Arc
from drts_allennlp.grammar.slots import Node, graph
from drts_allennlp.meaning.dialects import EQUAL, MEMBER, names_an_argument
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.stages.slots.agreeing_nodes import tokens_of
from drts_allennlp.modules.syntax.roles import RoleNames, VerbRoles
from drts_allennlp.syntax.dependencies import Dependencies

_BETWEEN_MEMBERS = ("cc", "punct")


class ChosenRole(NamedTuple):
    """A role between two referents, each known by its last mention.

    Attributes:
        likelihood: Its probability.
        source: The first referent.
        target: The second.
        name: The number of its name, from 1. It is 0 if a word spells it.
        word: The node that spells it, as a preposition does, or else 0.
        rival: Its second likeliest name.
        is_fixed: Whether the syntax asks for it.
    """

    likelihood: float
    source: int
    target: int
    name: int
    word: int = 0
    rival: int = 0
    is_fixed: bool = False


def distinct_referents(nodes: Sequence[Node], passage: Passage, lasts: Sequence[int]) -> list[int]:
    """Return the last mentions, so that no two verbs or arguments of a sentence share a referent.

    Any other mention of such a referent goes with the nearest of them above it in the tree.
    """
    pillars: dict[int, set[tuple[int, int]]] = defaultdict(set)
    heads = [
        {*tree.participants, *(m for head in tree.arguments for m in tree.members(head))}
        for tree in passage.dependencies
    ]
    for node, last in zip(nodes, lasts, strict=False):
        if node.place and node.kind in ("E", "X") and node.place[1] in heads[node.place[0]]:
            tree = passage.dependencies[node.place[0]]
            if (node.kind == "E") == (node.place[1] in tree.participants):
                pillars[last].add(node.place)
    keys: list[object] = list(lasts)
    for number, (node, last) in enumerate(zip(nodes, lasts, strict=False)):
        if node.place and len(pillars.get(last, ())) > 1:
            sentence, token = node.place
            above: int | None = token
            while above is not None and (sentence, above) not in pillars[last]:
                above = passage.dependencies[sentence].heads[above]
            keys[number] = last, max(pillars[last]) if above is None else (sentence, above)
    latest = {key: node for node, key in enumerate(keys)}
    return [latest[key] for key in keys]


class RoleAgreement:
    """Each argument of a verb has one role, and nothing else has one that does not depend on it.

    Each member of a list has the role, unless the group of them all has it.

    Args:
        pairs: (pairs, 3): the row, the source and the target of each pair of referents of a batch.
        scores: (pairs, 1 + roles): no role, or each role.
        shape: The numbers of rows and of nodes.
        names: The roles.
    """

    def __init__(
        self, pairs: np.ndarray, scores: np.ndarray, shape: Sequence[int], names: RoleNames
    ) -> None:
        self._scores, self._names = scores, names
        self._pairs = np.full((*shape, shape[-1]), -1)
        self._pairs[tuple(pairs.T)] = np.arange(len(pairs))
        self._membership = [n for n, name in enumerate(names.plain) if name == MEMBER]

    def __call__(
        self,
        row: int,
        nodes: Sequence[Node],
        lasts: Sequence[int],
        roles: Sequence[ChosenRole],
        passage: Passage,
    ) -> list[ChosenRole]:
        """Return the roles of one row, the likeliest first."""
        chosen: dict[int, list[ChosenRole]] = defaultdict(list)
        for role in roles:
            chosen[role.source].append(role)
        equations = [r for r in roles if not r.word and self._names.plain[r.name - 1] == EQUAL]
        for number, tree in enumerate(passage.dependencies):
            sentence = _Sentence(nodes, lasts, number, tree)
            sentence.add_aliases(equations)
            for verb in tree.participants:
                if events := sentence.events.get(verb):
                    self._of_verb(self._pairs[row], sentence, verb, events, chosen)
        everything = (role for of_source in chosen.values() for role in of_source)
        return sorted(everything, key=lambda role: (not role.is_fixed, -role.likelihood))

    def _of_verb(
        self,
        pairs: np.ndarray,
        sentence: "_Sentence",
        verb: int,
        events: Sequence[int],
        chosen: dict[int, list[ChosenRole]],
    ) -> None:
        """Coordination repeats a verb's event, and each of the ``events`` has one member."""
        given = [role for event in events for role in chosen.pop(event, ())]
        linked: list[tuple[Arc, list[ChosenRole]]] = []
        for arc in sentence.tree.participants[verb]:
            if links := list(self._links(pairs, sentence, arc, events, given, chosen)):
                linked.append((arc, links))
        named = [(arc, links) for arc, links in linked if not links[0].word]
        scores = [self._scores[pairs[first.source, first.target], 1:] for _, (first, *_) in named]
        roles = self._names.of_verb([arc for arc, _ in named], scores, sentence.tree)
        kept = [link for _, links in linked if links[0].word for link in links]
        for number, (_, links) in enumerate(named):
            name = roles.names[number]
            kept += (k._replace(likelihood=exp(scores[number][name]), name=1 + name) for k in links)
        kept = [role._replace(is_fixed=True) for role in kept]
        filled = {m for arc, _ in linked for m in sentence.tree.members(arc.argument)}
        taken = {role.target for role in kept}
        others = (role for role in given if role.target not in taken)
        for role in (*kept, *self._adjuncts(pairs, sentence, verb, others, filled, roles)):
            chosen[role.source].append(role)

    def _links(
        self,
        pairs: np.ndarray,
        sentence: "_Sentence",
        arc: Arc,
        events: Sequence[int],
        given: Sequence[ChosenRole],
        chosen: dict[int, list[ChosenRole]],
    ) -> Iterator[ChosenRole]:
        """The roles that reach an argument. All are spelt by a preposition, or none is.

        None is of a subject or an object: the "over" of "killed over 100" names no role.
        """
        members = [sentence.referents[m] for m in sentence.tree.members(arc.argument)]
        groups = sentence.groups[arc.argument]
        reaching = [r for r in given if r.target in groups or any(r.target in m for m in members)]
        is_bare = arc.argument in sentence.tree.dependents(arc.predicate, "nsubj", "obj")
        word = 0 if is_bare else next((role.word for role in reaching if role.word), 0)
        reaching = [role for role in reaching if bool(role.word) == bool(word)]
        links: dict[tuple[int, int], ChosenRole] = {}  # by their event and their member
        for role in reaching:
            member = next((n for n, m in enumerate(members) if role.target in m), -1)
            links.setdefault((role.source, member), role)

        def link(sources: Sequence[int], targets: Sequence[int]) -> ChosenRole | None:
            options = [(s, t) for s in sources for t in targets if pairs[s, t] >= 0]
            best = min(options, key=lambda ends: self._scores[pairs[ends], 0], default=None)
            return best and ChosenRole(1.0, *best, 0, word)

        group = next((role.target for (_, member), role in links.items() if member < 0), None)
        for member, targets in enumerate(members):
            if any(member == reached for _, reached in links):
                continue
            if group is not None and self._membership:
                is_in = any(r.target == group for t in targets for r in chosen.get(t, ()))
                if not is_in and (new := link(targets, [group])):
                    scores = self._scores[pairs[new.source, group], 1:]
                    name = 1 + max(self._membership, key=scores.__getitem__)
                    chosen[new.source].append(new._replace(name=name, word=0, is_fixed=True))
            else:
                idle = [event for event in events if all(event != source for source, _ in links)]
                if new := link(idle or events, targets):
                    links[new.source, member] = new
        targets = [role.target for role in links.values()]
        for event in events:
            if all(event != source for source, _ in links) and (new := link([event], targets)):
                links[event, 0] = new
        yield from links.values()

    def _adjuncts(
        self,
        pairs: np.ndarray,
        sentence: "_Sentence",
        verb: int,
        given: Iterator[ChosenRole],
        filled: set[int],
        roles: VerbRoles,
    ) -> Iterator[ChosenRole]:
        tree = sentence.tree
        renamed: dict[int, int] = {}  # Each event of the verb has the same name for one phrase.
        for role in given:
            owners = sentence.owners.get(role.target, set())
            is_plain = not role.word and not names_an_argument(self._names.plain[role.name - 1])
            if is_plain and not any(map(tree.is_nominal, owners)):
                yield role  # a tense
            elif owners & filled or not any(tree.is_attached(verb, token) for token in owners):
                continue
            elif role.word or is_plain:
                yield role
            elif (phrase := min(tree.leaders[token] for token in owners)) in renamed:
                yield role._replace(name=renamed[phrase], is_fixed=True)
            elif (
                roles.is_free(role.name - 1, True)
                or role.target in sentence.propositions
                or not owners <= {verb}
            ):
                scores = self._scores[pairs[role.source, role.target], 1:]
                is_doer = phrase == verb or tree.may_act(verb, phrase)
                may_act = is_doer and role.target not in sentence.propositions
                renamed[phrase] = 1 + roles.take(scores, may_act)
                yield role._replace(name=renamed[phrase], is_fixed=True)


class _Sentence:
    """The referents of a sentence by their tokens.

    Attributes:
        events: Those of each verb.
        referents: Those of each other word, with its function words.
        groups: For the first member of a list, those at its conjunctions.
        owners: For each referent, the words that mention it.
        propositions: The referents that label a box.
    """

    def __init__(
        self, nodes: Sequence[Node], lasts: Sequence[int], sentence: int, tree: Dependencies
    ) -> None:
        self.tree = tree
        self.events: dict[int, list[int]] = {}
        self.referents: dict[int, list[int]] = defaultdict(list)
        self.groups: dict[int, list[int]] = defaultdict(list)
        self.owners: dict[int, set[int]] = {}
        self.propositions: set[int] = set()
        for node, last in zip(nodes, lasts, strict=False):
            if not node.place or node.place[0] != sentence:
                continue
            token = node.place[1]
            if node.kind in graph.SORTS:
                owners = {tree.owners[t] for t in tokens_of(node, tree)}
                self.owners.setdefault(last, set()).update(owners)
                if node.kind == graph.PROPOSITION_SCOPE:
                    self.propositions.add(last)
                elif tree.relations[token] in _BETWEEN_MEMBERS and not node.names:
                    self.groups[tree.leaders[tree.owners[token]]].append(last)
                elif node.kind == "E" and token in tree.participants:
                    if node.names and last not in self.events.setdefault(token, []):
                        self.events[token].append(last)
                elif node.names:
                    for owner in owners:
                        self.referents[owner].append(last)

    def add_aliases(self, equations: Sequence[ChosenRole]) -> None:
        """The GMB gives a relative clause its own referent, which it equates with the noun's."""
        named = {last: word for word, lasts in self.referents.items() for last in lasts}
        for role in equations:
            for noun, alias in ((role.source, role.target), (role.target, role.source)):
                if noun in named and alias not in named and alias not in self.propositions:
                    self.referents[named[noun]].append(alias)
                    self.owners[alias] = {named[noun]}
