"""``drts validate``"""

import typer

from drts_allennlp.commands.console import say, tracked
from drts_allennlp.commands.options import Corpus, Encoding, Limit, read_limits
from drts_allennlp.corpora import TREE_FIRST, Record, read_records
from drts_allennlp.corpora.lines import UTF_8
from drts_allennlp.errors import DrtsError
from drts_allennlp.export import printable
from drts_allennlp.limits import Limits
from drts_allennlp.meaning import TreeError


def run(file: Corpus, limit: Limit = None, encoding: Encoding = UTF_8) -> None:
    """Check that a corpus's trees or SBN are well-formed. Print each problem with its line."""
    limits = read_limits(limit)
    items = bad = 0
    for record in tracked(
        read_records(file, limits=limits, encoding=encoding), "Checking", streaming=True
    ):
        problems = _problems(record, limits)
        items, bad = items + 1, bad + bool(problems)
        for problem in problems:
            print("\n".join(map(printable, problem.split("\n"))))
    if not items:
        raise DrtsError(f"{file}: holds nothing")
    say(f"{items - bad} of {items} item(s) are well-formed")
    raise typer.Exit(int(bad > 0))


def _problems(record: Record, limits: Limits) -> list[str]:
    problems = []
    try:
        record.tree(TREE_FIRST, limits=limits)
        record.sbn(TREE_FIRST)
    except TreeError as error:
        problems += [violation.message for violation in error.violations]
    except DrtsError as error:
        return [str(error)]
    if "sentences" in record.fields:
        try:
            record.document(limits=limits)
        except DrtsError as error:
            problems.append(str(error))
    return problems
