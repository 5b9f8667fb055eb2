"""An immutable syntactic analysis of a sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

DOER, UNDERGOER = "ARG0", "ARG1"
_ARCS = ("arguments", "adverbials")


class Arc(NamedTuple):
    """An arc from a predicate token to an argument's head token, with a label such as ``ARG0``."""

    predicate: int
    argument: int
    label: str


@dataclass(frozen=True, slots=True)
class Syntax:
    """A sentence's dependency tree and other token-level annotations. Tokens count from 0.

    Attributes:
        tags: Universal Dependencies' parts of speech.
        heads: The head of each token, or `None` for a root. The heads form no cycle.
        relations: Universal Dependencies' relation of each token to its head.
        arguments: PropBank's numbered arguments.
        factuality: For an event token, a rating from -3 (did not happen) to 3 (happened); else
            `None`.
        moods: For the head of a clause, ``statement``, ``question`` or ``order``; else `None`.
        adverbials: PropBank's modifiers of time, place, cause, purpose, manner and direction, such
            as ``ARGM-TMP``. `None` if the network or the treebank does not label them.
    """

    tags: tuple[str, ...]
    heads: tuple[int | None, ...]
    relations: tuple[str, ...]
    arguments: tuple[Arc, ...]
    factuality: tuple[float | None, ...]
    moods: tuple[str | None, ...]
    adverbials: tuple[Arc, ...] | None = None

    @classmethod
    def unknown(cls, size: int) -> "Syntax":
        """Return a placeholder analysis for an unparsed sentence of ``size`` tokens."""
        return cls(
            ("X",) * size, (None,) * size, ("dep",) * size, (), (None,) * size, (None,) * size
        )

    def to_json(self) -> dict[str, list]:
        """Return the analysis as a JSON object with a list for each attribute that is not `None`.

        The parser's output has one such object per sentence, under the key ``syntax``.
        """
        parts = ((name, getattr(self, name)) for name in self.__slots__)
        return {
            name: list(map(list, part) if name in _ARCS else part)
            for name, part in parts
            if part is not None
        }

    @classmethod
    def from_json(cls, entry: Any, size: int) -> "Syntax | None":
        """Read a ``to_json`` entry for a sentence of ``size`` tokens. Return `None` if invalid."""
        kinds = {"tags": str, "relations": str, "heads": int | None, "moods": str | None}
        kinds["factuality"] = int | float | None
        if not isinstance(entry, dict) or "arguments" not in entry:
            return None
        for name, kind in kinds.items():
            cells = entry.get(name)
            is_whole = isinstance(cells, list) and len(cells) == size
            if not is_whole or not all(isinstance(cell, kind) for cell in cells):  # type: ignore[union-attr]
                return None
        arcs = {name: _arcs(entry[name], size) for name in _ARCS if name in entry}
        syntax = cls(**arcs, **{name: tuple(entry[name]) for name in kinds})  # type: ignore[arg-type]
        return syntax if None not in arcs.values() and len(syntax.top_down()) == size else None

    @property
    def arcs(self) -> tuple[Arc, ...]:
        """All PropBank arcs: the numbered arguments, and then the adverbials."""
        return self.arguments + (self.adverbials or ())

    def children(self) -> dict[int | None, list[int]]:
        """Map each token to its dependents in sentence order, and `None` to the roots."""
        children: dict[int | None, list[int]] = {n: [] for n in (None, *range(len(self.heads)))}
        for token, head in enumerate(self.heads):
            children.get(head, []).append(token)
        return children

    def top_down(self) -> list[int]:
        """Return the token indices in depth-first order, each head before its descendants."""
        children, order = self.children(), []
        waiting = children[None][::-1]
        while waiting:
            order.append(waiting.pop())
            waiting += children[order[-1]][::-1]
        return order

    def to_conllu(self, tokens: Sequence[str]) -> str:
        """Return the sentence in the CoNLL-U format that `read_treebank` reads.

        The span written for an argument covers only the argument's head.
        """
        spans: dict[int, str] = {}
        for predicate, argument, label in self.arcs:
            spans[predicate] = f"{spans.get(predicate, '')} {label}:{argument + 1}-{argument + 1}"
        lines = ["# propbank = yes", *(f"# predicate = {n + 1} _{s}" for n, s in spans.items())]
        ratings = enumerate(self.factuality, 1)
        lines += [f"# factuality = {n} {rating:.2f}" for n, rating in ratings if rating is not None]
        for number, token in enumerate(tokens):
            head, mood = self.heads[number], self.moods[number]
            cells = [number + 1, token, "_", self.tags[number], "_", "_"]
            cells += [0 if head is None else head + 1, self.relations[number], "_"]
            lines.append("\t".join(map(str, [*cells, f"Clause={mood}" if mood else "_"])))
        return "\n".join(lines) + "\n\n"


def _arcs(rows: Any, size: int) -> tuple[Arc, ...] | None:
    if not isinstance(rows, list):
        return None
    arcs = tuple(filter(None, (_arc(cells, size) for cells in rows)))
    return arcs if len(arcs) == len(rows) else None


def _arc(cells: Any, size: int) -> Arc | None:
    match cells:
        case [int(predicate), int(argument), str(label)]:
            is_within = 0 <= predicate < size and 0 <= argument < size
            return Arc(predicate, argument, label) if is_within else None
    return None
