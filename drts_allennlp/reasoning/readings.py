"""A parse as the prover reads it: its clauses with their judgement, its concepts, its entities."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from drts_allennlp.analysis.events.analysis import Analysis
from drts_allennlp.analysis.judgement import Judgement
from drts_allennlp.analysis.warnings import ParseWarning
from drts_allennlp.corpora import Document
from drts_allennlp.english.verbs import BE, MODALS
from drts_allennlp.meaning.dialects import concept_of
from drts_allennlp.syntax import predicates
from drts_allennlp.text.senses import base_form, lemmas_by_pos, plain_form
from drts_allennlp.text.spans import Span

_PARTS_OF_SPEECH = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_WITHOUT_CONTENT = frozenset("PUNCT DET AUX ADP CCONJ SCONJ PART".split())
_PEOPLE = ("male", "female", "person")


class Concept(NamedTuple):
    """A lemma with its part of speech in WordNet, which is empty for any other word."""

    lemma: str
    pos: str = ""

    def __str__(self) -> str:
        return f"{self.lemma}.{self.pos}"


class Reading(Analysis):
    """A parsed document that has its syntax, with the ``chains`` and ``warnings`` of its parse."""

    def __init__(
        self,
        document: Document,
        chains: Iterable[Sequence[Span]] = (),
        warnings: Sequence[ParseWarning] = (),
    ) -> None:
        assert document.tree is not None
        super().__init__(document.tree, document, chains, warnings)
        self._lemmas = document.lemmas or document.sentences
        events = self.events.in_order()
        self._standings = {(event.extent[0], event.head): event.standing for event in events}
        self._said: dict[tuple[int, int], list] = {}
        for atom in (atom for atoms in self.fillers.about.values() for atom in atoms):
            for token in atom.tokens if len(atom.arguments) == 1 else ():
                self._said.setdefault((atom.sentence or 0, token), []).append(concept_of(atom))

    def judgement(self, sentence: int, head: int) -> Judgement:
        """Return the judgement of a clause, as its row of events has it."""
        return self.judge((sentence, head), self._standings.get((sentence, head)))

    def concept(self, sentence: int, token: int) -> Concept:
        """Return the concept of a word. A verb has its particle."""
        tree = self.trees[sentence]
        word, pos = plain_form(tree.words[token]), _PARTS_OF_SPEECH.get(tree.tags[token], "")
        is_bare = (
            pos == "v"
            and word in lemmas_by_pos(word).get("v", ())
            and (
                "to" in tree.marks(token, "mark")
                or _takes_an_infinitive(predicates.auxiliaries(tree, token))
            )
        )
        lemma = (
            word
            if is_bare or not pos
            else base_form(word, self._lemmas[sentence][token], pos) or word
        )
        particles = (n for n in tree.children[token] if tree.syntax.relations[n] == "compound:prt")
        return Concept("_".join([lemma, *map(tree.words.__getitem__, particles)]), pos)

    def sense(self, sentence: int, token: int, concept: Concept) -> int:
        """Return the number of the sense that the parse gives a concept at a token, or else 1."""
        said = self._said.get((sentence, token), ())
        return next((sense for *name, sense in said if tuple(name) == concept and sense), 1)

    def is_person(self, sentence: int, tokens: Iterable[int]) -> bool:
        """Return whether the parse takes a name for a person's."""
        said = (concept for token in tokens for concept in self._said.get((sentence, token), ()))
        return any(concept.lemma in _PEOPLE for concept in said)

    def content(self, sentence: int, tokens: Iterable[int]) -> dict[int, Concept]:
        """Return the concepts of those tokens that are no function words."""
        tree = self.trees[sentence]
        return {
            token: self.concept(sentence, token)
            for token in tokens
            if tree.tags[token] not in _WITHOUT_CONTENT and tree.relations[token] != "expl"
            if tree.words[token] not in BE or tree.tags[token] != "VERB"
        }


def _takes_an_infinitive(auxiliaries: Sequence[str]) -> bool:
    return bool(auxiliaries) and auxiliaries[-1] in MODALS | {"do", "does", "did"}
