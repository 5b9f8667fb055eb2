"""Shared code for the recipes in which a teacher model labels texts for a student."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from multiprocessing import get_context
from pathlib import Path

from allennlp.models.archival import load_archive
from more_itertools import chunked

from drts_allennlp import Document, Parse, Parser
from drts_allennlp.commands.console import tracked
from drts_allennlp.corpora.treebank import TreebankSentence, read_treebank
from drts_allennlp.predictors import SyntaxPredictor
from drts_allennlp.text import split
from drts_allennlp.text.spans import token_offsets
from drts_allennlp.text.syntax import gold_syntax
from recipes.unlabelled_texts import sample

_AT_ONCE = 500
_MOST_TREEBANK_WORDS = 45
EWT, GUM = "$DRTS_DATA/ewt.zip[train]", "$DRTS_DATA/gum.zip[train]"


def treebank_sentences(count: int, corpus: str = EWT) -> list[TreebankSentence]:
    """Return up to ``count`` sentences with a verb. In EWT, PropBank covers all of them."""
    treebank = {
        s.text: s
        for s in read_treebank(corpus)
        if s.predicates or (corpus != EWT and any(word.tag == "VERB" for word in s.words))
    }
    return [treebank[text] for text in sample(treebank, count, _MOST_TREEBANK_WORDS)]


def with_gold_syntax(sentence: TreebankSentence) -> Document:
    tokens = tuple(chain.from_iterable(split(Document(text=sentence.text)).sentences))
    document = Document((tokens,), text=sentence.text)
    return replace(document, syntax=(gold_syntax(sentence, token_offsets(document)[0]).syntax,))


def with_gold_dependencies(sentences: Sequence[TreebankSentence], network: Path) -> list[Document]:
    """Return documents with gold dependencies, and PropBank arcs that ``network`` predicts."""
    documents = list(map(with_gold_syntax, sentences))
    predictor = SyntaxPredictor.from_archive(load_archive(network))
    batches = map(predictor.predict_documents, chunked(documents, _AT_ONCE))
    predicted = tracked(chain.from_iterable(batches), "analysing", len(documents))
    return [
        replace(d, syntax=(replace(d.syntax[0], arguments=s.arguments, adverbials=s.adverbials),))
        for d, (s,) in zip(documents, predicted, strict=True)
    ]


def parsed(parser: Parser, documents: Sequence[Document], jobs: int = 1) -> Iterator[Parse]:
    """Yield the documents' parses in order, and show the progress."""
    batches, parse = chunked(documents, _AT_ONCE), partial(_parses, parser)
    if jobs == 1:
        yield from tracked(chain.from_iterable(map(parse, batches)), "labelling", len(documents))
        return
    with get_context("spawn").Pool(jobs) as pool:
        parses = chain.from_iterable(pool.imap(parse, batches))
        yield from tracked(parses, "labelling", len(documents))


def _parses(parser: Parser, documents: list[Document]) -> list[Parse]:
    return list(parser.pipe(documents, _AT_ONCE))
