"""A text with its optional annotations: tokens, lemmas, syntax and meaning."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from drts_allennlp.corpora.syntax import Syntax
from drts_allennlp.errors import Location
from drts_allennlp.meaning import Box
from drts_allennlp.meaning.grounding import Words, linked_sentence_trees, sentence_trees
from drts_allennlp.meaning.sbn import Sbn

Sentences = tuple[tuple[str, ...], ...]
LINK_DISTANCE = 20  # the maximum distance, in sentences, between linked mentions of a referent


@dataclass(frozen=True, slots=True)
class Document:
    """A text of one sentence or several, as an immutable value.

    Attributes:
        sentences: The tokens of each sentence. Raw text has none until it has been split.
        lemmas: A lemma for each token, if they are known.
        tree: The text's meaning, if it is known.
        text: The raw text, if there is one.
        origin: The file and line that the document was read from.
        earlier: The preceding sentences, if this document is one sentence of a longer document
            that `linked_sentences` has split.
        sbn: The meaning in the PMB's notation, if it was given as SBN. ``tree`` is then that SBN
            converted to a tree.
        syntax: The syntax of each sentence, if known. A parser uses it instead of predicting
            syntax.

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
        """Each sentence's lower-cased tokens and its lemmas, escaped like a tree's relation names.

        They are used to find the token that a condition comes from. Without lemmas, the tokens
        serve as lemmas.
        """
        return list(map(Words.of, self.sentences, self.lemmas or self.sentences))

    def by_sentence(self) -> list["Document"]:
        """Split the document into one document per sentence.

        If the document has a tree, each sentence gets its part of the tree from `sentence_trees`.
        """
        lemmas = self.lemmas or self.sentences
        return self._sentences(sentence_trees(self.tree, lemmas) if self.tree else {})

    def linked_sentences(self) -> list["Document"]:
        """Split the document into one document per sentence, preserving coreference.

        Unlike in `by_sentence`, the sentences' trees keep the document's variable names, so an
        entity has the same variable in every sentence that mentions it. Each result has up to
        `LINK_DISTANCE` preceding sentences in ``earlier``.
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
