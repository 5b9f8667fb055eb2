"""What a row says of each role of its event."""

from collections.abc import Sequence
from typing import Any

from drts_allennlp.analysis.events.entities import Entities, Key
from drts_allennlp.analysis.events.fillers import Filler, Fillers
from drts_allennlp.analysis.events.finding import SUBJECTS, Event
from drts_allennlp.analysis.events.phrases import Phrases
from drts_allennlp.english.numbers import DAYS
from drts_allennlp.meaning.dialects import TIME
from drts_allennlp.syntax.amounts import Amounts, value_keys
from drts_allennlp.text.spans import Extent
from drts_allennlp.text.values import Kind, expression_at


class Roles:
    """The roles of the events of a document, with the ``amounts`` of each sentence."""

    def __init__(
        self, amounts: Sequence[Amounts], fillers: Fillers, phrases: Phrases, entities: Entities
    ) -> None:
        self._fillers, self._phrases, self._entities = fillers, phrases, entities
        self._trees, self._amounts = phrases.trees, amounts

    def of(self, event: Event) -> dict[str, list[Filler]]:
        """Return the fillers of each role that has words, and join them to their entities.

        A date or a time that the syntax gives the clause is a ``Time``, if no role has it.
        """
        near, taken = event.extent, list[Filler]()
        roles: dict[str, list[Filler]] = {role: [] for role in event.roles}
        for role in sorted(roles, key=_doer_first) if self._amounts else ():
            found = self._fillers.of(dict.fromkeys(event.roles[role]), near, taken)
            fillers = {
                filler.extent: filler
                for filler in map(self._valued, found)
                if self._is_other(filler, near)
            }
            said = {filler.extent for filler in taken if self._trees}  # A phrase has one role.
            roles[role] = [fillers[extent] for extent in sorted(fillers.keys() - said)]
            taken += roles[role]
        roles = {role: fillers for role, fillers in roles.items() if fillers}
        for filler in taken:
            if filler.noun or not self._trees:
                self._entities.join(filter(None, (filler.extent, filler.noun)))
        sentence = near[0]
        for token in () if event.head is None else self._times(sentence, event.head):
            if not any(s == sentence and start <= token < end for (s, start, end), *_ in taken):
                filler = self._valued(Filler((sentence, token, token + 1)))
                if filler.amount and filler.amount.is_moment:
                    roles.setdefault(TIME, []).append(filler)
                    taken.append(filler)
        return roles

    def _times(self, sentence: int, head: int) -> list[int]:
        """The adverbials of a clause, and what depends on those that are times.

        In "at 15:05 on June 8" and "on Monday, June 8", the date may depend on the other time.
        """
        tree, expressions = self._trees[sentence], self._amounts[sentence].expressions
        tokens = tree.dependents(head, "obl")
        for token in tokens:
            expression = expression_at(expressions, token)
            if tree.words[token] in DAYS or (expression and expression.is_moment):
                tokens += tree.dependents(
                    token, "nmod", "obl", "appos", "nummod", "compound", "flat"
                )
        return sorted(tokens)

    def key(self, fillers: Sequence[Filler]) -> Key:
        """Return the mention that some fillers are together."""
        extent = _together(fillers)
        if not self._trees:
            self._entities.join([extent])
        return self._entities.key(extent)

    def entry(self, fillers: Sequence[Filler]) -> dict[str, Any]:
        """Return the entry of a role. With several fillers, those are its ``members``."""
        if len(fillers) == 1:
            return self._member(fillers[0])
        members, extent, key = (
            list(map(self._member, fillers)),
            _together(fillers),
            self.key(fillers),
        )
        is_list = self._trees and key.is_list
        return self._phrases.words_at(extent) | {
            "phrase": self._phrases.whole(*key) if is_list else self._phrases.plain(extent),
            "entity": self._entities.number(Key(key.place, is_list=True)),
            "members": members,
        }

    def _member(self, filler: Filler) -> dict[str, Any]:
        entities, phrases = self._entities, self._phrases
        entry, key = phrases.words_at(filler.extent), entities.key(filler.extent)
        if not filler.is_clause and entities.is_pronoun(key):
            nouns = map(entities.words, entities.antecedents(key))
            entry["refers_to"] = (
                phrases.plain(filler.noun) if filler.noun else " and ".join(nouns) or None
            )
        if filler.quantity is not None:
            entry["quantity"] = filler.quantity
        is_noun = self._trees and not filler.is_clause
        entry["phrase"] = phrases.whole(*key) if is_noun else phrases.plain(filler.extent)
        entry["entity"] = entities.number(key)
        return entry | value_keys(filler.amount) if filler.amount else entry

    def _is_other(self, filler: Filler, verb: Extent) -> bool:
        """Neither the verb itself nor the "there" of "there is" fills a role."""
        sentence, start, end = filler.extent
        if not self._trees or sentence != verb[0]:
            return True
        is_empty = self._trees[sentence].relations[start] == "expl" and not filler.is_clause
        return not is_empty and not (
            start <= verb[1] < end and (filler.is_clause or end == start + 1)
        )

    def _valued(self, filler: Filler) -> Filler:
        """A filler with its value, and with all the tokens of that."""
        (sentence, start, end), (_, head) = filler.extent, self._phrases.head(filler.extent)
        amounts = self._amounts[sentence]
        amount = (
            None if filler.is_clause else amounts.of(head, start, end) or amounts.measuring(head)
        )
        if not amount:
            return filler
        # The tree's number is only a piece of a range, a sum or an unread expression.
        is_plain = amount.kind in (Kind.NUMBER, Kind.YEAR) and not amount.bound
        extent = (sentence, min(start, amount.start), max(end, amount.end))
        return filler._replace(
            extent=extent, amount=amount, quantity=filler.quantity if is_plain else None
        )


def _doer_first(role: str) -> int:
    return (*SUBJECTS, role).index(role)


def _together(fillers: Sequence[Filler]) -> Extent:
    sentence, start, _ = min(filler.extent for filler in fillers)
    return sentence, start, max(f.extent[2] for f in fillers if f.extent[0] == sentence)
