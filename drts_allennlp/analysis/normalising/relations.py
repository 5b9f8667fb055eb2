"""The conditions of events and states, and the relations between the words of a sentence."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from drts_allennlp.analysis.drs import (
    EXISTS,
    OBJECT,
    OF_PHRASE,
    POSSESSOR,
    SOLE,
    SUBJECT,
    TOOK_PLACE,
    Comparison,
    Concept,
    Condition,
    Date,
    Equation,
    Operator,
    Predicate,
    Scope,
)
from drts_allennlp.analysis.normalising.clauses import Clause, Edge
from drts_allennlp.analysis.normalising.draft import Draft, DraftBox, Item, implied
from drts_allennlp.analysis.normalising.graph import Word
from drts_allennlp.analysis.normalising.things import Things, predicate
from drts_allennlp.english import inference
from drts_allennlp.english.negation import NEGATIVE_WORDS
from drts_allennlp.meaning.dialects import AGENT, PAST, PRESENT
from drts_allennlp.syntax import modifiers, predicates, quantifiers
from drts_allennlp.syntax.clauses import sources
from drts_allennlp.syntax.links import Link, LinkKind
from drts_allennlp.syntax.outline import Outline
from drts_allennlp.text import wordnet

_MODIFYING = (LinkKind.ADJECTIVE, LinkKind.ADVERB, LinkKind.NUMBER, LinkKind.COMPOUND)
_OF_PLACE = frozenset("in on at with for near into from".split())
_HAVE = Concept("have", "v")


def sole_role(verb: Concept, role: str, referents: tuple[int, int]) -> Iterator[Condition]:
    """Yield the role of a verb's only argument.

    The subject of "ate an apple" also gives "ate". That of "sank a boat" does not give "sank",
    which the DRS shows by another role than ``Agent``, and WordNet by one sense causing another.
    """
    is_agent = role == AGENT and not wordnet.alternates(verb.lemma)
    needed, other = (SUBJECT, SOLE) if is_agent else (SOLE, SUBJECT)
    yield Predicate(verb.role(needed), referents)
    yield implied(Predicate(verb.role(other), referents))


class Relations:
    """Adds the conditions of a sentence that has an ``outline`` and these ``clauses``.

    A dependency of the outline that the tree lacks becomes an opaque condition on its head.
    ``earlier`` gives the `verb_phrase` of the sentence before.

    Attributes:
        things: Its noun phrases.
        clauses: Its events and states, by their heads.
        to_members: The relations that lead to a member of a list, each with its head.
    """

    def __init__(
        self,
        draft: Draft,
        outline: Outline,
        clauses: Sequence[Clause],
        earlier: Callable[[], Sequence[Condition]],
    ) -> None:
        self._draft, self._outline, self._tree = draft, outline, outline.tree
        self._lexicon, self.things = draft.lexicon, Things(draft, outline)
        self.clauses = {clause.head: clause for clause in clauses if clause.head is not None}
        self.to_members: list[tuple[Item, int]] = []
        self._earlier = earlier
        self._states: dict[int, int] = {}
        self._bearers: dict[int, list[int]] = {}  # the referents that a predicate is said of

    def add_all(self) -> None:
        """Add a condition for every word and every dependency."""
        draft, tree, words = self._draft, self._tree, self._lexicon.words
        links = self._outline.links
        modifying = {link.dependent: link for link in links if link.kind in _MODIFYING}
        for head, clause in self.clauses.items():
            draft.anchor(clause.word.token, draft.box_of(clause.word.token))
            draft.anchor(head, draft.box_of(head if head in words else clause.word.token))
        for token in tree.order:
            link = modifying.get(token)
            if token in draft.covered or (link and self._is_known(link.head)):
                if link and token not in draft.covered and not self._is_degree(link):
                    self._modifier(link)
                continue
            if token in words and self._is_thing(token):
                self.things.add(token)
            if token in self.clauses:
                self._clause(self.clauses[token])
            elif (
                token in words
                and token in self._outline.words
                and token not in draft.covered
                and not self._is_conjoined(token)
            ):
                draft.add(token, self._lexicon.predicate(token, self._lexicon.referent(token)))
                draft.covered.add(token)
        for clause in self.clauses.values():
            self._roles(clause)
        for link in links:
            if link.kind not in _MODIFYING and self._is_known(link.head):
                self._link(link)
        for head in self.clauses:
            if modifiers.is_elliptic(tree, head) and head in words:
                self._restore_verb(head)
        self._leftovers()

    def verb_phrase(self, verb: int) -> list[Condition]:
        """Return the conditions on a verb's event so far."""
        if verb not in self._lexicon.words or self._tree.tags[verb] != "VERB":
            return []
        items, event = self._draft.box_of(verb).items, self._lexicon.referent(verb)
        return [item.condition for item in items if item.condition.referents[:1] == (event,)]

    def _restore_verb(self, head: int) -> None:
        """ "So did Bill" says of Bill what the verb before it says of its own subject."""
        tree, event = self._tree, self._lexicon.referent(head)
        verbs = (n for n in self.clauses if n < head and not modifiers.is_elliptic(tree, n))
        model = self.verb_phrase(verb) if (verb := max(verbs, default=-1)) >= 0 else self._earlier()
        if not model or tree.relations[head] == "acl" or "than" in tree.marks(head, "mark"):
            return
        self._draft.remove(head)
        self._draft.covered.update(n for n in tree.children[head] if tree.words[n] == "so")
        for condition in model:
            is_subject = isinstance(condition, Predicate) and condition.name.endswith(
                (SUBJECT, SOLE)
            )
            for rest in (
                [(s,) for s in self._subjects(head)] if is_subject else [condition.referents[1:]]
            ):
                self._draft.add(head, condition._replace(referents=(event, *rest)))  # type: ignore[arg-type]

    def host(self, head: int, dependent: int) -> list[int]:
        """Return the referents that a dependent says something of: a thing, an event or a state."""
        tree = self._tree
        if head not in self.clauses or (
            self._is_thing(head) and not modifiers.is_adverbial(tree, dependent)
        ):
            return [self.things.referent(head)]
        if modifiers.is_existential(tree, head):
            return self._subjects(head)
        if tree.tags[head] in ("VERB", "AUX"):
            return [self._lexicon.referent(head)]
        if head not in self._states:
            state = self._states[head] = self._lexicon.graph.new_referent()
            name = "state" if self._is_thing(head) else f"{self._lexicon.concept(head).lemma} state"
            roles = (Predicate(name, (state, subject)) for subject in self._subjects(head))
            self._draft.add(head, *roles, box=self._clause_box(head))
        return [self._states[head]]

    def _is_known(self, token: int) -> bool:
        return token in self._lexicon.words or token in self.clauses

    def _is_thing(self, token: int) -> bool:
        tree = self._tree
        is_phrase = tree.tags[token] != "VERB" and tree.dependents(token, "det", "case")
        return token in self._lexicon.words and bool(token in self._outline.nominals or is_phrase)

    def _is_conjoined(self, token: int) -> bool:
        """Whether an adjective is a further predicate of a clause, as in "is tall and rich"."""
        head = self._tree.heads[token]
        is_conjunct = self._tree.relations[token] == "conj" and head in self.clauses
        return is_conjunct and self._tree.tags[head or 0] not in ("VERB", "AUX")

    def _is_degree(self, link: Link) -> bool:
        return link.head in self.clauses and link.dependent in modifiers.degree_words(
            self._tree, link.head
        )

    def _clause_box(self, head: int) -> DraftBox:
        return self._draft.box_of(self.clauses[head].word.token)

    def _subjects(self, head: int) -> list[int]:
        """The referents of a clause's subject. If the tree gives it none, that is an unknown one."""
        if head not in self._bearers:
            words = self.clauses[head].having(SUBJECT)
            self._bearers[head] = [self._referent(word) for word in words]
            self._bearers[head] = self._bearers[head] or [self._lexicon.graph.new_referent()]
        return self._bearers[head]

    def _referent(self, word: Word) -> int:
        is_here = word.sentence == self._lexicon.sentence
        return self.things.referent(word.token) if is_here else self._lexicon.graph.referent(word)

    def _modifier(self, link: Link) -> None:
        for host in self.host(link.head, link.dependent):
            self.things.add_modifier(link, host)

    def _clause(self, clause: Clause) -> None:
        draft, tree, head = self._draft, self._tree, clause.head
        assert head is not None
        draft.covered.update(range(*clause.word.extent[1:]), [head])
        if tree.tags[head] not in ("VERB", "AUX") or modifiers.is_existential(tree, head):
            return
        event, tense = self._lexicon.referent(head), predicates.tense_and_aspect(tree, head)
        if tense == PRESENT and clause.tense == PAST and predicates.is_finite(tree, head):
            tense = PAST if not predicates.auxiliaries(tree, head) else tense
        governor = tree.heads[head]
        is_begun = (
            governor in self._lexicon.words
            and tree.relations[head] != "conj"
            and not predicates.is_finite(tree, head)
        )
        if (
            is_begun
            and self._lexicon.concept(governor).lemma in inference.ASPECTUAL
            and tense == PAST
            and tree.dependents(head, "obj")
        ):
            tense = predicates.ONGOING
        tenses = [Predicate(tense, (event,))]
        if tree.relations[head] == "acl" and not predicates.is_finite(tree, head):
            tenses = [implied(*(Predicate(name, (event,)) for name in (PRESENT, PAST, tense)))]  # type: ignore[list-item]
        draft.add(head, self._lexicon.predicate(head, event), *tenses)

    def _roles(self, clause: Clause) -> None:
        tree, head, lexicon = self._tree, clause.head, self._lexicon
        assert head is not None
        if modifiers.is_existential(tree, head):
            subjects = self._subjects(head)
            self._draft.add(head, *(Predicate(EXISTS, (subject,)) for subject in subjects))
            return
        if tree.tags[head] not in ("VERB", "AUX"):
            others = [n for n in tree.dependents(head, "conj") if n not in self.clauses]
            for word in filter(lexicon.words.__contains__, [head, *others]):
                self._predicate(word, head)
            return
        verb, event = lexicon.concept(head), lexicon.referent(head)
        edges = [
            edge for edge in clause.edges if edge.function and self._is_argument(head, edge.word)
        ]
        is_alone = {edge.function for edge in edges} == {SUBJECT} and not predicates.is_passive(
            tree, head
        )
        is_alone = is_alone and not tree.dependents(head, "obj", "ccomp", "xcomp")
        for edge in edges:
            is_here = edge.word.sentence == lexicon.sentence
            token, pair = edge.word.token if is_here else head, (event, self._referent(edge.word))
            self._relate(head, token, *self._role(head, token, edge, pair, is_alone))
            if is_here:
                self._either_attachment(head, token, edge.function)

    def _role(
        self, head: int, noun: int, edge: Edge, pair: tuple[int, int], is_alone: bool
    ) -> Iterator[Condition]:
        tree, verb = self._tree, self._lexicon.concept(head)
        role = Predicate(verb.role(edge.function), pair)
        is_outside = noun not in tree.subtree(head)
        if modifiers.is_joint(self._outline, head, noun):
            yield role._replace(name=f"{role.name} jointly")
        elif edge.function == OBJECT and any(
            tree.tags[n] != "VERB" for n in tree.dependents(head, "xcomp") if n != noun
        ):
            yield role._replace(name=f"{role.name} of a predicate")  # "found him guilty"
        elif (
            tree.relations[head] in ("acl", "advcl")
            and tree.dependents(head, "mark")
            and is_outside
        ):
            return  # Who is to do it is only a guess.
        elif is_alone:
            yield from sole_role(verb, edge.role, pair)
        elif tree.syntax.relations[noun] == "nsubj:pass" and not tree.dependents(
            head, "aux", "obl"
        ):
            sole = Predicate(verb.role(SOLE), pair)  # "Guests left" may be a headline's passive.
            yield Scope(Operator.OR, tuple(Scope(Operator.EITHER, (c,)) for c in (role, sole)))
            yield implied(role, sole)
        else:
            yield role

    def _is_argument(self, head: int, word: Word) -> bool:
        """Whether a role is a subject or an object, and not a preposition's that rows count as one."""
        if word.sentence != self._lexicon.sentence:
            return True
        marker = self._outline.preposition(word.token)
        is_own = self._tree.heads[self._outline.phrase_head(word.token)] == head
        is_agent = marker == "by" and predicates.is_passive(self._tree, head)
        return (not (marker and is_own) or is_agent) and not modifiers.is_exception(
            self._tree, word.token
        )

    def _relate(self, head: int, dependent: int, *conditions: Condition) -> None:
        """Add a relation to the box from which both of its words are accessible."""
        draft, tree = self._draft, self._tree
        own = (
            self.clauses[head].word.token
            if head in self.clauses and modifiers.is_adverbial(tree, dependent)
            else head
        )
        box = draft.inner(own, dependent) or draft.box_of(own)
        is_member = len(tree.members(tree.leaders[dependent])) > 1
        items = draft.add(dependent if is_member else head, *conditions, box=box)
        self.to_members += ((item, head) for item in items if is_member)

    def _predicate(self, word: int, head: int) -> None:
        """Add what an adjective, a noun or a place after "be" says of the subject."""
        draft, tree, lexicon = self._draft, self._tree, self._lexicon
        subjects, own = self._subjects(head), self.clauses[head].word.token
        box = draft.inner(own, word) or draft.box_of(own)
        conditions: list[Condition] = []
        if self._is_thing(word):
            thing, name = self.things.referent(word), self._outline.preposition(word)
            name = (
                inference.SAME_PREPOSITIONS.get(name, name)
                if tree.dependents(word, "case") or tree.dependents(head, "case")
                else ""
            )
            conditions += (
                Predicate(name, (s, thing)) if name else Equation((s, thing)) for s in subjects
            )
        elif (
            compared := modifiers.comparison(self._outline, word)
        ) and compared.standard in lexicon.words:
            adjective, sign, standard, tokens = compared
            draft.covered.update(tokens)
            box = draft.inner(word, standard) or box
            pairs = product(
                subjects,
                map(
                    self.things.referent, filter(lexicon.words.__contains__, tree.members(standard))
                ),
            )
            conditions += (Comparison(sign, pair, Concept(adjective, "a")) for pair in pairs)
        else:
            conditions += (c for subject in subjects for c in self._quality(word, head, subject))
        draft.covered.add(word)
        is_listed = word != head or any(
            n not in self.clauses for n in tree.dependents(head, "conj")
        )
        items = draft.add(word if is_listed else own, *conditions, box=box)
        self.to_members += ((item, own) for item in items if is_listed)

    def _quality(self, word: int, head: int, subject: int) -> Iterator[Condition]:
        """What is "free of charge" or "2 cm long" is not thereby free or long."""
        tree, lexicon = self._tree, self._lexicon
        degree = [n for child in modifiers.degree_words(tree, word) for n in tree.subtree(child)]
        self._draft.covered.update(degree)
        if degree:
            yield Predicate(lexicon.text([word, *degree]), (subject,))
        if modifiers.has_complement(tree, word):
            yield Predicate(f"{lexicon.concept(word).lemma} in some respect", (subject,))
        elif inference.INTENSIFIERS.issuperset(tree.words[n] for n in degree):
            yield (said := lexicon.predicate(word, subject, is_property=True))
            is_now = predicates.tense_and_aspect(tree, head) == PRESENT
            if is_now and tree.marks(head, "obl", "advcl", "advmod") <= NEGATIVE_WORDS:
                yield implied(Predicate(f"{said.name} now", (subject,)))

    def _link(self, link: Link) -> None:
        draft, tree, lexicon = self._draft, self._tree, self._lexicon
        kind, head, dependent, marker = link
        unit = self._outline.units[dependent]
        is_source = dependent == sources.named_source(tree, head)
        if kind in (LinkKind.COMPLEMENT, LinkKind.CLAUSE) or is_source or self._is_realised(link):
            return
        if (
            unit != dependent
            or unit not in lexicon.words
            or self.things.partitives.get(unit) == head
        ):
            return
        if not draft.has(unit):  # It is part of a modifier or of a quantifier.
            return
        name = (
            "of" if kind is LinkKind.POSSESSOR else inference.SAME_PREPOSITIONS.get(marker, marker)
        )
        name = " ".join(w for w in name.split("_") if w not in self._bound_words(unit)) or "on"
        if name == "without" and draft.box_of(unit) is not draft.box_of(head):
            name = "with"  # The tree has the negation.
        for host in self.host(head, dependent):
            opaque = Predicate(f"'{name} {lexicon.concept(unit).lemma}", (host,))
            if self._are_tied(head, unit):
                self._relate(head, unit, *self._relation(link, name, host), implied(opaque))
            else:
                self._relate(head, unit, opaque)

    def _bound_words(self, noun: int) -> list[str]:
        return [self._tree.words[token] for token in self.things.quantifier(noun).used]

    def _is_realised(self, link: Link) -> bool:
        """Whether a role of the clause, or a comparison, has taken a dependency."""
        tree, clause = self._tree, self.clauses.get(link.head)
        if not clause or tree.relations[tree.leaders[link.dependent]] == "appos":
            return False
        compared = modifiers.comparison(self._outline, link.head)
        if compared and tree.leaders[link.dependent] == compared.standard:
            return True
        own = (edge.word for edge in clause.edges if edge.function)
        is_verb = tree.tags[link.head] in ("VERB", "AUX") or link.kind is LinkKind.SUBJECT
        roles = {word.token for word in own if self._is_argument(link.head, word)}
        return (
            is_verb
            and not roles.isdisjoint(
                map(self._outline.units.__getitem__, self._outline.same_thing(link.dependent))
            )
        ) or modifiers.is_exception(tree, link.dependent)

    def _are_tied(self, head: int, dependent: int) -> bool:
        """Whether the tree relates two words, or others that are of the same things."""
        words, outline = self._lexicon.words, self._outline
        heads = [*outline.same_thing(head), self.things.partitives.get(head, head)]
        if clause := self.clauses.get(head):
            is_verb = self._tree.tags[head] == "VERB"
            heads += [clause.word.token, *(w.token for w in clause.having(SUBJECT) if not is_verb)]
        ones, others = (
            {
                words[unit]
                for token in tokens
                if (unit := outline.units[token] if token not in words else token) in words
            }
            for tokens in (heads, outline.same_thing(dependent))
        )
        graph = self._lexicon.graph
        return any(graph.neighbours(a) & b for a, b in ((w, others - {w}) for w in ones)) or any(
            graph.neighbours(w) & ones - {w} for w in others
        )

    def _relation(self, link: Link, name: str, host: int) -> Iterator[Condition]:
        tree, lexicon, (kind, head, word, _) = self._tree, self._lexicon, link
        thing = self.things.referent(word)
        if kind is LinkKind.APPOSITION:
            is_same = modifiers.is_restatement(
                self._outline, head, word
            ) and self.things.quantifier(word).kind in (
                quantifiers.THE,
                quantifiers.BARE,
                quantifiers.SOME,
            )
            yield Equation((host, thing)) if is_same else Predicate("'beside", (host, thing))
        elif name in inference.EXCEPTING:
            yield Scope(Operator.NOT, (Equation((host, thing)),))
        elif (date := modifiers.date(tree, lexicon.amounts, word)) and name in inference.DATING:
            self._draft.remove(word)
            yield Date(name, (host,), date)
        else:
            yield Predicate(name, (host, thing))
        if name == "without" or kind is LinkKind.SUBJECT:
            yield Predicate(lexicon.key(name, tree.subtree(word)), (host,))
        if name == "of" and kind is LinkKind.PHRASE:  # "A bottle of beer" is a beer bottle.
            compound = [lexicon.predicate(word, host, is_property=True)] * (
                tree.tags[word] == "NOUN"
            )
            yield implied(Predicate(OF_PHRASE, (host, thing)), *compound)
        if kind is LinkKind.POSSESSOR:
            event = lexicon.graph.new_referent()
            roles = (
                Predicate(_HAVE.role(f), (event, r)) for f, r in ((SUBJECT, thing), (OBJECT, host))
            )
            has = predicate(_HAVE, event), Predicate(PRESENT, (event,)), *roles
            yield implied(Predicate(POSSESSOR, (host, thing)), *has)
        if (
            modifiers.took_place(tree, head)
            and self.things.quantifier(head).kind == quantifiers.THE
        ):
            yield implied(Predicate(TOOK_PLACE, (host,)))

    def _either_attachment(self, verb: int, thing: int, function: str) -> None:
        """A place right after an object may be said of that or of the event: both are implied."""
        tree, draft = self._tree, self._draft
        after = [n for n in tree.dependents(verb, "obl") if n > thing][:1]
        after += (n for n in tree.dependents(thing, "nmod") if n > thing)
        for place in filter(self._lexicon.words.__contains__, after) if function == OBJECT else ():
            name = self._outline.preposition(place)
            if name in _OF_PLACE and len({draft.box_of(n) for n in (verb, thing, place)}) == 1:
                hosts, there = (
                    (self._lexicon.referent(verb), self.things.referent(thing)),
                    self.things.referent(place),
                )
                draft.add(verb, implied(*(Predicate(name, (host, there)) for host in hosts)))

    def _leftovers(self) -> None:
        """A word that nothing accounts for becomes an opaque condition on the word above it."""
        draft, tree = self._draft, self._tree
        for token in modifiers.meaningful_tokens(tree) - draft.covered:
            path = list(self._outline.upwards(token))
            above = next((n for n in range(1, len(path)) if self._is_known(path[n])), None)
            if above is None:
                draft.add(token, Predicate(self._lexicon.text([token]), ()), box=draft.top)
                continue
            head, name = path[above], self._lexicon.text([token])
            if tree.words[token] in inference.FOCUSING:
                name = self._lexicon.text(tree.subtree(modifiers.clause_of(tree, head)))
            own = self.clauses[head].word.token if head in self.clauses else head
            conditions = (Predicate(name, (host,)) for host in self.host(head, path[above - 1]))
            draft.add(token, *conditions, box=draft.box_of(own))
