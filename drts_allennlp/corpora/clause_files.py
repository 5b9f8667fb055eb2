"""COUNTER's clause format, as in the Parallel Meaning Bank's ``en.drs.clf``."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from drts_allennlp.corpora.lines import Line, encoding_problem
from drts_allennlp.corpora.record import Record
from drts_allennlp.errors import DrtsError
from drts_allennlp.meaning import Clause, Constant, Term, Variable
from drts_allennlp.meaning.clauses import BOX

HEADER = "%%%"
FAILURE = "% error"  # Alone in its block, such a comment stands for an item that has no clauses.
_MOST_ARGUMENTS = 3
_VARIABLE = re.compile(r"([a-z]+)([0-9]{1,18})", re.IGNORECASE)
_ARGUMENT = re.compile(r'"[^"]*"(?!\S)|\S+')
_CLAUSE = re.compile(r'[a-z]?[0-9]+\s+\S+(\s+("[^"]*"|[a-z][0-9]+))+(\s+%.*)?', re.IGNORECASE)


def look_like_clauses(lines: Sequence[Line]) -> bool:
    """Return whether the first lines of a file are in the clause format."""
    are_clauses = [
        _CLAUSE.fullmatch(line.text) is not None for line in lines if not _is_comment(line)
    ]
    return 2 * sum(are_clauses) > len(are_clauses) or lines[0].text.startswith(HEADER)


def read_clause_file(lines: Iterable[Line]) -> Iterator[Record]:
    """Yield a record for each item, which ends at a blank line or at the next ``%%%`` header."""
    block: list[Line] = []
    has_clause = False
    for line in lines:
        if line.after_blank or (has_clause and line.text.startswith(HEADER)):
            yield from _records(block)
            block, has_clause = [], False
        block.append(line)
        has_clause = has_clause or not _is_comment(line)
    yield from _records(block)


def write_clauses(title: object, clauses: Iterable[object]) -> str:
    """Format one item of a clause file: a header, one clause per line, and a final newline."""
    return "\n".join([" ".join([HEADER, *str(title).split()]), *map(str, clauses), ""])


def _is_comment(line: Line) -> bool:
    return line.text.startswith("%")


def _records(block: list[Line]) -> Iterator[Record]:
    lines = [line for line in block if not _is_comment(line)]
    if lines:
        yield _record(lines)
    elif failures := [line for line in block if line.text.startswith(FAILURE)]:
        yield Record(failures[0].location, {}, problem=failures[0].text.lstrip("% "))


def _record(lines: list[Line]) -> Record:
    record = Record(lines[0].location, {})
    boxes = {line.text.split()[0].lower() for line in lines}
    names: dict[str, Variable] = {}

    def term(token: str) -> Term:
        if len(token) > 1 and token[0] == token[-1] == '"':
            return Constant(token[1:-1])
        if token.isdecimal():  # The PMB names a few boxes with a bare number.
            return names.setdefault(token, Variable(BOX, -1 - len(names)))
        if not (match := _VARIABLE.fullmatch(token)):
            raise DrtsError(f"{token[:40]!r} is no variable like x1, nor a constant in quotes")
        variable = Variable(match[1].upper(), int(match[2]))
        if token.lower() in boxes and variable.sort != BOX:  # Some parsers call boxes k0, p1.
            return names.setdefault(token.lower(), Variable(BOX, -1 - len(names)))
        return variable

    clauses = []
    for line in lines:
        try:
            if problem := encoding_problem(line):
                raise DrtsError(problem)
            box, relation, *arguments = _tokens(line.text)
            if not isinstance(name := term(box), Variable):
                raise DrtsError(f"a clause starts with its box, like b0, not with {box[:40]}")
            clauses.append(Clause(name, relation, tuple(map(term, arguments))))
        except DrtsError as error:
            return Record(line.location, {}, problem=str(error))
    return replace(record, clauses=tuple(dict.fromkeys(clauses)))


def _tokens(text: str) -> list[str]:
    """Split a clause line into its box, relation and arguments, dropping any comment.

    A ``%`` starts a comment, unless it is the relation or is inside quotes.
    """
    parts = text.split(None, 2)
    arguments = []
    for token in _ARGUMENT.findall("".join(parts[2:])):
        if token.startswith("%"):
            break
        arguments.append(token)
    if not 0 < len(arguments) <= _MOST_ARGUMENTS:
        expected = f"a box, a relation and 1 to {_MOST_ARGUMENTS} arguments"
        raise DrtsError(f"a clause has {expected}, like 'b0 fall e1'; found {text[:60]!r}")
    return [*parts[:2], *arguments]
