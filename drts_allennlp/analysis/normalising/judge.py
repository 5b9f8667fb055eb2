"""Judges factuality: whether a text presents each event as true, and according to whom."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property, partial

from drts_allennlp.analysis.drs import SUBJECT, Operator
from drts_allennlp.analysis.normalising.clauses import Clause
from drts_allennlp.analysis.normalising.contexts import Context
from drts_allennlp.analysis.normalising.phrases import Phrases
from drts_allennlp.analysis.normalising.quotations import Quotation, quotations
from drts_allennlp.analysis.warnings import ParseWarning
from drts_allennlp.corpora import Document
from drts_allennlp.corpora.treebank_clauses import ORDER, QUESTION
from drts_allennlp.english import framing, hedges, implications
from drts_allennlp.english.implications import IMPLICATIONS
from drts_allennlp.english.negation import negative_words
from drts_allennlp.meaning.dialects import FUTURE, concept_of
from drts_allennlp.meaning.statuses import FACT, NECESSARY, POSSIBLE
from drts_allennlp.syntax.clauses import frames
from drts_allennlp.syntax.clauses.duties import obligation
from drts_allennlp.syntax.clauses.embedding import Clauses
from drts_allennlp.syntax.clauses.judgement import Judgement, Place, Standing
from drts_allennlp.syntax.clauses.sources import is_saying, speaker
from drts_allennlp.syntax.dependencies import SUBJECTS

_CONTENT_ROLES = ("Theme", "Topic", "Stimulus", "Goal", "Result")
_BULLETS = "-–—•*·"


class Judge:
    """Judges the factuality of the ``clauses`` of each sentence, given the parse's ``warnings``.

    Attributes:
        doubted: The numbers of the sentences with a warning about a negation or a conditional.
    """

    def __init__(
        self,
        document: Document,
        phrases: Phrases,
        clauses: Sequence[Sequence[Clause]],
        warnings: Iterable[ParseWarning],
    ) -> None:
        self._document, self._phrases, self._trees = document, phrases, phrases.trees
        self._words = [[token.lower() for token in tokens] for tokens in document.sentences]
        self._clauses = clauses
        self.doubted = {warning.sentence for warning in warnings if warning.is_of_logic}
        self._by_syntax: dict[int, Clauses] = {}
        self._framed: dict[int, set[int]] = {}

    def __call__(self, clause: Clause) -> Judgement:
        """Return the factuality of a clause: its polarity, modality, mood and source."""
        if clause.head is not None:
            return self.at(clause.word.sentence, clause.head)
        return self._with_warnings(clause.word.sentence, self._without_syntax(clause, ()))

    def at(self, sentence: int, token: int) -> Judgement:
        """Return the judgement of the innermost clause that contains a token. Requires syntax."""
        if sentence not in self._by_syntax:
            events = {clause.head: clause for clause in self._clauses[sentence]}
            standing, framed = partial(self._standing, sentence, events), self.framed(sentence)
            tree = self._trees[sentence]
            self._by_syntax[sentence] = Clauses(tree, sentence, self._quoted, standing, framed)
        return self._with_warnings(sentence, self._by_syntax[sentence][token])

    def obligation(self, clause: Clause) -> str | None:
        """Return the kind of duty or permission that a clause states, as with "must" or "may".

        The result is ``None`` if the clause states neither, has no syntax, or is a fact.
        """
        sentence, head = clause.word.sentence, clause.head
        if head is None or self(clause).status == FACT:
            return None
        return obligation(self._trees[sentence], head, lambda n: self.at(sentence, n).negated)

    def framed(self, sentence: int) -> set[int]:
        """Return the tokens of a sentence that are not asserted because of the text around them.

        Examples are the words after a label such as "Rumour:", the sentences after "Suppose that
        ...", and a sentence that the next one retracts with "That report was false".
        """
        if sentence not in self._framed:
            words, later = self._words[sentence], self._words[sentence + 1 : sentence + 2]
            is_whole = sentence in self._introduced_as_doubtful or any(map(frames.withdraws, later))
            if self._trees and not is_whole:
                self._framed[sentence] = frames.framed_tokens(self._trees[sentence])
            else:
                is_whole = is_whole or not hedges.UNCLEAR_WITHOUT_SYNTAX.isdisjoint(words)
                self._framed[sentence] = set(range(len(words) * is_whole))
        return self._framed[sentence]

    def _with_warnings(self, sentence: int, judgement: Judgement) -> Judgement:
        return (
            judgement.doubted() if sentence in self.doubted and not judgement.source else judgement
        )

    def _standing(self, sentence: int, events: dict, head: int) -> Standing | None:
        """Return the negations, modals and conditionals that the DRS puts around a clause's event.

        Scopes that also enclose the governing clause are not counted. ``events`` maps head tokens
        to clauses, and the result is `None` if ``head`` is not among them.
        """
        if head not in events:
            return None
        tree, first = self._trees[sentence], head
        while tree.relations[first] in ("conj", "parataxis") and tree.heads[first] is not None:
            first = tree.heads[first]  # type: ignore[assignment]
        above = list(self._phrases.outlines[sentence].upwards(first))[1:]
        governor = next((events[token] for token in above if token in events), None)
        return _standing(events[head], governor.word.context.around() if governor else [])

    def _without_syntax(self, clause: Clause, below: Sequence[Clause]) -> Judgement:
        """Return the factuality of a clause from the DRS alone, without a dependency tree.

        It follows from the scopes around the event, and from what a governing verb such as "deny"
        implies. ``below`` has the embedded clauses already visited, which prevents a cycle.
        """
        sentence, word = clause.word.sentence, clause.word
        labels = {context.proposition for context in word.context.around()} - {None}
        governors = (
            other
            for other in self._clauses[sentence]
            if other is not clause and other not in below
            for edge in other.edges
            if edge.proposition in labels
            or (edge.word is word and edge.role in _CONTENT_ROLES and not clause.tense)
        )
        governor = next(governors, None)
        standing = _standing(clause, governor.word.context.around() if governor else [])
        judgement = Judgement().doubted() if standing.is_content else Judgement()
        if governor:
            kinds = [implications.THAT, implications.TO, implications.ING][not labels :]
            listed = (IMPLICATIONS.get((concept_of(governor.word.atom).lemma, k)) for k in kinds)
            default = implications.SAYS if labels else implications.LEAVES_OPEN
            sayer = next(((w.sentence, w.token) for w in governor.having(SUBJECT)), None)
            outer = self._without_syntax(governor, [*below, clause])
            judgement = outer.implying(next(filter(None, listed), default), sayer)
        judgement = judgement._replace(
            negated=judgement.negated != (standing.negations % 2 == 1),
            modality=judgement.modality or standing.modality,
            conditional=judgement.conditional or standing.conditional,
            future=judgement.future or standing.future,
        )
        return judgement if word.token < 0 else self._by_words(clause, judgement, bool(governor))

    def _by_words(self, clause: Clause, judgement: Judgement, is_governed: bool) -> Judgement:
        sentence, token = clause.word.sentence, clause.word.token
        words, clauses = self._words[sentence], self._clauses[sentence]
        scopes = {scope.operator for other in clauses for scope in other.word.context.around()}
        lacks_negation = negative_words(words) and Operator.NOT not in scopes
        if self.framed(sentence) or lacks_negation or self._quotation((sentence, token)):
            judgement = judgement.doubted()
        if not hedges.NEARLY.isdisjoint(words[max(0, token - 1) : token]):
            judgement = judgement._replace(negated=not judgement.negated)
        if "?" in words[token:]:
            return judgement.in_mood(QUESTION)
        is_first = set(words[:token]) <= {"please", "do", "not", "n't", "never"}
        is_bare = words[token] == concept_of(clause.word.atom).lemma and not is_governed
        return judgement.in_mood(ORDER) if is_first and is_bare else judgement

    @cached_property
    def _introduced_as_doubtful(self) -> set[int]:
        """The numbers of the sentences that an earlier sentence introduces as not factual.

        These are the sentences after one that begins with "Suppose" or "Imagine", and the items of
        a list after a lead-in such as "Possible risks:".
        """
        numbers, is_open, has_bullets = set(), False, False
        for number, words in enumerate(self._words):
            is_item = words[0][0] in _BULLETS or self._phrases.follows_a_bullet(number)
            if is_open and self._words[number - 1][-1] == ":":
                has_bullets = is_item
            elif is_open and not is_item:
                gap = self._phrases.gap_before(number)
                is_open = gap.count("\n") < 2 - has_bullets
            if is_open:
                numbers.add(number)
            if words[-1] == ":":
                is_open = is_open or not frames.is_harmless_label(words)
            elif not framing.SUPPOSING.isdisjoint(words[: 1 + (words[0] == "now")]):
                is_open, has_bullets = True, False
        return numbers

    def _quoted(self, sentence: int, head: int) -> Judgement:
        """Return the factuality that a main clause starts from, given any quotation marks.

        A quoted clause is attributed to its speaker, or is only possible if the speaker is unknown.
        Any other clause starts as a fact.
        """
        if not (quotation := self._quotation((sentence, head))):
            return Judgement()
        subjects = self._trees[sentence].dependents(head, *SUBJECTS)
        if any((sentence, subject) < quotation.start for subject in subjects):
            return Judgement()  # Only some of its words are quoted.
        source = self._speakers[quotation]
        return Judgement(source=source) if source else Judgement().doubted()

    def _quotation(self, place: Place) -> Quotation | None:
        number = bisect_right(self._quotations, place, key=lambda quotation: quotation.start)
        is_within = number and place < self._quotations[number - 1].end
        return self._quotations[number - 1] if is_within else None

    @cached_property
    def _quotations(self) -> list[Quotation]:
        return list(quotations(self._document, self._phrases.offsets))

    @cached_property
    def _speakers(self) -> dict[Quotation, Place | None]:
        """The speaker of each quotation.

        The speaker is sought in the quotation's first and last sentences, and then in the sentence
        before it. Failing that, an adjacent earlier quotation supplies the speaker.
        """
        speakers: dict[Quotation, Place | None] = {}
        last: Quotation | None = None
        for quotation in self._quotations:
            first, end = quotation.start[0], min(quotation.end[0], len(self._trees) - 1)
            ends_there = quotation.end[1] > 0
            near = [first, *[end] * ends_there, *[first - 1] * (first > 0)]
            goes_on = speakers[last] if last and last.end[0] >= first - 1 else None
            speakers[quotation] = next(filter(None, map(self._speaker, near)), goes_on)
            last = quotation
        return speakers

    def _speaker(self, sentence: int) -> Place | None:
        tree = self._trees[sentence]
        verbs = (n for n in tree.order if is_saying(tree, n) and not self._quotation((sentence, n)))
        heads = (speaker(tree, verb) for verb in verbs)
        return next(((sentence, head) for head in heads if head is not None), None)


def _standing(clause: Clause, shared: Sequence[Context]) -> Standing:
    around = clause.word.context.around()
    unshared, standing = (
        [c for c in around if c not in shared],
        Standing(future=clause.tense == FUTURE),
    )
    for context in reversed(unshared):
        match context.operator:
            case Operator.NOT:
                standing = standing._replace(negations=standing.negations + 1)
            case Operator.POSSIBLY:
                standing = standing._replace(modality=POSSIBLE)
            case Operator.NECESSARILY if context.is_marked:
                standing = standing._replace(future=True)
            case Operator.NECESSARILY:
                standing = standing._replace(modality=NECESSARY)
            case Operator.CONTENT:
                standing = standing._replace(negations=0, is_content=True)
            case Operator.IF:
                standing = standing._replace(negations=0, conditional=True)
            case _ if context.is_marked or context.operator is Operator.EITHER:
                is_denied = standing.negations % 2 == 1  # "Not A or B" denies each.
                standing = standing._replace(conditional=standing.conditional or not is_denied)
    enclosing = (c for c in around if c in shared and c.operator is not Operator.CONTENT)
    is_enclosed = any(c.operator is not Operator.THEN or c.is_marked for c in enclosing)
    return standing._replace(is_enclosed=is_enclosed)
