"""What the recipes share in which one model labels texts for another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from multiprocessing import get_context

from more_itertools import chunked

from drts_allennlp import Document, Parse, Parser
from drts_allennlp.commands.console import tracked
from drts_allennlp.corpora.treebank import TreebankSentence, read_treebank
from drts_allennlp.text import split
from drts_allennlp.text.spans import token_offsets
from drts_allennlp.text.syntax import gold_syntax
from recipes.unlabelled_texts import sample

_AT_ONCE = 500
_MOST_TREEBANK_WORDS = 32


def treebank_sentences(count: int) -> list[TreebankSentence]:
    """Up to so many of EWT's training sentences that have a verb whose arguments are marked."""
    treebank = {s.text: s for s in read_treebank("$DRTS_DATA/ewt.zip[train]") if s.predicates}
    return [treebank[text] for text in sample(treebank, count, _MOST_TREEBANK_WORDS)]


def with_gold_syntax(sentence: TreebankSentence) -> Document:
    tokens = tuple(chain.from_iterable(split(Document(text=sentence.text)).sentences))
    document = Document((tokens,), text=sentence.text)
    return replace(document, syntax=(gold_syntax(sentence, token_offsets(document)[0]).syntax,))


def parsed(parser: Parser, documents: Sequence[Document], jobs: int = 1) -> Iterator[Parse]:
    """Yield their parses in order, and show the progress."""
    batches, parse = chunked(documents, _AT_ONCE), partial(_parses, parser)
    if jobs == 1:
        yield from tracked(chain.from_iterable(map(parse, batches)), "labelling", len(documents))
        return
    with get_context("spawn").Pool(jobs) as pool:
        parses = chain.from_iterable(pool.imap(parse, batches))
        yield from tracked(parses, "labelling", len(documents))


def _parses(parser: Parser, documents: list[Document]) -> list[Parse]:
    return list(parser.pipe(documents, _AT_ONCE))
