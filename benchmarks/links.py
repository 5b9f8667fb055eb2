"""F1 against the GMB's own links between sentences: with none, by rule, and with the model's.

A link is a referent with two sentences that mention it, and none between them that does. It is
right if the gold tree has it under the scorer's mapping. `now`, which any rule gets, is left out.
"""

from collections.abc import Iterator, Sequence

import typer

from benchmarks.measuring import DEV_DOCUMENTS, print_table, read_documents
from drts_allennlp import Document, Parser, to_clauses
from drts_allennlp.meaning import Box, Variable, cut
from drts_allennlp.meaning.naming import variables
from drts_allennlp.meaning.tree import REFERENT_SORTS
from drts_allennlp.modules.joining.joiner import NameLinker, PresuppositionJoiner
from drts_allennlp.scoring import Counts, match


def links(tree: Box) -> set[tuple[Variable, int, int]]:
    now = {a.arguments[0] for box in tree.boxes() for a in box.atoms if a.relation == "now"}
    linked, latest = set(), {}
    for sentence, part in cut(tree).items():
        for variable in variables(part):
            if variable in latest and variable.sort in REFERENT_SORTS and variable not in now:
                linked.add((variable, latest[variable], sentence))
            latest[variable] = sentence
    return linked


def cells(trees: Sequence[Box], gold: Sequence[Document]) -> list[str]:
    linked = clauses = Counts()
    for tree, document in zip(trees, gold, strict=True):
        matched = match(to_clauses(tree), to_clauses(document.tree), partial=False)
        ours, theirs = links(tree), links(document.tree)
        mapped = {(matched.mapping.get(variable), *sentences) for variable, *sentences in ours}
        linked += Counts(len(mapped & theirs), len(ours), len(theirs))
        clauses += matched.score.exact
    rates = (linked.precision, linked.recall, linked.f1, clauses.f1)
    return [*(f"{100 * rate:.1f}" for rate in rates), str(linked.gold)]


def main(model: str = "gmb-document", corpus: str = DEV_DOCUMENTS) -> None:
    parser, gold = Parser.load(model), read_documents(corpus)
    network = parser.predictor._model
    ways = {
        "None": (PresuppositionJoiner(), None),
        "The joiner `names`": (NameLinker(), None),
        "The model's own": (network.joiner, network.coreference),
    }

    def rows() -> Iterator[list[str]]:
        for title, (network.joiner, network.coreference) in ways.items():
            yield [title, *cells([parse.tree for parse in parser.pipe(gold, 128)], gold)]

    print_table(["Links", "Precision", "Recall", "Link F1", "Exact F1", "Gold links"], rows())


if __name__ == "__main__":
    typer.run(main)
