"""Finds the referent and the box that each syntactic dependent of a sentence attaches to."""

from collections.abc import Sequence

from drts_allennlp.analysis.drs import SUBJECT, Condition, Predicate
from drts_allennlp.analysis.normalising.clauses import Clause, Edge
from drts_allennlp.analysis.normalising.draft import Draft, Item
from drts_allennlp.analysis.normalising.graph import Word
from drts_allennlp.analysis.normalising.things import Things
from drts_allennlp.syntax import modifiers
from drts_allennlp.syntax.outline import Outline


class Anchors:
    """Maps the tokens of a sentence to DRS referents and boxes while its conditions are built.

    ``draft`` holds the boxes under construction, ``outline`` is the sentence's syntactic analysis,
    and ``clauses`` are its events and states.

    Attributes:
        things: The builder of the conditions of the sentence's noun phrases.
        clauses: The sentence's events and states, keyed by the head token of the clause.
        to_members: The conditions that relate a word to one conjunct of a coordination, each with
            the token of that word. `add_choices` uses them to build the disjunction for "or".
    """

    def __init__(self, draft: Draft, outline: Outline, clauses: Sequence[Clause]) -> None:
        self.draft, self.outline, self.tree = draft, outline, outline.tree
        self.lexicon, self.things = draft.lexicon, Things(draft, outline)
        self.clauses = {clause.head: clause for clause in clauses if clause.head is not None}
        self.to_members: list[tuple[Item, int]] = []
        self._states: dict[int, int] = {}
        self._subjects: dict[int, list[int]] = {}
        for head in self.clauses:
            draft.anchor(self.event_token(head), box := draft.box_of(self.event_token(head)))
            draft.anchor(head, draft.box_of(head) if head in self.lexicon.words else box)

    def event_token(self, head: int) -> int:
        """Return the token whose DRS concept is the event of the clause headed by ``head``.

        This is usually ``head``, but it is the copula "is" in "Tom is a doctor". If ``head`` is not
        the head of a clause, it is returned unchanged.
        """
        return self.clauses[head].word.token if head in self.clauses else head

    def is_known(self, token: int) -> bool:
        """Return whether a token is a word with atoms in the DRS, or the head of a clause."""
        return token in self.lexicon.words or token in self.clauses

    def is_verb(self, head: int) -> bool:
        """Return whether a clause is headed by a verb, and is not copular or "there is"."""
        is_tagged = self.tree.tags[head] in ("VERB", "AUX")
        return is_tagged and not modifiers.is_existential(self.tree, head)

    def is_thing(self, token: int) -> bool:
        """Return whether a token heads a noun phrase and has atoms in the DRS."""
        is_phrase = self.tree.tags[token] != "VERB" and self.tree.dependents(token, "det", "case")
        return token in self.lexicon.words and bool(is_phrase or token in self.outline.nominals)

    def referent(self, word: Word) -> int:
        """Return the referent of a role's filler, which may stand in another sentence."""
        is_here = word.sentence == self.lexicon.sentence
        return self.things.referent(word.token) if is_here else self.lexicon.graph.referent(word)

    def subjects(self, head: int) -> list[int]:
        """Return the referents of a clause's subject, or a new referent if it has no subject."""
        if head not in self._subjects:
            referents = list(map(self.referent, self.clauses[head].having(SUBJECT)))
            self._subjects[head] = referents or [self.lexicon.graph.new_referent()]
        return self._subjects[head]

    def hosts(self, head: int, dependent: int) -> list[int]:
        """Return the referents that the token ``dependent`` modifies, given its syntactic ``head``.

        These are the entity of a noun, the event of a verb, or the subjects of "there is". An
        adverbial of a copular clause, as in "was ill on Monday", modifies a state, whose referent
        and conditions are added to the sentence's boxes when first needed.
        """
        is_of_noun = self.is_thing(head) and not modifiers.is_adverbial(self.tree, dependent)
        if head not in self.clauses or is_of_noun or self.is_verb(head):
            return [self.things.referent(head)]
        if modifiers.is_existential(self.tree, head):
            return self.subjects(head)
        if head not in self._states:
            state = self._states[head] = self.lexicon.graph.new_referent()
            name = "state" if self.is_thing(head) else f"{self.lexicon.concept(head).lemma} state"
            roles = (Predicate(name, (state, subject)) for subject in self.subjects(head))
            self.draft.add(head, *roles, box=self.draft.box_of(self.event_token(head)))
        return [self._states[head]]

    def relate(self, head: int, dependent: int, *conditions: Condition) -> None:
        """Add conditions that relate a word to its dependent, in a box that can access both."""
        draft, tree = self.draft, self.tree
        host = self.event_token(head) if modifiers.is_adverbial(tree, dependent) else head
        box = draft.inner(host, dependent) or draft.box_of(host)
        is_member = tree.leaders[dependent] in tree.lists
        items = draft.add(dependent if is_member else head, *conditions, box=box)
        self.to_members += ((item, head) for item in items if is_member)

    def arguments(self, head: int) -> list[Edge]:
        """Return the subject and object roles of a clause, less those that a preposition marks.

        Event rows count "it" in "looked at it" as an object, but in logic the preposition names
        that role. The "by" phrase of a passive does count as a subject.
        """

        def is_bare(edge: Edge) -> bool:
            if edge.word.sentence != self.lexicon.sentence:
                return True
            token = edge.word.token
            is_dependent = self.tree.heads[self.outline.phrase_head(token)] == head
            marker = self.outline.preposition(token) if is_dependent else ""
            is_marked = marker and (marker, edge.function) != ("by", SUBJECT)
            return not (is_marked or modifiers.is_exception(self.tree, token))

        return [edge for edge in self.clauses[head].edges if edge.function and is_bare(edge)]
