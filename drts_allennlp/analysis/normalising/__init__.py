"""Builds the normalised DRS of a parse, from its DRS tree and the syntax of its sentences."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import zip_longest

from drts_allennlp.analysis.drs import NormalisedDrs, Sentence
from drts_allennlp.analysis.normalising.clauses import clauses_of
from drts_allennlp.analysis.normalising.entities import Entities
from drts_allennlp.analysis.normalising.events import Events
from drts_allennlp.analysis.normalising.graph import Graph, Word
from drts_allennlp.analysis.normalising.judge import Judge
from drts_allennlp.analysis.normalising.lexicon import Lexicon
from drts_allennlp.analysis.normalising.phrases import Phrases
from drts_allennlp.analysis.normalising.statements import statement_of
from drts_allennlp.analysis.warnings import ParseWarning
from drts_allennlp.corpora import Document
from drts_allennlp.english import pronouns
from drts_allennlp.syntax.amounts import Amounts
from drts_allennlp.syntax.clauses.frames import speaker_label
from drts_allennlp.text.lemmas import Lemmatizer
from drts_allennlp.text.spans import Span, document_values, with_values


def normalise(
    document: Document,
    chains: Iterable[Sequence[Span]] = (),
    warnings: Sequence[ParseWarning] = (),
) -> NormalisedDrs:
    """Return the normalised DRS of a document's tree.

    ``chains`` are the coreference chains of the parse, and ``warnings`` are its warnings.

    Examples:
        >>> from drts_allennlp import read_tree
        >>> tree = read_tree("DRS( max( X1 ) NOT( DRS( fall( E1 ) THEME( E1 X1 ) ) ) )")
        >>> (sentence,) = normalise(Document((("Max", "never", "fell"),), tree=tree)).sentences
        >>> [(event.subject.name, event.predicate, event.status) for event in sentence.events]
        [('Max', 'fall', 'denied')]
    """
    document = Lemmatizer()(document)
    assert document.tree is not None
    phrases = Phrases(document)
    graph = Graph(with_values(document.tree, document), document.words, phrases.outlines)
    numbers = range(len(graph.words))
    clauses = [clauses_of(graph, *pair) for pair in zip_longest(numbers, phrases.outlines)]
    first_persons = list(_first_persons(graph, phrases))
    for pronoun, speaker in first_persons:
        graph.identify(pronoun, speaker)
    places = {(pronoun.sentence, pronoun.token) for pronoun, _ in first_persons}
    chains = ([s for s in chain if (s.sentence, s.tokens[0]) not in places] for chain in chains)
    sentences = zip_longest(document.sentences, document_values(document), phrases.trees)
    amounts = [Amounts(*sentence) for sentence in sentences]
    events = Events(graph, phrases, Entities(document, phrases, chains), amounts)
    judge = Judge(document, phrases, clauses, warnings)
    roles = {clause: events.fillers(clause) for its_clauses in clauses for clause in its_clauses}
    messages = defaultdict(list)
    for sentence, message in warnings:
        messages[sentence].append(message)

    normalised: list[Sentence] = []
    for number, its_clauses in enumerate(clauses):
        lexicon = Lexicon(graph, phrases, number, amounts[number] if amounts else None)
        text = phrases.sentence(number) if document.sentences else None
        its_events = tuple(events.event(clause, roles[clause], judge) for clause in its_clauses)
        statement = partial(statement_of, lexicon, its_clauses, judge, normalised[-1:])
        its_warnings = tuple(messages[number])
        normalised.append(
            Sentence(text, its_events, its_warnings, lexicon.content_words, statement)
        )
    return NormalisedDrs(tuple(normalised))


def _first_persons(graph: Graph, phrases: Phrases) -> Iterator[tuple[Word, Word]]:
    """Yield each "I", "me" or "my" of a transcript, paired with the name of its speaker.

    In "Ann: I left", the pair is the words "I" and "Ann". A speaker's turn ends with the line.
    """
    speaker = None
    for number, outline in enumerate(phrases.outlines):
        words = graph.words[number]
        if (label := speaker_label(outline.tree)) is not None:
            speaker = words.get(outline.units[label])
        elif speaker and "\n" in phrases.gap_before(number):
            speaker = None
        for token, word in words.items() if speaker else ():
            if speaker and token >= 0 and outline.tree.words[token] in pronouns.I.forms:
                yield word, speaker
