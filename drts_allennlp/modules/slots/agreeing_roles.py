"""Makes the roles of a passage's verbs agree with its syntax."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import exp

import numpy as np

from drts_allennlp.meaning.dialects import CONTENT, SBN_EQUAL, SUBSET, TIME
from drts_allennlp.meaning.sbn.sequence import CONNECTORS
from drts_allennlp.modules.passages import Passage
from drts_allennlp.modules.slots.agreeing_nodes import group_of
from drts_allennlp.modules.slots.arguments import ArgumentScores
from drts_allennlp.modules.slots.writing import Arguments, ChosenRole, Node
from drts_allennlp.modules.syntax.roles import RoleNames
from drts_allennlp.syntax.dependencies import Dependencies

_BETWEEN_MEMBERS = ("cc", "punct")


class RoleAgreement:
    """Each argument of a verb has one role, and nothing else has one that does not depend on it.

    An argument that is a list has every member.

    Args:
        scores: Those of a batch.
        roles: The names of the roles.
        names: The same, as they are given to verbs.
        slots: The number of a token's slots.
        word_slot: The number of the word's own.
    """

    def __init__(
        self,
        scores: ArgumentScores,
        roles: Sequence[str],
        names: RoleNames,
        slots: int,
        word_slot: int,
    ) -> None:
        self._roles, self._names, self._slots, self._word_slot = roles, names, slots, word_slot
        self._scores = scores.roles.cpu().numpy()
        self._pairs = np.full(scores.ties.shape, -1)
        self._pairs[tuple(end.cpu().numpy() for end in scores.pairs)] = np.arange(len(self._scores))

    def __call__(
        self, row: int, nodes: Sequence[Node], arguments: Arguments, passage: Passage
    ) -> Arguments:
        """Return the arguments of one row, with the roles that the syntax asks for as ``fixed``."""
        chosen: dict[int, list[ChosenRole]] = defaultdict(list)
        for role in sorted(arguments.roles, reverse=True):
            chosen[role[1]].append(role)
        fixed: list[ChosenRole] = []
        for boundary, tree in zip(passage.boundaries, passage.dependencies, strict=False):
            sentence = _Sentence(nodes, self._slots, self._word_slot, boundary + 1, tree)
            for verb, arcs in tree.participants.items():
                if (source := sentence.spelt.get(verb)) and sentence.tokens[source] == verb:
                    fixed += self._of_verb(row, sentence, verb, source, chosen)
                    for leader in (arc.argument for arc in arcs if arc.argument in tree.lists):
                        fixed += self._of_list(row, sentence, leader, chosen)
            self._with_one_taker(sentence, chosen)
        roles = [role for of_source in chosen.values() for role in of_source]
        return arguments._replace(roles=roles, fixed=list(dict.fromkeys(fixed)))

    def _with_one_taker(self, sentence: "_Sentence", chosen: dict[int, list[ChosenRole]]) -> None:
        """In "Let me know if it works", only the verb that has the clause takes its box."""
        takers = [n for n in sentence.tokens if any(map(self._is_content, chosen.get(n, ())))]
        rightful = [n for n in takers if sentence.tree.dependents(sentence.tokens[n], "ccomp")]
        boxes = {role[2] for n in rightful for role in chosen[n] if self._is_content(role)}
        for node in set(takers).difference(rightful):
            chosen[node] = [r for r in chosen[node] if not (self._is_content(r) and r[2] in boxes)]

    def _is_content(self, role: ChosenRole) -> bool:
        return self._roles[role[3]] == CONTENT

    def _likeliest(
        self, row: int, source: int, targets: Sequence[int]
    ) -> tuple[int, np.ndarray] | None:
        """The target that is likeliest to have a role, and the scores of its roles."""
        pairs = [(p, target) for target in targets if (p := self._pairs[row, source, target]) >= 0]
        if not pairs:
            return None
        pair, target = min(pairs, key=lambda option: self._scores[option[0], 0])
        return target, self._scores[pair, 1:]

    def _reaching(
        self, row: int, source: int, sentence: "_Sentence", head: int
    ) -> tuple[int, np.ndarray] | None:
        """`_likeliest` for a phrase. A list's role is named for its likeliest node."""
        option = self._likeliest(row, source, sentence.standing_for(head))
        if option and head in sentence.tree.lists:
            members = (node for m in sentence.tree.lists[head] for node in sentence.of_word(m))
            _, scores = self._likeliest(row, source, [option[0], *members]) or option
            return option[0], scores
        return option

    def _of_verb(
        self,
        row: int,
        sentence: "_Sentence",
        verb: int,
        source: int,
        chosen: dict[int, list[ChosenRole]],
    ) -> Iterator[ChosenRole]:
        tree = sentence.tree
        # In "it rains", the PMB equates the event with "it".
        equal = {
            sentence.tokens.get(r[2]) for r in chosen[source] if self._roles[r[3]] == SBN_EQUAL
        }
        options = (
            (arc, self._reaching(row, source, sentence, arc.argument))
            for arc in tree.participants[verb]
            if arc.argument not in equal or tree.words[arc.argument] != "it"
        )
        best = {option[0]: (arc, option[1]) for arc, option in options if option}
        arcs, scores = [arc for arc, _ in best.values()], [row for _, row in best.values()]
        roles = self._names.of_verb(arcs, scores, tree)
        for number, target in enumerate(best):
            yield exp(scores[number][roles.names[number]]), source, target, roles.names[number]

        filled = {member for arc in arcs for member in tree.members(arc.argument)}
        kept = []
        for role in chosen[source]:
            likelihood, _, target, name = role
            token = sentence.tokens.get(target)
            is_tense = (
                self._roles[name] == TIME
                and token is not None
                and not tree.is_nominal(tree.owners[token])
            )
            if self._is_content(role) or is_tense:
                kept.append(role)
            elif token is not None and target not in best and tree.owners[token] not in filled:
                is_own = tree.owners[token] == verb
                if tree.is_attached(verb, token) and (roles.is_free(name, True) or not is_own):
                    may_act = is_own or tree.may_act(verb, token)  # The hearer of an order is own.
                    name = roles.take(self._scores[self._pairs[row, source, target], 1:], may_act)
                    kept.append((likelihood, source, target, name))
        chosen[source] = kept

        linked = {target for *_, target, _ in kept}
        has_content = any(map(self._is_content, kept))
        for dependent in tree.dependents(verb, "obl", "obj", "xcomp"):
            targets = sentence.standing_for(dependent)
            back = (role[2] for target in targets for role in chosen.get(target, ()))
            is_loose = linked.isdisjoint(sentence.of_phrase(dependent)) and source not in back
            if dependent in filled or not is_loose or has_content:
                continue
            if option := self._likeliest(row, source, targets):
                name = roles.take(option[1])
                kept.append((exp(option[1][name]), source, option[0], name))

    def _of_list(
        self, row: int, sentence: "_Sentence", leader: int, chosen: dict[int, list[ChosenRole]]
    ) -> Iterator[ChosenRole]:
        """A group has its members as parts. With "or", each may be the same as the group."""
        tree, group = sentence.tree, sentence.group(leader)
        is_choice = tree.is_disjunct(tree.lists[leader][-1])
        name = SBN_EQUAL if is_choice else SUBSET
        if group is None or name not in self._roles:
            return
        number, members = self._roles.index(name), []
        for member in tree.lists[leader]:
            targets = [node for node in sentence.of_word(member) if node != group]
            pointed_at = {role[2] for node in targets for role in chosen.get(node, ())}
            tops = [node for node in targets if node not in pointed_at] or targets
            if option := self._likeliest(row, group, tops):
                members.append(option[0])
            else:
                members += tops[:1]
        chosen[group] = [r for r in chosen[group] if self._roles[r[3]] not in (SUBSET, SBN_EQUAL)]
        for node in members:
            chosen[node] = [role for role in chosen[node] if role[2] != group]
            yield (1.0, node, group, number) if is_choice else (1.0, group, node, number)


class _Sentence:
    """The concepts of a sentence by their tokens. They are numbered from 1, as in `Answers`."""

    def __init__(
        self, nodes: Sequence[Node], slots: int, word_slot: int, first: int, tree: Dependencies
    ) -> None:
        self.tree, self._slots, self._first = tree, slots, first
        self._nodes = {node.slot: node for node in nodes}
        self._numbers = {node.slot: number for number, node in enumerate(nodes, 1)}
        self.tokens: dict[int, int] = {}
        self.spelt: dict[int, int] = {}  # the node in a token's own slot, or of its phrase
        self._owned: dict[int, list[int]] = defaultdict(list)
        for number, node in enumerate(nodes, 1):
            token = node.slot // slots - first
            if node.label not in CONNECTORS and 0 <= token < len(tree.tags):
                self.tokens[number] = token
                if tree.relations[token] not in _BETWEEN_MEMBERS:
                    self._owned[tree.owners[token]].append(number)
                if node.slot % slots == word_slot:
                    self.spelt |= dict.fromkeys(range(token, token + node.length), number)

    def group(self, leader: int) -> int | None:
        slot = group_of(self._nodes, self._slots, self._first, self.tree, leader)
        return None if slot is None else self._numbers[slot]

    def of_word(self, head: int) -> list[int]:
        """The nodes of a word, of its function words, and of a phrase that it is part of."""
        if head not in self.spelt:
            return self._owned[head]
        start = self.tokens[self.spelt[head]]
        if start == head or start in self.tree.participants:
            return self._owned[head]
        return [*self._owned[head], *self._owned[start], self.spelt[head]]

    def standing_for(self, head: int) -> list[int]:
        """The nodes that a role may point at to reach a phrase."""
        group = self.group(head) if head in self.tree.lists else None
        return [group] if group else self.of_word(head)

    def of_phrase(self, head: int) -> list[int]:
        first, last = self.tree.extents[head]
        return [node for node, token in self.tokens.items() if first <= token <= last]
