"""The events and states of a parse, as rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from drts_allennlp.analysis.events.entities import Entities, Key
from drts_allennlp.analysis.events.fillers import Filler, Fillers
from drts_allennlp.analysis.events.finding import SUBJECTS, Event, Events
from drts_allennlp.analysis.events.phrases import Phrases, needs_its_clause
from drts_allennlp.analysis.events.roles import Roles
from drts_allennlp.analysis.judgement import Judge, Judgement
from drts_allennlp.analysis.judgement.value import DENIED, FACT, REPORTED
from drts_allennlp.analysis.warnings import ParseWarning
from drts_allennlp.corpora import Document
from drts_allennlp.meaning import Box
from drts_allennlp.meaning.dialects import FUTURE, concept_of
from drts_allennlp.text.lemmas import Lemmatizer
from drts_allennlp.text.predicates import subject_and_object
from drts_allennlp.text.spans import Extent, Span, with_values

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
    for row, extents in _Rows(with_values(tree, document), document, chains, warnings).rows():
        row |= {"confidence": confidence, "warnings": list(messages[row["sentence"]])}
        yield row, extents


class _Rows:
    def __init__(
        self,
        tree: Box,
        document: Document,
        chains: Iterable[Sequence[Span]],
        warnings: Sequence[ParseWarning],
    ) -> None:
        self._sentences = sentences = document.sentences
        self._phrases = phrases = Phrases(document)
        self._trees = trees = phrases.trees
        self._fillers = Fillers(tree, document.words, trees)
        self._events = Events(tree, self._fillers)
        self._entities = Entities(document, phrases, chains)
        self._judge = Judge(document, trees, phrases.offsets, warnings)
        self._roles = Roles(sentences, self._fillers, phrases, self._entities)
        self._judged: dict[int, Judgement] = {}

    def rows(self) -> Iterator[tuple[dict[str, Any], list[Extent]]]:
        found = [(event, self._roles.of(event)) for event in self._events.in_order()]
        for event, roles in found:
            extents = [filler.extent for fillers in roles.values() for filler in fillers]
            yield self._row(event, roles), [event.extent, *extents]

    def _row(self, event: Event, roles: dict[str, list[Filler]]) -> dict[str, Any]:
        concept, sentence = concept_of(event.concept), event.extent[0]
        words = {"words": None, "characters": None}
        judged, tense = self._judgement(event), self._events.tense(event)
        if judged.future or tense == FUTURE:
            tense = None if judged.status in (FACT, DENIED) else FUTURE
        source = judged.source if judged.status == REPORTED else None
        subject, thing = self._subject_and_object(event, roles)
        number = self._entities.number
        return {
            "sentence": sentence,
            "predicate": concept.lemma,
            **({"sense": event.concept.relation} if concept.sense else {}),
            **(self._phrases.words_at(event.extent) if event.concept.tokens else words),
            "status": judged.status,
            "mood": judged.mood,
            "subject": subject and self._name(subject, event),
            "object": thing and self._name(thing, event),
            "subject_entity": subject and number(subject),
            "object_entity": thing and number(thing),
            "negated": judged.negated,
            "modality": judged.modality,
            "conditional": judged.conditional,
            "reported_by": source and self._entities.name(self._key(*source)),
            "tense": tense,
            "roles": {role: self._roles.entry(fillers) for role, fillers in roles.items()},
            "text": self._phrases.sentence(sentence) if self._sentences else None,
        }

    def _judgement(self, event: Event) -> Judgement:
        if id(event) not in self._judged:
            place = (event.extent[0], event.extent[1] if event.head is None else event.head)
            standing = event.standing._replace(future=self._events.tense(event) == FUTURE)
            self._judged[id(event)] = own = self._judge(place, standing)
            if not self._trees:
                self._judged[id(event)] = self._governed(event, own)
        return self._judged[id(event)]

    def _governed(self, event: Event, own: Judgement) -> Judgement:
        """Without syntax, the tree tells which word governs an event."""
        is_finite = event.standing.proposition is not None
        if not (found := self._events.governor(event)):
            return own.doubted() if is_finite else own
        governor, subject = found
        sayers = self._fillers.of(subject, governor.extent) if self._sentences else []
        sayer = self._phrases.head(sayers[0].extent) if sayers else None
        lemma = concept_of(governor.concept).lemma
        return self._judge.governed(own, self._judgement(governor), lemma, is_finite, sayer)

    def _name(self, key: Key, event: Event) -> str:
        """In the row of its own clause, "those who left" is only "those"."""
        sentence, noun = key.place
        is_own = event.head is not None and self._trees[sentence].heads[event.head] == noun
        if (
            is_own
            and needs_its_clause(self._trees[sentence], noun)
            and not self._entities.is_pronoun(key)
        ):
            return self._phrases.plain((sentence, noun, noun + 1))
        return self._entities.name(key)

    def _key(self, sentence: int, head: int, verb: int = -1) -> Key:
        """A noun with the rest of its list, unless the verb stands within that."""
        members = self._trees[sentence].lists.get(head) if self._trees else None
        return Key((sentence, head), members is not None and not head < verb < members[-1])

    def _subject_and_object(
        self, event: Event, roles: dict[str, list[Filler]]
    ) -> tuple[Key | None, Key | None]:
        if (head := event.head) is not None:
            tree, sentence = self._trees[event.extent[0]], event.extent[0]
            subject, thing = (
                None if n is None or tree.words[n] == "'s" else self._key(sentence, n, head)
                for n in subject_and_object(tree, head)
            )
            return subject, thing
        keys = {
            r: self._roles.key(fillers) for r, fillers in roles.items() if not fillers[0].is_clause
        }
        role = next((role for role in SUBJECTS if role in keys), "")
        subject = keys.pop(role, None)
        return subject, next((keys[role] for role in _OBJECTS if role in keys), None)
