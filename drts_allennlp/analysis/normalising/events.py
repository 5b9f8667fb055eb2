"""Builds the event of each clause, with its role fillers, their entities and its factual status."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from drts_allennlp.analysis.drs import OBJECT, SUBJECT, Event, Participant, Phrase
from drts_allennlp.analysis.normalising.clauses import Clause, Edge
from drts_allennlp.analysis.normalising.entities import Entities, Key
from drts_allennlp.analysis.normalising.graph import Graph, Word
from drts_allennlp.analysis.normalising.judge import Judge
from drts_allennlp.analysis.normalising.phrases import Phrases, needs_its_clause
from drts_allennlp.english.framing import HARMLESS_ADVERBS
from drts_allennlp.english.hedges import HEDGES
from drts_allennlp.english.numbers import DAYS
from drts_allennlp.meaning import Constant
from drts_allennlp.meaning.dialects import FUTURE, NUMBER, TIME, concept_of, is_equation, role_of
from drts_allennlp.meaning.statuses import DENIED, FACT, REPORTED
from drts_allennlp.syntax.adverbials import WHEN, WHERE, WHY, adverbials
from drts_allennlp.syntax.amounts import Amounts
from drts_allennlp.text.spans import Extent
from drts_allennlp.text.values import Expression, Kind, expression_at

_EXTENT = attrgetter("extent")
_ADVERBIAL_ROLES = {WHEN: TIME, WHERE: "Location", WHY: ""}
_WITHIN_A_TIME = ("nmod", "obl", "appos", "nummod", "compound", "flat")


class _Filler(NamedTuple):
    """A role filler: its token span and, for a pronoun, the span of its first antecedent noun."""

    extent: Extent
    noun: Extent | None = None
    quantity: int | float | None = None
    is_clause: bool = False
    amount: Expression | None = None


class Events:
    """Builds the `Event` for each clause of a document.

    ``graph`` has the words of the DRS, ``phrases`` their text, ``entities`` their coreference, and
    ``amounts`` the numbers, dates and times of each sentence.
    """

    def __init__(
        self, graph: Graph, phrases: Phrases, entities: Entities, amounts: Sequence[Amounts]
    ) -> None:
        self._graph, self._phrases, self._entities = graph, phrases, entities
        self._trees, self._amounts = phrases.trees, amounts

    def fillers(self, clause: Clause) -> dict[str, list[_Filler]]:
        """Map each role of a clause to its fillers, and merge coreferent fillers in ``entities``.

        A date or a time that depends on the clause in the syntax, but fills no role, is added under
        the role ``Time``.
        """
        roles: dict[str, dict[Extent, _Filler]] = {}
        taken: dict[Extent, _Filler] = {}
        sentence, verb = clause.word.sentence, clause.word.token
        for edge in (edge for edge in clause.edges if self._is_participant(edge, clause)):
            filler = self._filler(edge, clause)
            contains_verb = filler.is_clause and filler.extent[1] <= verb < filler.extent[2]
            if not contains_verb and not (self._trees and filler.extent in taken):
                roles.setdefault(edge.role, {})[filler.extent] = taken[filler.extent] = filler
                if filler.noun or not self._trees:
                    self._entities.join(filter(None, (filler.extent, filler.noun)))
        for token in () if clause.head is None else self._times(sentence, clause.head):
            if not any(s == sentence and start <= token < end for s, start, end in taken):
                filler = self._with_value(_Filler((sentence, token, token + 1)))
                if filler.amount and filler.amount.is_moment:
                    roles.setdefault(TIME, {})[filler.extent] = taken[filler.extent] = filler
        return {
            role: [by_extent[span] for span in sorted(by_extent)]
            for role, by_extent in roles.items()
        }

    def event(self, clause: Clause, roles: dict[str, list[_Filler]], judge: Judge) -> Event:
        """Return the `Event` of a clause, given the ``roles`` that `fillers` returned for it.

        Call `fillers` for all clauses first, so that coreferent mentions get one entity number.
        """
        judgement = judge(clause)
        word, tense = clause.word, None if judgement.modality else clause.tense
        concept = concept_of(word.atom)
        if judgement.future or tense == FUTURE:
            tense = None if judgement.status in (FACT, DENIED) else FUTURE
        source = judgement.source if judgement.status == REPORTED else None
        words, characters = self._phrases.located(word.extent) if word.token >= 0 else (None, None)
        return Event(
            word.extent,
            concept.lemma,
            word.atom.relation if concept.sense else None,
            words,
            characters,
            judgement.status,
            judgement.mood,
            self._participant(clause, SUBJECT),
            self._participant(clause, OBJECT),
            judgement.negated,
            judgement.modality,
            judgement.conditional,
            source and self._entities.name(self._key(*source)),
            tense,
            tuple((role, self._phrase(fillers)) for role, fillers in roles.items()),
            judge.obligation(clause),
            tuple(self._values(roles)),
            *self._adverbials(clause, roles),
        )

    def _values(self, roles: dict[str, list[_Filler]]) -> Iterator[Expression]:
        """Yield the value expressions of the fillers. A timestamp gives both a date and a time."""
        for filler in (filler for fillers in roles.values() for filler in fillers):
            if amount := filler.amount:
                others = self._amounts[filler.extent[0]].expressions if amount.is_moment else ()
                yield amount
                yield from (o for o in others if o.start == amount.start and o != amount)

    def _adverbials(
        self, clause: Clause, roles: dict[str, list[_Filler]]
    ) -> Iterator[tuple[str, ...]]:
        """Yield a clause's adverbials of time, place and reason, as three tuples of phrases.

        Without syntax, the fillers of the time and location roles are used.
        """
        sentence, head = clause.word.sentence, clause.head
        spans = [] if head is None else list(adverbials(self._phrases.outlines[sentence], head))
        for kind, role in _ADVERBIAL_ROLES.items():
            extents = [(sentence, start, end) for label, start, end in spans if label == kind]
            extents += (filler.extent for filler in roles.get(role, ()) if head is None)
            yield tuple(map(self._phrases.plain, extents))

    def _is_participant(self, edge: Edge, clause: Clause) -> bool:
        """Whether a role's filler belongs in the event's row.

        An adverbial clause does not, since it has its own row. An adverb does only if it is an
        adverb of manner.
        """
        word, head = edge.word, clause.head
        if head is None or edge.function or word.sentence != clause.word.sentence:
            return True
        outline = self._phrases.outlines[word.sentence]
        tree, token = outline.tree, outline.tree.owners[word.token]
        if tree.tags[token] == "ADV":
            form = tree.words[token]
            return form.endswith("ly") and form not in HARMLESS_ADVERBS and form not in HEDGES
        if tree.is_clause(token) and token != head and token not in tree.arguments:
            is_numbered = any(arc[:2] == (head, token) for arc in tree.syntax.arguments)
            is_bare = not tree.dependents(token, "mark", "nsubj") and tree.dependents(head, "obj")
            is_complement = token in tree.dependents(head, "ccomp", "xcomp", "csubj")
            return (is_numbered or is_complement) and not (is_bare and tree.tags[token] == "VERB")
        return not tree.is_outer(token)

    def _filler(self, edge: Edge, clause: Clause) -> _Filler:
        word, graph = edge.word, self._graph
        if self._trees and (edge.proposition or word.sort in "EP"):
            tree = self._trees[word.sentence]
            if tree.is_clause(head := tree.owners[word.token]):
                return _Filler((word.sentence, *tree.clause(head)), is_clause=True)
        elif edge.proposition:
            later = {w for w in graph.words[word.sentence].values() if w.token > clause.word.token}
            embedded = [other for other in later if other.context.is_within(edge.proposition)]
            near = later.intersection(
                other for member in embedded for other in graph.neighbours(member)
            )
            return _Filler(_together([w.extent for w in (word, *embedded, *near)]), is_clause=True)
        noun = min(filter(self._is_noun, graph.mentions(word)), key=_EXTENT, default=None)
        is_anaphor = noun and (noun.sentence != word.sentence or graph.is_pronoun(word))
        first = self._extent(noun) if noun and is_anaphor else None
        return self._with_value(
            _Filler(self._extent(word), first, next(self._quantities(word), None))
        )

    def _is_noun(self, word: Word) -> bool:
        outlines = self._phrases.outlines
        is_head = word.token in outlines[word.sentence].nominals if outlines else word.token >= 0
        return is_head and not self._graph.is_pronoun(word)

    def _extent(self, word: Word) -> Extent:
        """Return the token span of a noun with its adjacent adjectives, numbers and nouns."""
        sentence, start, end = word.extent
        if self._graph.is_pronoun(word):
            return sentence, word.token, word.token + 1
        if self._trees:
            first, last = self._trees[sentence].core(word.token)
            return sentence, min(start, first) if first < end else first, max(end, last)

        def tokens(words: Iterable[Word]) -> set[int]:
            candidates = (w for w in words if w.sentence == sentence and w.sort in "XS")
            nouns = (w for w in candidates if not self._graph.is_pronoun(w))
            return {token for noun in nouns for atom in noun.atoms for token in atom.tokens}

        before, after = tokens(self._graph.neighbours(word)), tokens(self._graph.mentions(word))
        while start - 1 in before:
            start -= 1
        while end in after:
            end += 1
        return sentence, start, end

    def _quantities(self, word: Word) -> Iterator[int | float]:
        about = self._graph.about
        terms = {atom.arguments[0] for atom in word.atoms} | self._graph.bearers(word)
        for atom in (a for term in terms for a in about[term] if role_of(a) == NUMBER):
            last = atom.arguments[-1]
            stated = (a.arguments[-1] for a in about[last] if is_equation(a))
            for value in map(str, [last] if isinstance(last, Constant) else stated):
                with suppress(ValueError):
                    yield float(value) if "." in value else int(value)

    def _with_value(self, filler: _Filler) -> _Filler:
        """Attach to a filler the amount, date or time that it contains, and return the result.

        The filler's span is widened to the whole expression, such as "$5 million". A filler without
        such an expression is returned unchanged.
        """
        (sentence, start, end), (_, head) = filler.extent, self._phrases.head(filler.extent)
        amounts = self._amounts[sentence]
        amount = amounts.expressions and (amounts.of(head, start, end) or amounts.measuring(head))
        if not amount:
            return filler
        # The tree's number is only a piece of a range, a sum or an unread expression.
        is_plain = amount.kind in (Kind.NUMBER, Kind.YEAR) and not amount.bound
        extent = (sentence, min(start, amount.start), max(end, amount.end))
        return _Filler(extent, filler.noun, filler.quantity if is_plain else None, amount=amount)

    def _times(self, sentence: int, head: int) -> list[int]:
        """Return the tokens that may give a clause's time: its oblique dependents.

        The dependents of a date or a time are included: in "at 15:05 on June 8", the date may
        depend on the time.
        """
        tree, expressions = self._trees[sentence], self._amounts[sentence].expressions
        tokens = tree.dependents(head, "obl") if expressions else []
        for token in tokens:
            expression = expression_at(expressions, token)
            if tree.words[token] in DAYS or (expression and expression.is_moment):
                tokens += tree.dependents(token, *_WITHIN_A_TIME)
        return sorted(tokens)

    def _phrase(self, fillers: Sequence[_Filler]) -> Phrase:
        entities, phrases = self._entities, self._phrases
        extent = _together([filler.extent for filler in fillers])
        words, characters = phrases.located(extent)
        if len(fillers) > 1:
            members, key = (
                tuple(self._phrase([member]) for member in fillers),
                self._list_key(extent),
            )
            text = phrases.whole(*key) if self._trees and key.is_list else phrases.plain(extent)
            entity = entities.number(Key(key.place, is_list=True))
            return Phrase(extent, words, characters, text, entity, members=members)
        (_, noun, quantity, is_clause, amount), key = fillers[0], entities.key(extent)
        is_pronoun, refers_to = not is_clause and entities.is_pronoun(key), None
        if is_pronoun:
            nouns = map(entities.words, entities.antecedents(key))
            refers_to = phrases.plain(noun) if noun else " and ".join(nouns) or None
        text = phrases.whole(*key) if self._trees and not is_clause else phrases.plain(extent)
        described = text, entities.number(key), is_pronoun, refers_to, quantity, amount
        return Phrase(extent, words, characters, *described)

    def _list_key(self, extent: Extent) -> Key:
        if not self._trees:
            self._entities.join([extent])
        return self._entities.key(extent)

    def _participant(self, clause: Clause, function: str) -> Participant | None:
        entities, words = self._entities, sorted(clause.having(function), key=_EXTENT)
        if not words:
            return None
        if clause.head is None:
            fillers = (self._with_value(_Filler(self._extent(word))) for word in words)
            key = self._list_key(_together([filler.extent for filler in fillers]))
            return Participant(entities.name(key), entities.number(key))
        sentence, tree = words[0].sentence, self._trees[words[0].sentence]
        noun = self._phrases.outlines[sentence].phrase_head(words[0].token)
        key = self._key(sentence, noun, clause.head)
        # In the row of its own clause, "those who left" is only "those".
        is_in_relative = (
            sentence == clause.word.sentence and tree.noun_of_clause(clause.head) == noun
        )
        is_bare = is_in_relative and needs_its_clause(tree, noun) and not entities.is_pronoun(key)
        name = self._phrases.plain((sentence, noun, noun + 1)) if is_bare else entities.name(key)
        return Participant(name, entities.number(key))

    def _key(self, sentence: int, head: int, verb: int = -1) -> Key:
        """Return the `Key` of the noun at ``head``, or of the coordination that the noun begins.

        If the token ``verb`` lies between the conjuncts, the key is that of the noun alone.
        """
        members = self._trees[sentence].lists.get(head) if self._trees else None
        return Key((sentence, head), members is not None and not head < verb < members[-1])


def _together(extents: Sequence[Extent]) -> Extent:
    sentence, start, _ = min(extents)
    return sentence, start, max(end for other, _, end in extents if other == sentence)
