"""The logic of a sentence. Only what its judgement calls a fact is said outright."""

from collections.abc import Sequence

from drts_allennlp.analysis.judgement import DENIED, FACT
from drts_allennlp.corpora.treebank_clauses import ORDER, QUESTION, STATEMENT
from drts_allennlp.english import inference, verbs
from drts_allennlp.english.negation import negative_words
from drts_allennlp.english.pronouns import RELATIVES
from drts_allennlp.meaning.dialects import PAST, PRESENT
from drts_allennlp.reasoning.logic import quantifiers
from drts_allennlp.reasoning.logic.discourse import Context, Discourse
from drts_allennlp.reasoning.logic.formulas import (
    ACTUAL,
    Box,
    Term,
    atom,
    measure,
    number,
)
from drts_allennlp.reasoning.logic.operators import DOUBTED, Operators, in_world
from drts_allennlp.reasoning.logic.times import tense_of
from drts_allennlp.syntax import predicates
from drts_allennlp.syntax.clauses.judgement import UNLIKELY
from drts_allennlp.syntax.dependencies import SUBJECTS, Dependencies

_QUANTIFYING = inference.EVERY | inference.ANY


class Statement(Operators):
    """A sentence in logic.

    Attributes:
        box: What it says.
        wholes: For each of its numbers, that there are no more than that. Readers take it so.
        is_sure: Whether all of it has been understood, so that it may be assumed.
        is_claim: Whether it states something.
    """

    def __init__(self, discourse: Discourse, sentence: int, box: Box, is_premise: bool) -> None:
        super().__init__(discourse, sentence, box)
        self.wholes: list[tuple[str, Box]] = []
        self.is_sure = sentence not in self.reading.judge.doubted
        self._is_premise, self._asserted = is_premise, set[int]()
        self._outright: int | None = None
        roots = [root for root in self.tree.children[None] if self.conditions.get(root) is None]
        judged = {root: self.reading.judgement(sentence, root) for root in roots}
        self.is_claim = all(judgement.mood != QUESTION for judgement in judged.values())
        for root in roots:
            if self.tree.is_clause(root):
                self.clause(root, Context(box))
            elif judged[root].status == FACT and self.tree.tags[root] == "NOUN":
                self.phrase(root, Context(box))
        self._account_for_the_rest()
        for head in self.tree.order:
            if head not in self._asserted and self._is_implied(head):
                self._outright = head
                self.clause(head, Context(box if is_premise else box.granted()))

    def clause(self, head: int, at: Context) -> Term | None:
        """Add a clause, and return its event if that is accessible."""
        tree, start = self.tree, at.box
        self.covered.add(head)
        later = [(n, at) for n in tree.dependents(head, "parataxis") if tree.is_clause(n)]
        conjuncts = list(filter(tree.is_clause, tree.dependents(head, "conj")))
        apart = [n for n in conjuncts if tree.dependents(n, *SUBJECTS)]
        shared = [n for n in conjuncts if n not in apart and self.shares(head, n)]
        at = self.beside(apart, at, later)
        at = self.supposing(head, self.sourced(head, self._judged(head, at)))
        subject, denials = self._subject(head), self.denials(head)
        is_own = subject in tree.children[head]
        first = [word for word in denials if is_own and word < (subject or 0)]  # "not everyone"
        at = self.denying(first, at)
        if _is_existential(tree, head):
            at = self.in_its_time(at, tense_of(tree, head), bool(self.negations[head]))
        subjects, at = ([], at) if subject is None else self.phrase(subject, at)
        self._generic(head, subject, subjects, at)
        plain = self.beside([n for n in conjuncts if n not in (*apart, *shared)], at, later)
        at = self.modals(head, [word for word in denials if word not in first], plain)
        event, at = self._body(head, subjects, self.beside(shared, at, later))
        if event and at.is_asserted:
            self._and_no_others(head, subject, plain)
        for child, context in later:
            self.clause(child, context)
        return event if at.box is start else None

    def relative(self, head: int, noun: int, term: Term, at: Context) -> None:
        """Add what a noun's clause or participle says of its referent."""
        tree = self.tree
        self.terms[noun] = ([term], at)
        if tree.relations[head] != "acl":
            self.event(head, [term], at, None, (PRESENT, PAST))
        elif tree.syntax.relations[head] != "acl:relcl" and (name := self.preposition(head)):
            world = self.discourse.new(at.box)
            at.box.add(atom(name, at.world, term, world))
            self.clause(head, Context(at.box, world, None, at.is_negative))
        elif tree.is_clause(head):
            self._relative_clause(head, noun, term, at)
        else:
            self.predicate(head, [term], at)

    def _relative_clause(self, head: int, noun: int, term: Term, at: Context) -> None:
        tree = self.tree
        pronouns = [
            n
            for n in tree.subtree(head)
            if tree.words[n] in (*RELATIVES, "whose") and tree.tags[n] == "PRON"
        ]
        self.terms.update(dict.fromkeys(pronouns[:1], ([term], at)))
        self.covered.update(pronouns[:1])
        links = [n for n in tree.dependents(head, "advmod") if tree.words[n] in ("where", "when")]
        self.used.update(links)
        arguments = (
            predicates.surface_subject(tree, head),
            *predicates.subject_and_object(tree, head),
        )
        event = self.clause(head, at)
        if event and links:
            at.box.add(atom("in", at.world, event, term))
        elif not pronouns and noun not in arguments:
            self.keyed("of", tree.subtree(head), term, at)

    def _subject(self, head: int) -> int | None:
        """A clause's subject, unless that is a clause. "They all left" quantifies it."""
        tree, subject = self.tree, predicates.surface_subject(self.tree, head)
        if subject is None or subject in tree.dependents(head, "csubj"):
            return None
        for word in tree.children[head]:
            if tree.words[word] in ("all", "each", "both") and subject < word < head:
                self.used.add(word)
                self.universals.add(subject)
        return subject

    def _account_for_the_rest(self) -> None:
        """A word that no rule has read must be in a premise too. It may have narrowed a denial."""
        words = self.tree.words
        rest = (
            self.reading.content(self.sentence, range(len(words))).keys() - self.covered - self.used
        )
        for token in sorted(rest):
            self.opaque([token], ACTUAL, Context(self.box))
        negative = negative_words(words)
        is_general = negative or self.conditions or not _QUANTIFYING.isdisjoint(words)
        if (rest and is_general) or not self.used.issuperset(negative):
            self.is_sure = False

    def _is_implied(self, head: int) -> bool:
        """Whether a clause is a fact or is denied, though it stands within another."""
        tree = self.tree
        if not tree.is_clause(head) or tree.relations[head] in ("root", "acl", "conj"):
            return False
        subject, judged = self._subject(head), self.reading.judgement(self.sentence, head)
        if subject is not None and tree.heads[subject] != head:
            found = self.quantifier(subject)
            if found.is_negative or found.kind == quantifiers.ANY:
                return False
        return judged.status == FACT or (judged.status == DENIED and subject is not None)

    def _judged(self, head: int, at: Context) -> Context:
        """A clause that would be said outright goes into another world, unless it may be."""
        if not (at.is_asserted or head == self._outright):
            return at
        self._asserted.add(head)
        judged, above = (
            self.reading.judgement(self.sentence, head),
            self.reading.judge.above((self.sentence, head)),
        )
        if judged.mood == ORDER and above.status == FACT:
            return in_world(ORDER, at)
        has_operator = self.has_operator(head) and above.status == FACT and above.basis != UNLIKELY
        if judged.status in (FACT, DENIED) or (has_operator and judged.mood == STATEMENT):
            return at.negated() if above.negated else at
        is_main = self.tree.relations[head] in ("root", "conj", "parataxis")
        if is_main and not self._is_premise:
            self.is_sure = False
            return at
        world = self.discourse.new(at.box)
        if not is_main:
            at.box.add(atom(DOUBTED, at.world, world))
        return Context(at.box, world)

    def _generic(self, head: int, subject: int | None, terms: Sequence[Term], at: Context) -> None:
        """What "poodles bark" says of a kind does not hold of a wider one, or of a narrower."""
        tree = self.tree
        if (
            subject is None
            or tree.heads[subject] != head
            or tree.tags[subject] != "NOUN"
            or len(terms) > 1
        ):
            return
        is_habit = (
            tense_of(tree, head) == PRESENT
            and predicates.form(tree, head) != predicates.ING
            and "being" not in tree.marks(head, "aux")
        )
        if (
            is_habit
            and self.quantifier(subject).kind == quantifiers.BARE
            and not tree.dependents(head, "expl")
        ):
            self.keyed("kind", tree.subtree(subject), terms[0], at)

    def _body(
        self, head: int, subjects: Sequence[Term], at: Context
    ) -> tuple[Term | None, Context]:
        tree, tense = self.tree, tense_of(self.tree, head)
        if _is_existential(tree, head):
            self._existence(head, subjects, at)
            return None, at
        if tree.tags[head] == "VERB" and head not in tree.participants:
            return self._after_an_auxiliary(head, at), at
        is_finite = (
            predicates.is_finite(tree, head)
            or head == self._outright
            or (tree.relations[head] == "conj" and tree.heads[head] == self._outright)
        )
        granted = () if is_finite else (tense, *[PAST] * predicates.is_passive(tree, head))
        tenses = (tense if is_finite else None, granted)
        if (
            self._is_elliptic(head)
            and (last := self.discourse.last_verb)
            and last[0].sentence >= self.sentence - 1
        ):
            self.used.update(n for n in tree.dependents(head, "advmod") if tree.words[n] == "so")
            self.discourse.last_verb = None
            event, at = last[0].event(last[1], subjects, at, *tenses)
            self.circumstances(head, event, at)
            self.discourse.last_verb = last
            return event, at
        if tree.tags[head] in ("VERB", "AUX"):
            event, at = self.event(head, subjects, at, *tenses)
            if tree.relations[head] != "acl" and head != self._outright:
                self.discourse.last_verb = (self, head)
            return event, at
        self.predicate(
            head, subjects, self.in_its_time(at, tense, bool(self.negations[head])), tense
        )
        return None, at

    def _is_elliptic(self, head: int) -> bool:
        """As in "So did Bill", and "Bill has too"."""
        tree = self.tree
        is_do_or_have = tree.words[head] in verbs.AUXILIARIES - verbs.BE
        return is_do_or_have and not tree.dependents(head, "obj", "xcomp", "ccomp")

    def _existence(self, head: int, subjects: Sequence[Term], at: Context) -> None:
        """After "there is", what the sentence goes on to say is said of the noun."""
        tree = self.tree
        for child in tree.dependents(head, "obl", "advcl", "xcomp", "advmod"):
            if child in self.used:
                continue
            if tree.relations[child] == "obl":
                self.relation(child, subjects, at)
            elif tree.tags[child] == "VERB" and not tree.dependents(child, "mark", "nsubj"):
                self.clause(child, at)
            else:
                for subject in subjects:
                    self.circumstances(head, subject, at, [child])

    def _after_an_auxiliary(self, head: int, at: Context) -> Term | None:
        """After "have to", "be going to" and "used to"."""
        tree, word = self.tree, self.tree.words[head]
        if word in ("going", "gon"):
            at = in_world("will", at)
        elif word != "used":
            at = (
                self.possibly(f"'{word}", at)
                if self.negations[head] or word not in verbs.HAVE_TO
                else in_world("must", at)
            )
        else:
            at = in_world("used to", at)
        for child in tree.dependents(head, "xcomp", "ccomp"):
            self.clause(child, at)
        return None

    def _and_no_others(self, head: int, subject: int | None, at: Context) -> None:
        """Deny the clause of what "but not" names, and of more than one of its numbers."""
        tree = self.tree
        nouns = [*([] if subject is None else [subject]), *tree.dependents(head, "obj", "obl")]
        for noun in (noun for noun in nouns if len(self.known(noun, at)) == 1):
            for other in tree.dependents(noun, "conj"):
                denials = [n for n in tree.children[other] if tree.words[n] == "not"]
                if denials and not tree.is_clause(other):
                    self.used.update(denials)
                    self._instead(head, subject, noun, *self.phrase(other, at.negated()))
            found = self.quantifier(noun)
            is_whole = found.bound in ("=", "exactly") and (
                found.unit or found.bound == "exactly" or tense_of(tree, head) == PAST
            )
            if found.size is not None and is_whole and self._is_premise:
                whole = Box(self.box)
                inner = Context(whole).negated()._replace(home=None)
                term = self.discourse.new(inner.box)
                known = self.terms[noun], self.terms[found.noun]
                self.describe(found.noun, term, inner)
                self.terms[noun], self.terms[found.noun] = known
                inner.box.add(f"(> {measure('size', term)} {number(found.size)})")
                self._instead(head, subject, noun, [term], inner)
                words = self.reading.phrases.whole((self.sentence, noun))
                self.wholes.append((f'"{words}" is the whole amount', whole))

    def _instead(
        self, head: int, subject: int | None, noun: int, terms: list[Term], at: Context
    ) -> None:
        """Add a verb's event once more, with other referents in the place of one phrase."""
        known, referents = dict(self.terms), dict(self.discourse.referents)
        self.terms[noun] = (terms, at)
        self.event(
            head, [] if subject is None else self.known(subject, at), at, tense_of(self.tree, head)
        )
        self.terms, self.discourse.referents = known, referents


def _is_existential(tree: Dependencies, head: int) -> bool:
    return "there" in tree.marks(head, "expl") and tree.words[head] in (*verbs.BE, "'s")
