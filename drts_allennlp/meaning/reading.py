"""Reads the bracketed form of a tree."""

import re
from dataclasses import replace

from drts_allennlp.limits import DEFAULT_LIMITS, Limits
from drts_allennlp.meaning.building import TreeBuilder
from drts_allennlp.meaning.tree import OPERATORS, Atom, Box, Constant, Term, Variable
from drts_allennlp.meaning.validation import Fault, TreeError, Violation, validate

_TOKEN = re.compile(r"\S+")
_VARIABLE = re.compile(r"([XESTPK])([0-9]{1,18})")
_BOX = re.compile(r"(S?DRS)(?:-([0-9]{1,18}))?")
_EXCERPT = 40  # characters shown on each side of an error


def read_term(token: str) -> Term:
    match = _VARIABLE.fullmatch(token)
    return Variable(match[1], int(match[2])) if match else Constant(token)


def read_tree(text: str, *, strict: bool = True, limits: Limits = DEFAULT_LIMITS) -> Box:
    """The tree that ``text`` spells, or a `TreeError` that points at what is wrong.

    Without ``strict``, a tree that is ill-formed but still has clauses is returned as it is.
    """
    reader = _Reader(text, limits)
    try:
        tree = reader.read()
    except TreeError as error:
        raise TreeError(
            [_point(found, text, reader.offset) for found in error.violations]
        ) from None
    violations = validate(tree)
    if any(strict or found.fatal for found in violations):
        raise TreeError(
            [_point(found, text, reader.starts[id(found.node)]) for found in violations]
        )
    return tree


class _Reader:
    def __init__(self, text: str, limits: Limits) -> None:
        self.offset = 0  # of the token being read
        self.starts: dict[int, int] = {}  # the offset of each node, by its identity
        self._tokens = [(match[0], match.start()) for match in _TOKEN.finditer(text)][::-1]
        self._limits = limits
        self._builder = TreeBuilder()
        self._open: list[int] = []

    def read(self) -> Box:
        while self._tokens:
            token, self.offset = self._tokens.pop()
            if token == ")":
                node = self._builder.close()
                self.starts[id(node)] = self._open.pop()
            elif token.endswith("(") and token != "(":
                self._limits.check("depth", len(self._open) + 1)
                self._read_node(token[:-1])
            else:
                raise _unexpected("drs", token, "expected 'name(' or ')'")
        return self._builder.finish()

    def _read_node(self, name: str) -> None:
        following = self._tokens[-1][0] if self._tokens else ")"
        has_arguments = following != ")" and not following.endswith("(")
        label = read_term("DUP" if name == "DUPLEX" else name)
        if box := _BOX.fullmatch(name):
            self._builder.open_box(box[1], int(box[2]) if box[2] else None)
        elif has_arguments:
            self._read_atom(name)
            return
        elif isinstance(label, Variable) and label.sort in "PK":
            self._builder.open_scope(label)
        elif str(label) in OPERATORS:
            self._builder.open_scope(str(label))
        else:
            self._read_atom(name)
            return
        self._open.append(self.offset)

    def _read_atom(self, relation: str) -> None:
        start = self.offset
        arguments: list[Term] = []
        while self._tokens:
            token, self.offset = self._tokens.pop()
            if token == ")":
                atom = Atom(relation, tuple(arguments))
                self.offset = self.starts[id(atom)] = start
                self._builder.add_atom(atom)
                return
            if token.endswith("(") and not arguments:
                self.offset = start
                cause = "is no box or scope (their names are upper case), so it takes arguments"
                raise _unexpected("atomic", token, f"{relation} {cause}")
            if "(" in token or ")" in token:
                raise _unexpected("atomic", token, f"expected an argument of {relation} or ')'")
            arguments.append(read_term(token))
        raise TreeError([Violation("atomic", f"the tree is cut off inside {relation}", fatal=True)])


def _unexpected(fault: Fault, token: str, expected: str) -> TreeError:
    message = f"{expected}, found {token[:_EXCERPT]!r}"
    if token == "(" or "(" in token[:-1] or ")" in token:
        message += "; space brackets as in 'DRS( rain( E1 ) )'"
    return TreeError([Violation(fault, message, fatal=True)])


def _point(violation: Violation, text: str, offset: int) -> Violation:
    """The violation with an excerpt of ``text`` and a caret under ``offset``."""
    start, end = max(0, offset - _EXCERPT), offset + _EXCERPT
    before = ("... " if start else "") + text[start:offset]
    excerpt = before + text[offset:end] + (" ..." if end < len(text) else "")
    excerpt = "".join(character if character.isprintable() else " " for character in excerpt)
    if not excerpt.strip():
        return violation
    return replace(
        violation, message=f"{violation.message}\n    {excerpt}\n    {' ' * len(before)}^"
    )
