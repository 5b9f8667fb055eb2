"""The vocabulary namespaces for the decoder's actions and for the lemma table."""

import weakref
from collections.abc import Iterator

from allennlp.data import Vocabulary

from drts_allennlp.corpora import Document
from drts_allennlp.grammar import Stages
from drts_allennlp.grammar.spellings import spelling_of
from drts_allennlp.meaning import to_symbol
from drts_allennlp.text import Lemmatizer

# A relation is counted by where it could have been copied from, so that a model lists only
# the relations that it cannot copy.
NOWHERE = "relation_labels"
OTHER_SENTENCE = "elsewhere_labels"
PRESUPPOSED = "presupposed_labels"  # in another sentence, for the box of presuppositions
OWN_SENTENCE = "copied_labels"
RELATION_NAMESPACES = (NOWHERE, OTHER_SENTENCE, PRESUPPOSED, OWN_SENTENCE)
UNSPELT = "unspelt_labels"  # relations that no spelling rule derives from their token
TERMS = "term_labels"
# The labels of the syntax network.
TAGS, DEPENDENCIES, MODIFIERS = "part_of_speech_tags", "dependency_labels", "adverbial_labels"

_lemmatizers: dict[tuple[int, str | None], Lemmatizer] = {}


def lemma_table(dialect: str | None) -> str:
    """Return the vocabulary namespace of a dialect's lemma table.

    Dialects differ in their lemmas: only one of them lemmatizes "Russian" as ``russia``.
    """
    return f"{dialect}_lemma_table_labels" if dialect else "lemma_table_labels"


def decoder_labels(document: Document, stages: Stages) -> Iterator[tuple[str, str]]:
    """Yield the (vocabulary namespace, label) pairs to count for a document's gold tree.

    ``stages`` is the tree as the decoder's target. Each argument and each relation is a label. A
    relation's namespace says where in the document, if anywhere, its name could be copied from.
    """
    lemmas, anchors = document.lemmas or (), iter(stages.anchors)
    symbols = [set(map(to_symbol, sentence)) for sentence in lemmas]
    anywhere = set().union(*symbols)
    for box, relations in enumerate(stages.relations):
        for relation in relations:
            if relation.arity != 1 or relation.name not in anywhere:
                namespace = NOWHERE
            elif relation.name in symbols[stages.alignments[box] or 0]:
                namespace = OWN_SENTENCE
            else:
                namespace = PRESUPPOSED if box == stages.presupposition_box else OTHER_SENTENCE
            yield namespace, str(relation)
            place = next(anchors)
            words = place and (document.sentences[place[0]], lemmas[place[0]], place[1])
            if not words or spelling_of(relation, *words) is None:
                yield UNSPELT, str(relation)
    yield from ((TERMS, str(term)) for terms in stages.arguments for term in terms)


def labels(vocab: Vocabulary, namespace: str) -> list[str]:
    """Return a namespace's labels, most frequent first, or an empty list if it does not exist."""
    if namespace not in vocab.get_namespaces():
        return []
    return list(vocab.get_token_to_index_vocabulary(namespace))


def lemmatizer_of(vocab: Vocabulary, dialect: str | None) -> Lemmatizer:
    """Return a cached lemmatizer that uses a dialect's lemma table from ``vocab``."""
    key = (id(vocab), dialect)  # A vocabulary is not hashable.
    if key not in _lemmatizers:
        _lemmatizers[key] = Lemmatizer(labels(vocab, lemma_table(dialect)))
        weakref.finalize(vocab, _lemmatizers.pop, key, None)  # Two threads may both get here.
    return _lemmatizers[key]
