"""What the rows of events and the logic of a claim both start from."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from drts_allennlp.analysis.events.entities import Entities
from drts_allennlp.analysis.events.fillers import Fillers
from drts_allennlp.analysis.events.finding import Events
from drts_allennlp.analysis.events.phrases import Phrases
from drts_allennlp.analysis.judgement import Judge
from drts_allennlp.analysis.warnings import ParseWarning
from drts_allennlp.corpora import Document
from drts_allennlp.meaning import Box
from drts_allennlp.syntax.amounts import Amounts
from drts_allennlp.text.spans import Span, document_values, with_values


class Analysis:
    """The tree of a document, with the ``chains`` and ``warnings`` of its parse.

    Attributes:
        tokens: Those of each sentence.
        trees: The syntax of each sentence, if the document has it.
        amounts: The values of each sentence.
        phrases: Its words.
        fillers: The words of its referents.
        events: Its events and states.
        entities: Which of its mentions are of one thing.
        judge: Judges its clauses.
    """

    def __init__(
        self,
        tree: Box,
        document: Document,
        chains: Iterable[Sequence[Span]] = (),
        warnings: Sequence[ParseWarning] = (),
    ) -> None:
        tree = with_values(tree, document)
        self.tokens, self.phrases = document.sentences, Phrases(document)
        self.trees = self.phrases.trees
        sentences = zip_longest(self.tokens, document_values(document), self.trees)
        self.amounts = [Amounts(*sentence) for sentence in sentences]
        self.fillers = Fillers(tree, document.words, self.trees)
        self.events = Events(tree, self.fillers)
        self.entities = Entities(document, self.phrases, chains)
        self.judge = Judge(document, self.phrases.outlines, self.phrases.offsets, warnings)
