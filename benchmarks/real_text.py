"""Arguments, negation and facts in real sentences, against people's treebanks."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import typer
from allennlp.common.util import lazy_groups_of
from allennlp.models.archival import load_archive

from benchmarks import spacy_rows
from benchmarks.measuring import DEV_TREEBANKS, print_table, timed
from benchmarks.treebank_scores import figures, tally
from drts_allennlp import Document, Parser, plugin  # noqa: F401
from drts_allennlp.archive_paths import shipped_names
from drts_allennlp.corpora.syntax import Syntax
from drts_allennlp.corpora.treebank import read_treebank
from drts_allennlp.english.negation import NOT
from drts_allennlp.predictors import SyntaxPredictor
from drts_allennlp.text import split
from drts_allennlp.text.spans import token_offsets

Rows = Callable[[Sequence[str]], list[list[dict]]]  # the rows of events of each text
DENIALS = NOT | {"never", "nt"}


def of_parser(parser: Parser, texts: Sequence[str]) -> list[list[dict]]:
    """Return each text's event rows. A text that is refused as not English has none."""
    parses = parser.pipe(texts, return_errors=True)
    return [[] if isinstance(parse, Exception) else parse.events() for parse in parses]


def of_spacy(name: str) -> Rows:
    import spacy

    nlp = spacy.load(name)
    return lambda texts: [spacy_rows.rows(doc) for doc in nlp.pipe(texts)]


def of_syntax(archive: str) -> Rows:
    predictor = SyntaxPredictor.from_archive(load_archive(archive))

    def rows_of(texts: Sequence[str]) -> list[list[dict]]:
        documents = [split(Document(text=text)) for text in texts]
        return [
            list(syntax_rows(document, syntaxes))
            for batch in lazy_groups_of(documents, 256)
            for document, syntaxes in zip(batch, predictor.predict_documents(batch), strict=True)
        ]

    return rows_of


def syntax_rows(document: Document, syntaxes: Sequence[Syntax]) -> Iterator[dict]:
    """Yield event rows from syntax alone, with each argument's head as the role's filler.

    A verb is negated if a negative word depends on it.
    """
    sentences = zip(document.sentences, token_offsets(document), syntaxes, strict=True)
    for tokens, places, syntax in sentences:
        denied = {h for t, h in zip(tokens, syntax.heads, strict=True) if t.lower() in DENIALS}
        for verb, place in enumerate(places):
            arcs = [arc for arc in syntax.arguments if arc.predicate == verb]
            roles = {
                a.label.replace("ARG0", "Agent"): {"characters": places[a.argument]} for a in arcs
            }
            row = {"characters": place, "roles": roles, "negated": verb in denied}
            yield row | {"status": "fact" if (syntax.factuality[verb] or 0) > 0 else "open"}


def main(model: list[str] = shipped_names(), spacy: list[str] = [], syntax: list[str] = []) -> None:
    """Each sentence is parsed alone. SPACY is a pipeline's name or folder, SYNTAX an archive.

    An empty MODEL leaves out the parsers.
    """
    corpora = [list(read_treebank(corpus)) for corpus in DEV_TREEBANKS]
    words = sum(len(sentence.words) for corpus in corpora for sentence in corpus)

    def row(name: str, rows_of: Rows, *left_out: str) -> list[str]:
        rows_of(["Warm up."])
        parsed = [timed(rows_of, [sentence.text for sentence in corpus]) for corpus in corpora]
        ewt, gum = (
            figures(sum(map(tally, corpus, rows), Counter()))
            for corpus, (rows, _) in zip(corpora, parsed, strict=True)
        )
        shares = [ewt.pop("arguments"), gum["arguments"]]
        shares += [None if key.startswith(left_out) else share for key, share in ewt.items()]
        speed = words / sum(seconds for _, seconds in parsed)
        cells = ("" if share is None else f"{100 * share:.1f}" for share in shares)
        return [f"`{name}`", *cells, f"{speed:,.0f}"]

    def table() -> Iterator[list[str]]:
        yield from (row(name, of_spacy(name), "fact") for name in spacy)
        yield from (row(name, of_syntax(name)) for name in syntax)
        yield from (row(name, partial(of_parser, Parser.load(name))) for name in model if name)

    head = ["Arguments, EWT", "Arguments, GUM", "Denied", "Bystanders", "Facts, P", "Facts, R"]
    head += ["When", "Where", "Why"]
    print_table(["Model", *head, "Words a CPU s"], table())


if __name__ == "__main__":
    typer.run(main)
