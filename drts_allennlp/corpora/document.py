"""A text with whatever is known about it."""

from dataclasses import dataclass, field, replace

from drts_allennlp.errors import Location
from drts_allennlp.meaning import Box, align_by_lemma, cut, renumber
from drts_allennlp.meaning.mentions import restate
from drts_allennlp.meaning.words import Words

Sentences = tuple[tuple[str, ...], ...]
REACH = 20  # the most sentences from one mention of a referent to the next that links to it


@dataclass(frozen=True, slots=True)
class Document:
    """One sentence or several. Raw ``text`` has no ``sentences`` until it has been split.

    A sentence out of `linked_sentences` has the ``earlier`` ones, whose trees share its referents.
    """

    sentences: Sentences = ()
    lemmas: Sentences | None = None
    tree: Box | None = None
    text: str | None = None
    origin: Location | None = None
    earlier: tuple["Document", ...] = field(default=(), compare=False, repr=False)

    @property
    def token_count(self) -> int:
        return sum(map(len, self.sentences))

    @property
    def words(self) -> list[Words]:
        return list(map(Words.of, self.sentences, self.lemmas or self.sentences))

    def by_sentence(self) -> list["Document"]:
        """A document for each sentence. One from which no condition comes has no tree."""
        return self._sentences({number: renumber(tree) for number, tree in self._cut().items()})

    def linked_sentences(self) -> list["Document"]:
        """As `by_sentence`, with the conditions of every mention, and the document's variables."""
        found = self._sentences(restate(self._cut(), self.words))
        return [
            replace(sentence, earlier=tuple(found[max(0, number - REACH) : number]))
            for number, sentence in enumerate(found)
        ]

    def _cut(self) -> dict[int, Box]:
        return cut(_anchored(self.tree, self.lemmas or self.sentences)) if self.tree else {}

    def _sentences(self, trees: dict[int, Box]) -> list["Document"]:
        return [
            Document(
                (tokens,),
                self.lemmas and (self.lemmas[number],),
                _alone(trees[number], number) if number in trees else None,
                origin=self.origin,
            )
            for number, tokens in enumerate(self.sentences)
        ]


def _anchored(tree: Box, lemmas: Sentences) -> Box:
    """Bracketed trees have no anchors: there, a concept comes from a sentence with its lemma."""
    tree = align_by_lemma(tree, lemmas)
    if any(atom.sentence is not None for box in tree.boxes() for atom in box.atoms):
        return tree
    first = {lemma: n for n, sentence in reversed(list(enumerate(lemmas))) for lemma in sentence}

    def anchor(_: int, box: Box) -> Box:
        atoms = (replace(atom, sentence=first.get(atom.relation)) for atom in box.atoms)
        return replace(box, atoms=tuple(atoms))

    return tree.rebuild(anchor)


def _alone(tree: Box, sentence: int) -> Box:
    """A sentence's tree, aligned as if there were no other sentence."""

    def realign(_: int, box: Box) -> Box:
        atoms = (
            replace(a, sentence=0)
            if a.sentence == sentence
            else replace(a, sentence=None, tokens=())
            for a in box.atoms
        )
        return replace(box, atoms=tuple(atoms), sentence=0)

    return tree.rebuild(realign)
