"""A text with whatever is known about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from drts_allennlp.corpora.syntax import Syntax
from drts_allennlp.errors import Location
from drts_allennlp.meaning import Box
from drts_allennlp.meaning.grounding import Words, linked_sentence_trees, sentence_trees
from drts_allennlp.meaning.sbn import Sbn

Sentences = tuple[tuple[str, ...], ...]
LINK_DISTANCE = 20  # the most sentences from one mention of a referent to the next that links to it


@dataclass(frozen=True, slots=True)
class Document:
    """A text of one sentence or several, as an immutable value.

    Attributes:
        sentences: The tokens of each sentence. Raw text has none until it has been split.
        lemmas: A lemma for each token, if they are known.
        tree: The text's meaning, if it is known.
        text: The raw text, if there is one.
        origin: The file and line that the document was read from.
        earlier: For a result of `linked_sentences`, the sentences before it.
        sbn: The meaning in the PMB's notation, if it came so. ``tree`` is then its tree view.
        syntax: That of each sentence, if it is known. A parser then takes it in place of its own.

    Examples:
        >>> Document(sentences=(("Max", "fell", "."),)).token_count
        3
    """

    sentences: Sentences = ()
    lemmas: Sentences | None = None
    tree: Box | None = None
    text: str | None = None
    origin: Location | None = None
    earlier: tuple["Document", ...] = field(default=(), compare=False, repr=False)
    sbn: Sbn | None = None
    syntax: tuple[Syntax, ...] = field(default=(), compare=False, repr=False)

    @property
    def token_count(self) -> int:
        """The number of tokens in all sentences."""
        return sum(map(len, self.sentences))

    @property
    def words(self) -> list[Words]:
        """Each sentence in the form that conditions are matched against."""
        return list(map(Words.of, self.sentences, self.lemmas or self.sentences))

    def by_sentence(self) -> list["Document"]:
        """Return a document for each sentence, with its tree out of `sentence_trees`, if any."""
        lemmas = self.lemmas or self.sentences
        return self._sentences(sentence_trees(self.tree, lemmas) if self.tree else {})

    def linked_sentences(self) -> list["Document"]:
        """Return a document for each sentence, with its tree out of `linked_sentence_trees`.

        Each has the ``earlier`` sentences, whose trees share its variables.
        """
        lemmas = self.lemmas or self.sentences
        trees = linked_sentence_trees(self.tree, lemmas, self.words) if self.tree else {}
        sentences = self._sentences(trees)
        return [
            replace(sentence, earlier=tuple(sentences[max(0, number - LINK_DISTANCE) : number]))
            for number, sentence in enumerate(sentences)
        ]

    def _sentences(self, trees: Mapping[int, Box]) -> list["Document"]:
        return [
            Document((tokens,), self.lemmas and (self.lemmas[n],), trees.get(n), origin=self.origin)
            for n, tokens in enumerate(self.sentences)
        ]
