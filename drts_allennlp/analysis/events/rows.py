"""The events and states of a parse, as rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from drts_allennlp.analysis.events.analysis import Analysis
from drts_allennlp.analysis.events.entities import Key
from drts_allennlp.analysis.events.fillers import Filler
from drts_allennlp.analysis.events.finding import SUBJECTS, Event
from drts_allennlp.analysis.events.phrases import needs_its_clause
from drts_allennlp.analysis.events.roles import Roles
from drts_allennlp.analysis.judgement import Judgement
from drts_allennlp.analysis.warnings import ParseWarning
from drts_allennlp.corpora import Document
from drts_allennlp.meaning import Box
from drts_allennlp.meaning.dialects import FUTURE, concept_of
from drts_allennlp.syntax.clauses.judgement import DENIED, FACT, REPORTED
from drts_allennlp.syntax.predicates import subject_and_object
from drts_allennlp.text.lemmas import Lemmatizer
from drts_allennlp.text.spans import Extent, Span

_OBJECTS = ("Theme", "Patient", "Stimulus", "Result", "Co-Theme", "Co-Agent", "Experiencer")


def events(
    tree: Box,
    document: Document,
    chains: Iterable[Sequence[Span]] = (),
    warnings: Sequence[ParseWarning] = (),
    confidence: float | None = None,
) -> list[dict[str, Any]]:
    """Return a row for each event or state in the tree of a document, in the order of the text.

    The ``chains``, ``warnings`` and ``confidence`` are those of its parse.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> tree = read_tree("DRS( max( X1 ) NOT( DRS( fall( E1 ) THEME( E1 X1 ) ) ) )")
        >>> tokens, lemmas = (("Max", "never", "fell"),), (("max", "never", "fall"),)
        >>> (row,) = events(tree, Document(tokens, lemmas))
        >>> row["subject"], row["predicate"], row["status"], row["tense"]
        ('Max', 'fall', 'denied', 'past')
    """
    return [row for row, _ in located_events(tree, document, chains, warnings, confidence)]


def located_events(
    tree: Box,
    document: Document,
    chains: Iterable[Sequence[Span]] = (),
    warnings: Sequence[ParseWarning] = (),
    confidence: float | None = None,
) -> Iterator[tuple[dict[str, Any], list[Extent]]]:
    """Yield each row of `events` with the tokens of its predicate, and of each of its fillers."""
    document = Lemmatizer()(document)
    messages = defaultdict(list)
    for sentence, message in warnings:
        messages[sentence].append(message)
    for row, extents in _Rows(tree, document, chains, warnings).rows():
        row |= {"confidence": confidence, "warnings": list(messages[row["sentence"]])}
        yield row, extents


class _Rows(Analysis):
    def __init__(
        self,
        tree: Box,
        document: Document,
        chains: Iterable[Sequence[Span]],
        warnings: Sequence[ParseWarning],
    ) -> None:
        super().__init__(tree, document, chains, warnings)
        self._roles = Roles(self.amounts, self.fillers, self.phrases, self.entities)
        self._judged: dict[int, Judgement] = {}

    def rows(self) -> Iterator[tuple[dict[str, Any], list[Extent]]]:
        found = [(event, self._roles.of(event)) for event in self.events.in_order()]
        for event, roles in found:
            extents = [filler.extent for fillers in roles.values() for filler in fillers]
            yield self._row(event, roles), [event.extent, *extents]

    def _row(self, event: Event, roles: dict[str, list[Filler]]) -> dict[str, Any]:
        concept, sentence = concept_of(event.concept), event.extent[0]
        words = {"words": None, "characters": None}
        judged, tense = self._judgement(event), event.tense
        if judged.future or tense == FUTURE:
            tense = None if judged.status in (FACT, DENIED) else FUTURE
        source = judged.source if judged.status == REPORTED else None
        subject, thing = self._subject_and_object(event, roles)
        number = self.entities.number
        return {
            "sentence": sentence,
            "predicate": concept.lemma,
            **({"sense": event.concept.relation} if concept.sense else {}),
            **(self.phrases.words_at(event.extent) if event.concept.tokens else words),
            "status": judged.status,
            "mood": judged.mood,
            "subject": subject and self._name(subject, event),
            "object": thing and self._name(thing, event),
            "subject_entity": subject and number(subject),
            "object_entity": thing and number(thing),
            "negated": judged.negated,
            "modality": judged.modality,
            "conditional": judged.conditional,
            "reported_by": source and self.entities.name(self._key(*source)),
            "tense": tense,
            "roles": {role: self._roles.entry(fillers) for role, fillers in roles.items()},
            "text": self.phrases.sentence(sentence) if self.tokens else None,
        }

    def _judgement(self, event: Event) -> Judgement:
        if id(event) not in self._judged:
            place = (event.extent[0], event.extent[1] if event.head is None else event.head)
            standing = event.standing._replace(future=event.tense == FUTURE)
            self._judged[id(event)] = own = self.judge(place, standing)
            if not self.trees:
                self._judged[id(event)] = self._governed(event, own)
        return self._judged[id(event)]

    def _governed(self, event: Event, own: Judgement) -> Judgement:
        """Without syntax, the tree tells which word governs an event."""
        is_finite = event.standing.proposition is not None
        if not (found := self.events.governor(event)):
            return own.doubted() if is_finite else own
        governor, subject = found
        sayers = self.fillers.of(subject, governor.extent) if self.tokens else []
        sayer = self.phrases.head(sayers[0].extent) if sayers else None
        lemma = concept_of(governor.concept).lemma
        return self.judge.governed(own, self._judgement(governor), lemma, is_finite, sayer)

    def _name(self, key: Key, event: Event) -> str:
        """In the row of its own clause, "those who left" is only "those"."""
        sentence, noun = key.place
        if event.head is not None and not self.entities.is_pronoun(key):
            tree = self.trees[sentence]
            is_own = tree.noun_of_clause(event.head) == noun
            if is_own and needs_its_clause(tree, noun):
                return self.phrases.plain((sentence, noun, noun + 1))
        return self.entities.name(key)

    def _key(self, sentence: int, head: int, verb: int = -1) -> Key:
        """A noun with the rest of its list, unless the verb stands within that."""
        members = self.trees[sentence].lists.get(head) if self.trees else None
        return Key((sentence, head), members is not None and not head < verb < members[-1])

    def _subject_and_object(
        self, event: Event, roles: dict[str, list[Filler]]
    ) -> tuple[Key | None, Key | None]:
        if (head := event.head) is not None:
            tree, sentence = self.trees[event.extent[0]], event.extent[0]
            idiom = range(head + 1, event.extent[2])  # "take part"
            subject, thing = (
                None
                if n is None or n in idiom or tree.words[n] == "'s"
                else self._key(sentence, n, head)
                for n in subject_and_object(tree, head)
            )
            return subject, thing
        keys = {
            r: self._roles.key(fillers) for r, fillers in roles.items() if not fillers[0].is_clause
        }
        role = next((role for role in SUBJECTS if role in keys), "")
        subject = keys.pop(role, None)
        return subject, next((keys[role] for role in _OBJECTS if role in keys), None)
