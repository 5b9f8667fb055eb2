"""Parses SBN from text, and reports syntax errors with their locations."""

import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from drts_allennlp.errors import DrtsError
from drts_allennlp.meaning.reading import excerpt
from drts_allennlp.meaning.sbn.sequence import (
    CONNECTORS,
    BoxIndex,
    Concept,
    ConceptIndex,
    Connector,
    Role,
    Sbn,
)
from drts_allennlp.meaning.tree import Constant

SYNSET = re.compile(
    r'(?P<lemma>[^\s"]\S*)\.(?P<pos>[nvarsx])\.(?P<sense>[0-9]{1,3})', re.IGNORECASE
)
# A quoted name, which ends at a quote before a space; a comment; or any other word.
_TOKEN = re.compile(r'"[^\n]{0,1000}?"(?!\S)|%[^\n]*|\S+')
_ROLE = re.compile(r"[A-Z][A-Za-z0-9-]*")
_INDEX = re.compile(r"([-+<>])([0-9]{1,9})")
_CONNECTOR_INDEX = re.compile(r"[<-]([0-9]{1,9})")  # Release 4.0.0 writes -1 for <1.
_SHOWN = 40  # characters of a token, in a message


class SbnError(DrtsError):
    """Raised for text that is not well-formed SBN.

    Attributes:
        line: The index (from 0) of the line with the error.
    """

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


def looks_like_sbn(text: str) -> bool:
    """Return whether a text begins as SBN does: with a synset, or a connector and its index."""
    first, second, *_ = [*text.split(None, 2), "", ""]
    opens_box = first.upper() in CONNECTORS and _CONNECTOR_INDEX.fullmatch(second)
    return bool(opens_box or SYNSET.fullmatch(first))


def is_constant(text: str) -> bool:
    """Return whether ``text``, written as a role's argument, would parse as a single constant."""
    whole = _TOKEN.findall(text) == [text] and not text.startswith("%")
    return whole and _is_closed(text) and not _INDEX.fullmatch(text) and not SYNSET.fullmatch(text)


def _is_closed(token: str) -> bool:
    return not token.startswith('"') or (len(token) > 1 and token.endswith('"'))


def read_sbn(text: str, *, strict: bool = True) -> Sbn:
    """Parse SBN that is written on one or more lines. A ``%`` starts a comment.

    If ``strict`` is false, a synset in argument position is read as a constant, as in the PMB's
    scorer.

    Raises:
        SbnError: If the text is not SBN, if an index points at nothing, or if the roles form a
            cycle. The message shows where the error is.

    Examples:
        >>> sbn = read_sbn("NEGATION <1 rain.v.01 Time +1 time.n.08 EQU now")
        >>> sbn.nodes[1].synset, str(sbn.nodes[1].roles[0])
        ('rain.v.01', 'Time +1')
    """
    tokens = (match for match in _TOKEN.finditer(text) if not match[0].startswith("%"))
    nodes: list[Concept | Connector] = []
    roles: dict[int, list[Role]] = {}  # by the position of their concept
    role_tokens: list[re.Match[str]] = []
    for token in tokens:
        if SYNSET.fullmatch(token[0]):
            roles[len(nodes)] = []
            nodes.append(Concept(token[0]))
        elif token[0] in CONNECTORS:
            nodes.append(_connector(token, tokens))
        elif not _ROLE.fullmatch(token[0]):
            raise _error(token, "is no concept like cat.n.01, role like Agent, or connector")
        elif not nodes or isinstance(nodes[-1], Connector):
            raise _error(token, "is no connector, and a role must follow its concept")
        else:
            roles[len(nodes) - 1].append(_role(token, tokens, strict))
            role_tokens.append(token)
    if not roles:
        raise SbnError("the SBN has no concept")
    for position, concept_roles in roles.items():
        nodes[position] = Concept(str(nodes[position]), tuple(concept_roles))
    sbn = Sbn(tuple(nodes))
    _check_indices(sbn, role_tokens)
    return sbn


def _connector(name: re.Match[str], tokens: Iterator[re.Match[str]]) -> Connector:
    index = next(tokens, None)
    if not index or not (back := _CONNECTOR_INDEX.fullmatch(index[0])):
        raise _error(name, "needs the box that it attaches to, as an index like <1")
    return Connector(name[0], int(back[1]))


def _role(name: re.Match[str], tokens: Iterator[re.Match[str]], strict: bool) -> Role:
    argument = next(tokens, None)
    if not argument or (strict and SYNSET.fullmatch(argument[0])):
        raise _error(name, "needs an argument: an index like -1, or a constant")
    if index := _INDEX.fullmatch(argument[0]):
        offset = int(index[2]) * (-1 if index[1] in "-<" else 1)
        return Role(name[0], BoxIndex(offset) if index[1] in "<>" else ConceptIndex(offset))
    if not _is_closed(argument[0]):
        raise _error(argument, "opens a name whose quote never closes")
    return Role(name[0], Constant(argument[0]))


def _check_indices(sbn: Sbn, role_tokens: list[re.Match[str]]) -> None:
    """Raise an ``SbnError`` if a role's index points at nothing or a role is part of a cycle."""
    successors = sbn.boxes()
    for box, earlier in sbn.ties().items():
        successors[earlier].append(box)
    written: dict[tuple[int, int], re.Match[str]] = {}
    for (source, role, target), token in zip(sbn.edges(), role_tokens, strict=True):
        if target is not None:
            successors.setdefault(source, []).append(target)
            written[source, target] = token
        elif not isinstance(role.argument, Constant):
            kind = "box" if isinstance(role.argument, BoxIndex) else "concept"
            raise _error(token, f"has the index {role.argument}, which points at no {kind}")
    try:
        TopologicalSorter(successors).prepare()
    except CycleError as error:
        cycle = error.args[1]
        token = next(written[e] for e in zip(cycle[1:], cycle, strict=False) if e in written)
        raise _error(token, "is part of a cycle: following the roles leads back to it") from None


def _error(token: re.Match[str], cause: str) -> SbnError:
    text, offset = token.string, token.start()
    start = text.rfind("\n", 0, offset) + 1
    shown = excerpt(text[start:].partition("\n")[0], offset - start)
    return SbnError(f"{token[0][:_SHOWN]!r} {cause}{shown}", text.count("\n", 0, offset))
