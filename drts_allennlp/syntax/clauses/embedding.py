"""Judges the factuality of each clause of a sentence, from the main clause downwards."""

from collections.abc import Callable, Container
from functools import cached_property

from drts_allennlp.corpora.treebank_clauses import ORDER, QUESTION, STATEMENT
from drts_allennlp.english import hedges, verbs
from drts_allennlp.english.function_words import CONTRASTING
from drts_allennlp.english.negation import NEGATIVE_WORDS
from drts_allennlp.english.quotation_marks import CLOSING, DOUBLE
from drts_allennlp.meaning.statuses import DENIED, FACT, NECESSARY, POSSIBLE
from drts_allennlp.syntax import predicates
from drts_allennlp.syntax.adverbials import is_scheduled
from drts_allennlp.syntax.clauses import frames, sources, subordination
from drts_allennlp.syntax.clauses.judgement import (
    GUESSED,
    LIKELY,
    SETTLED,
    UNLIKELY,
    Judgement,
    Standing,
)
from drts_allennlp.syntax.conditions import conditions, is_supposed
from drts_allennlp.syntax.dependencies import SUBJECTS, Dependencies
from drts_allennlp.syntax.operators import NOT
from drts_allennlp.syntax.regions import Regions

# The minimum factuality rating, from -3 to 3, for a fact. The thresholds are tuned on EWT's dev
# set.
_LEAST_RATING = {SETTLED: -3.0, LIKELY: -0.5, GUESSED: 0.0, UNLIKELY: 1.0}
# The minimum rating at which a subordinate clause projects out of the scopes around it.
_PROJECTING = 1.0
_LOOSE = ("parataxis", "list", "discourse", "appos", "dep", "reparandum", "vocative", "conj")
_MAIN = ("root", "conj", "parataxis")
_NEGATIVES = NEGATIVE_WORDS | {"without", "nor"}


class Clauses:
    """Judges whether each clause of a sentence is a fact, denied, reported or open (undecided).

    ``clauses[token]`` gives the `Judgement`. The scopes of the DRS decide which clauses are
    negated. The syntax may weaken a fact, as "almost" and "in theory" do, and supplies the
    implication of a governing word: "failed to pay" denies "pay".

    Args:
        tree: The sentence's dependency tree.
        number: The index of the sentence in the document.
        quoted: Takes a sentence index and the head of a main clause, and returns the clause's
            initial judgement, which depends on the quotation that contains the clause.
        standing: Takes the head of a clause, and returns the DRS scopes around its event, or
            `None` if the DRS lacks that event.
        framed: The tokens that surrounding material, such as "Myth:" or "in theory", puts in doubt.
    """

    def __init__(
        self,
        tree: Dependencies,
        number: int,
        quoted: Callable[[int, int], Judgement],
        standing: Callable[[int], Standing | None],
        framed: Container[int],
    ) -> None:
        self._tree, self._number, self._quoted = tree, number, quoted
        self._standing, self._framed = standing, framed
        self._conditions = conditions(tree)
        self._judged: dict[int, Judgement] = {}
        self._contexts: dict[int, Judgement] = {}  # before a clause's own words are applied
        self._above: dict[int, Judgement] = {}  # the same, without source or outer subject
        for head in tree.order:
            if tree.is_clause(head) or tree.heads[head] is None:
                self._above[head] = self._context(head)
                equated = subordination.after_be(tree, number, head, self._above[head])
                self._contexts[head] = self._with_source(head, equated)
                judged = self._with_own_words(head, self._contexts[head])
                self._judged[head] = self._checked_by_rating(head, judged)

    def __getitem__(self, token: int) -> Judgement:
        """Return the judgement of the innermost clause that contains a token."""
        return self._judged[self._clause_of(token)]

    def _clause_of(self, token: int) -> int:
        while token not in self._judged:
            token = self._tree.heads[token]  # type: ignore[assignment]
        return token

    def _context(self, head: int) -> Judgement:
        """Return the factuality that a clause inherits from the way it is embedded.

        For example, a clause after "if" is conditional, and the complement of "fail" is denied. The
        clause's own negation and modals are not applied yet.
        """
        tree = self._tree
        above, relation = tree.heads[head], tree.relations[head]
        outer = self._quoted(self._number, head) if above is None else self._enclosing(head)
        if head in self._conditions:
            return outer.supposed()
        if above is None:
            return outer
        if sources.is_hearsay(tree, head):
            return outer.doubted()
        if relation == "conj" and above in self._judged:
            return self._of_conjunct(head, above)
        if relation in _LOOSE:
            clause = self._clause_of(above)
            if tree.heads[clause] is None:
                return self._quoted(self._number, head)
            return self._above[clause]._replace(mood=STATEMENT, negated=False, basis=LIKELY)
        if is_supposed(tree, head):
            return Judgement().doubted()
        if complement := subordination.of_complement(tree, self._number, head, outer):
            return complement
        judge = subordination.of_adverbial if relation == "advcl" else subordination.of_relative
        return judge(tree, head, outer)

    def _enclosing(self, head: int) -> Judgement:
        """Return the judgement of the clause that encloses the clause at ``head``.

        In "What she said is that he left", the tree attaches "said" under "left", although it is
        not part of "he left". So "said" gets only the judgement that "left" inherits from above.
        """
        tree, top = self._tree, head
        while (above := tree.heads[top]) not in self._judged:
            top = above  # type: ignore[assignment]
        return (self._above if tree.is_outer(top) else self._judged)[above]

    def _of_conjunct(self, head: int, first: int) -> Judgement:
        tree, context = self._tree, self._contexts[first]
        is_shared = not tree.dependents(head, *SUBJECTS)
        if tree.heads[first] is None and not is_shared and context == self._above[first]:
            context = context if first in self._conditions else self._quoted(self._number, head)
        if is_shared and self._judged[first].mood != STATEMENT:
            context = context.in_mood(self._judged[first].mood)
        if_clauses = [place for place, main in self._conditions.items() if main == first]
        follows_condition = (
            if_clauses and if_clauses[0] < first and CONTRASTING.isdisjoint(tree.marks(head, "cc"))
        )
        may_share_condition = (
            if_clauses and first < if_clauses[0] < head and "and" in tree.words[if_clauses[0] :]
        )
        if (
            follows_condition
            or (if_clauses and is_shared)
            or (may_share_condition and not predicates.is_past(tree, head))
        ):
            return context._replace(conditional=True)
        return context

    def _with_source(self, head: int, context: Judgement) -> Judgement:
        """Return ``context`` with its ``source`` set to the person who reports the clause, if any.

        The source is named by "according to her" or a parenthetical "she said". If the clause is
        reported but no speaker is named, the result is only ``possible``.
        """
        tree = self._tree
        is_reported, source = sources.own_source(tree, head)
        if source is None:
            return context.doubted() if is_reported else context
        is_main = tree.heads[head] is None and head not in self._conditions
        return (Judgement() if is_main else context)._replace(source=(self._number, source))

    def _with_own_words(self, head: int, judged: Judgement) -> Judgement:
        """Return the inherited judgement ``judged``, updated with the clause's own words.

        These are its negation, modals, hedging adverbs, conditions and mood: "may" makes the clause
        ``possible``, for example, and "will" makes it future.
        """
        tree = self._tree
        adverbs, standing = tree.marks(head, "advmod"), self._standing(head)
        context, has_negative_word = judged, self._is_denied(head)
        is_denied = standing.negations % 2 == 1 if standing else has_negative_word
        if is_denied:  # After "instead of", the context already has the DRS's negation.
            judged = judged._replace(negated=not (judged.negated and has_negative_word))
        elif frames.is_ruled_out(tree, head):
            judged = judged._replace(negated=not judged.negated, basis=SETTLED)
        for auxiliary in predicates.auxiliaries(tree, head):
            is_would = auxiliary in verbs.WOULD and (
                auxiliary == "would" or predicates.form(tree, head) != predicates.ED
            )
            if auxiliary in verbs.FUTURE or (is_would and judged.source):
                judged = judged._replace(future=True)
            elif is_would:
                judged = judged.doubted()
            elif auxiliary in verbs.NECESSITY - verbs.WOULD:
                judged = judged._replace(modality=NECESSARY)
            elif auxiliary in verbs.POSSIBILITY:  # "Could not" means that it was not so.
                is_ruled_out = is_denied and auxiliary[0] == "c" and not judged.is_open
                judged = judged._replace(modality=POSSIBLE, is_ruled_out=is_ruled_out)
        if is_scheduled(tree, head):
            judged = judged._replace(future=True)
        if is_denied and frames.has_an_exception(tree, head):
            judged = judged.doubted()
        if (first := predicates.leader(tree, head)) != head:
            adverbs |= tree.marks(first, "advmod")
        if not hedges.HEDGES.isdisjoint(adverbs) or head in self._framed:
            judged = judged.doubted()
        if standing:
            judged = self._within_scopes(head, judged, context, standing)
        if head in self._conditions.values() or (not is_denied and self._is_alternative(head)):
            judged = judged._replace(conditional=True)
        mood = self._mood(head)
        return judged if mood == STATEMENT else judged.in_mood(mood)

    def _within_scopes(
        self, head: int, judged: Judgement, context: Judgement, standing: Standing
    ) -> Judgement:
        """Return ``judged`` as undecided if the DRS has the clause's event inside a scope.

        ``standing`` lists the scopes, such as a modal or a condition, and ``context`` is the
        judgement that the clause inherited. A clause that is presupposed, or is implied by its
        governing word ("managed to leave"), keeps its status.
        """
        tree = self._tree
        is_subordinate = tree.relations[predicates.leader(tree, head)] not in _MAIN
        is_presupposed = is_subordinate and (tree.syntax.factuality[head] or 0) >= _PROJECTING
        if judged.status not in (FACT, DENIED) or judged.is_ruled_out or is_presupposed:
            return judged
        if standing.conditional or standing.future or standing.modality:
            scopes = standing.modality, standing.conditional, standing.future
            return Judgement(judged.negated, *scopes, judged.mood)
        is_embedded = standing.is_content or (standing.is_enclosed and not judged.negated)
        is_explained = context.basis == SETTLED or tree.outer_subjects(head)
        return judged.doubted() if is_embedded and not is_explained else judged

    def _is_denied(self, head: int) -> bool:
        """Whether a clause has an odd number of negations, including any shared by coordination."""
        tree = self._tree
        if not self._regions:
            return False
        heads = {head, tree.heads[head]} if tree.relations[head] == "conj" else {head}
        around = (r for r in self._regions.at[head].outwards() if r.kind == NOT and r.head in heads)
        return sum(tree.words[region.word] != "unless" for region in around) % 2 == 1

    @cached_property
    def _regions(self) -> Regions | None:
        return None if _NEGATIVES.isdisjoint(self._tree.words) else Regions(self._tree)

    def _is_alternative(self, head: int) -> bool:
        tree = self._tree
        if "or" not in tree.words:
            return False
        later = filter(tree.is_clause, tree.dependents(head, "conj"))
        return any(map(tree.is_disjunct, [*[head] * (tree.relations[head] == "conj"), *later]))

    def _mood(self, head: int) -> str:
        """Return the mood that the network predicted for a clause, with two corrections.

        "Please" turns a statement into an order. If the sentence has a question mark but no
        predicted question, its last main clause becomes a question.
        """
        tree = self._tree
        mood = tree.syntax.moods[head] or STATEMENT
        if mood == STATEMENT and "please" in tree.marks(head, "discourse", "advmod"):
            return ORDER
        return QUESTION if head == self._missed_question else mood

    @cached_property
    def _missed_question(self) -> int | None:
        """The head of the last main clause before a question mark, to be treated as a question.

        It is `None` if there is no question mark, or if the network has already predicted a
        question.
        """
        tree = self._tree
        question_marks = [token for token, word in enumerate(tree.words) if word[0] == "?"]
        if not question_marks or QUESTION in tree.syntax.moods:
            return None
        opening_quotes = [n for n in range(question_marks[-1]) if tree.words[n] in DOUBLE - CLOSING]
        is_quoted = opening_quotes and not DOUBLE.isdisjoint(tree.words[question_marks[-1] :])
        clauses = [
            n
            for n in range(opening_quotes[-1] if is_quoted else 0, question_marks[-1])
            if tree.is_clause(n)
        ]
        is_tag = len(clauses) > 1 and tree.tags[clauses[-1]] == "AUX"
        mains = [n for n in clauses[: -1 if is_tag else None] if tree.relations[n] in _MAIN]
        return mains[-1] if mains else max(clauses, key=tree.sizes.__getitem__, default=None)

    def _checked_by_rating(self, head: int, judged: Judgement) -> Judgement:
        """Downgrade a fact to ``possible`` if the syntax network rates its factuality too low.

        The less reliable the rule that made it a fact (``judged.basis``), the higher the rating
        must be. A reported clause with the basis `UNLIKELY` is always downgraded, and loses its
        source.
        """
        rating = self._tree.syntax.factuality[head]
        if judged.basis == UNLIKELY and judged.source:
            return judged._replace(source=None).doubted()
        if rating is None or judged.status != FACT:
            return judged
        return judged.doubted() if rating < _LEAST_RATING[judged.basis] else judged
