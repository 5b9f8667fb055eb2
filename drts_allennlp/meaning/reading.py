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
    """Return the variable that a token such as ``X1`` names. Any other token is a constant."""
    match = _VARIABLE.fullmatch(token)
    return Variable(match[1], int(match[2])) if match else Constant(token)


def read_tree(text: str, *, strict: bool = True, limits: Limits = DEFAULT_LIMITS) -> Box:
    """Parse the bracketed form of a tree.

    Args:
        text: The tree, with white space between its tokens.
        strict: If false, accept an ill-formed tree, provided that it can be converted to clauses.
        limits: Sets the maximum depth of the tree.

    Raises:
        TreeError: If the tree is ill-formed. The message shows where the error is.

    Examples:
        >>> read_tree("DRS( max( X1 ) fall( E1 ) )").atoms[1].relation
        'fall'
    """
    reader = _Reader(text, limits)
    try:
        tree = reader.read()
    except TreeError as error:
        raise TreeError(
            [_with_excerpt(violation, text, reader.offset) for violation in error.violations]
        ) from None
    violations = validate(tree)
    if any(strict or violation.fatal for violation in violations):
        raise TreeError(
            [
                _with_excerpt(violation, text, reader.starts[id(violation.node)])
                for violation in violations
            ]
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


def _with_excerpt(violation: Violation, text: str, offset: int) -> Violation:
    """Return the violation with an excerpt of ``text`` around ``offset`` added to its message."""
    return replace(violation, message=violation.message + excerpt(text, offset))


def excerpt(text: str, offset: int) -> str:
    """Return two lines to append to a message: the text around ``offset``, and a caret under it."""
    start, end = max(0, offset - _EXCERPT), offset + _EXCERPT
    before = ("... " if start else "") + text[start:offset]
    shown = before + text[offset:end] + (" ..." if end < len(text) else "")
    shown = "".join(character if character.isprintable() else " " for character in shown)
    return f"\n    {shown}\n    {' ' * len(before)}^" if shown.strip() else ""
