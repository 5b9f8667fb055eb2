"""Joins what the scopes of a parse, its syntax and its governing words say of an event."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property

from drts_allennlp.analysis.judgement.quotations import Offsets, Quotation, quotations
from drts_allennlp.analysis.standing import Standing
from drts_allennlp.analysis.warnings import ParseWarning
from drts_allennlp.corpora import Document
from drts_allennlp.corpora.treebank_clauses import ORDER, QUESTION
from drts_allennlp.english import hedges, implications
from drts_allennlp.english.implications import IMPLICATIONS
from drts_allennlp.syntax.clauses.embedding import Clauses
from drts_allennlp.syntax.clauses.judgement import DENIED, FACT, SETTLED, Judgement, Place
from drts_allennlp.syntax.clauses.sources import is_saying, speaker
from drts_allennlp.syntax.dependencies import SUBJECTS
from drts_allennlp.syntax.outline import Outline

_SURE = 1.5  # the rating from which the network and the syntax together outweigh a modal scope


class Judge:
    """Judges the events of a document.

    Args:
        document: Its text.
        outlines: That of each sentence. Without them, the scopes and the table decide.
        offsets: Its `token_offsets`.
        warnings: Those of its parse.

    Attributes:
        doubted: The sentences that have a warning about their logic.
    """

    def __init__(
        self,
        document: Document,
        outlines: Sequence[Outline],
        offsets: Offsets | None,
        warnings: Iterable[ParseWarning] = (),
    ) -> None:
        self._document, self._outlines, self._offsets = document, outlines, offsets
        self._trees = [outline.tree for outline in outlines]
        self.doubted = {warning.sentence for warning in warnings if warning.is_of_logic}
        self._clauses: dict[int, Clauses] = {}

    def __call__(self, place: Place, standing: Standing | None) -> Judgement:
        """Return the judgement of the clause at a token, whose event has this standing, if any."""
        sentence, token = place
        if not self._trees:
            return self._checked(sentence, self._by_scopes(place, standing or Standing()))
        judged = self._of_sentence(sentence)[token]
        if standing and judged.status in (FACT, DENIED) and judged.basis != SETTLED:
            is_modal = standing.modality and not judged.is_ruled_out
            is_scoped = is_modal or standing.conditional or standing.future
            is_outvoted = (self._trees[sentence].syntax.factuality[token] or 0) >= _SURE
            if standing.negated != judged.negated or (is_scoped and not is_outvoted):
                judged = judged._replace(conditional=standing.conditional, future=standing.future)
                judged = judged.doubted()
        return self._checked(sentence, judged)

    def above(self, place: Place) -> Judgement:
        """Return what a clause's place says of it, before its own words do. It needs syntax."""
        return self._of_sentence(place[0]).above(place[1])

    def governed(
        self, own: Judgement, governor: Judgement, lemma: str, is_finite: bool, sayer: Place | None
    ) -> Judgement:
        """Return the judgement of an event that another takes, where only the tree tells that.

        Args:
            own: Its judgement by its scopes.
            governor: That of the other.
            lemma: The other's verb.
            is_finite: Whether it is in a proposition, and is no mere role of the other.
            sayer: The other's subject.
        """
        kinds = [implications.THAT, implications.TO, implications.ING][not is_finite :]
        unknown = implications.SAYS if is_finite else implications.LEAVES_OPEN
        found = (IMPLICATIONS.get((lemma, kind)) for kind in kinds)
        held = governor.implying(next(filter(None, found), unknown), sayer)
        return held._replace(
            negated=held.negated != (own.negated and is_finite),
            modality=held.modality or own.modality,
            conditional=held.conditional or own.conditional,
            future=held.future or own.future,
        )

    def _of_sentence(self, sentence: int) -> Clauses:
        if sentence not in self._clauses:
            self._clauses[sentence] = self._outlines[sentence].clauses(sentence, self._quoted)
        return self._clauses[sentence]

    def _checked(self, sentence: int, judged: Judgement) -> Judgement:
        return judged.doubted() if sentence in self.doubted and not judged.source else judged

    def _by_scopes(self, place: Place, standing: Standing) -> Judgement:
        judged = Judgement(*standing[:4])
        if place[0] >= len(self._document.sentences):
            return judged
        words = [token.lower() for token in self._document.sentences[place[0]]]
        if not hedges.HEDGES.isdisjoint(words) or "according" in words or self._quotation(place):
            judged = judged.doubted()
        if not hedges.NEARLY.isdisjoint(words[max(0, place[1] - 1) : place[1]]):
            judged = judged._replace(negated=not judged.negated)
        if "?" in words[place[1] :]:
            return judged.in_mood(QUESTION)
        is_first = set(words[: place[1]]) <= {"please", "do", "not", "n't", "never"}
        is_bare = (
            words[place[1]] == self._document.words[place[0]].lemmas[place[1]]
            if place[1] < len(words)
            else False
        )
        return judged.in_mood(ORDER) if is_first and is_bare else judged

    def _quoted(self, sentence: int, head: int) -> Judgement:
        """A main clause in a quotation is what its speaker says, or else a rumour."""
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
        return list(quotations(self._document, self._offsets))

    @cached_property
    def _speakers(self) -> dict[Quotation, Place | None]:
        """Who speaks in a quotation's first or last sentence, or else in the sentence before it."""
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
