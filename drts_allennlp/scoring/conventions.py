"""Conventions for scoring the parts of a clause file that trees lack, such as word senses."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from drts_allennlp.meaning import Clause, Constant, Term, Variable
from drts_allennlp.meaning.clauses import BOX, REFERENT_RELATION

_SENSE = re.compile(r"[nvars]\.[0-9]+")
_ANY_SORT = "V"
_INVERSE = re.compile(r"[A-Z][a-z][\w-]*Of")


class Refs(str, Enum):
    """Which ``REF`` clauses are scored. ``b0 REF x1`` says that box b0 introduces referent x1."""

    NEEDED = "needed"  # those whose referent no other clause of the same box uses
    ALL = "all"
    NONE = "none"


def is_sense(term: Term) -> bool:
    """Return whether an argument is a word sense such as ``"n.01"``."""
    return isinstance(term, Constant) and _SENSE.fullmatch(term.value) is not None


@dataclass(frozen=True, slots=True)
class Conventions:
    """Settings that determine how a clause file or SBN is scored.

    Attributes:
        refs: Which ``REF`` clauses are scored.
        senses: Whether word senses must agree for two clauses to match.
        sorts: Whether a referent may be mapped only to a referent of the same sort. A box is never
            mapped to a referent.
        counter: Whether to follow the PMB's COUNTER: an inverse role such as ``PartOf`` is ``Part``
            with its arguments swapped; ``EQU``, ``NEQ``, ``APX`` and ``TAB`` are symmetric; and
            referents have no sorts.
        pmb_script: Whether Smatch follows the PMB's script, in which labels match only at the same
            depth.
    """

    refs: Refs = Refs.NEEDED
    senses: bool = True
    sorts: bool = True
    counter: bool = False
    pmb_script: bool = False

    def apply(self, clauses: Sequence[Clause]) -> tuple[Clause, ...]:
        """Return the clauses filtered and normalised for matching under these conventions."""
        used = {(c.box, t) for c in clauses if c.relation != REFERENT_RELATION for t in c.arguments}
        names: dict[Term, Term] = {}

        def counts(clause: Clause) -> bool:
            if clause.relation != REFERENT_RELATION or self.refs == Refs.ALL:
                return True
            return self.refs == Refs.NEEDED and (clause.box, clause.arguments[0]) not in used

        def rename(term: Term) -> Term:
            if (self.sorts and not self.counter) or isinstance(term, Constant) or term.sort == BOX:
                return term
            return names.setdefault(term, Variable(_ANY_SORT, len(names)))

        counted = []
        for box, relation, arguments in filter(counts, clauses):
            dropped = not self.senses and len(arguments) > 1 and is_sense(arguments[0])
            clause = Clause(box, relation, tuple(map(rename, arguments[dropped:])))
            counted.append(_without_inverse_role(clause) if self.counter else clause)
        return tuple(dict.fromkeys(counted))


def _without_inverse_role(clause: Clause) -> Clause:
    box, relation, arguments = clause
    is_inverse = len(arguments) == 2 and _INVERSE.fullmatch(relation)
    return Clause(box, relation.removesuffix("Of"), arguments[::-1]) if is_inverse else clause
