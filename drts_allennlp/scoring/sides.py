"""One side of a comparison: a prediction, or its gold."""

from dataclasses import dataclass

from drts_allennlp.errors import DrtsError
from drts_allennlp.grammar.stages import skeleton_of
from drts_allennlp.meaning import Box, Clause, TreeError, read_tree, to_clauses, validate
from drts_allennlp.meaning.sbn import Sbn, read_sbn, to_triples
from drts_allennlp.meaning.validation import Fault


@dataclass(frozen=True, slots=True)
class Side:
    """A predicted or gold meaning representation, ready to be matched.

    Attributes:
        clauses: The clauses to match. Empty if there is an error.
        skeleton: The structure of boxes and scopes, if the meaning is a tree.
        faults: The types of node at which the tree is ill-formed.
        error: The error, if the meaning could not be read.
    """

    clauses: tuple[Clause, ...] = ()
    skeleton: tuple[str, ...] | None = None
    faults: frozenset[Fault] = frozenset()
    error: DrtsError | None = None

    @classmethod
    def of_sbn(cls, sbn: Sbn | str, depths: bool = False) -> "Side":
        """Return the side whose clauses are the triples of an SBN, given as a value or as text.

        ``depths`` is as in `to_triples`.
        """
        try:
            value = read_sbn(sbn, strict=False) if isinstance(sbn, str) else sbn
            return cls(to_triples(value, depths))
        except DrtsError as error:
            return cls(error=error)

    @classmethod
    def of(cls, tree: Box | str | DrtsError) -> "Side":
        """Build a side from a tree, a bracketed string, or the error raised in reading a tree.

        An ill-formed tree is still scored if it can be converted to clauses.
        """
        if isinstance(tree, str):
            try:
                tree = read_tree(tree, strict=False)
            except DrtsError as error:
                tree = error
        if isinstance(tree, Box):
            violations = validate(tree)
            if not any(violation.fatal for violation in violations):
                faults = frozenset(violation.fault for violation in violations)
                return cls(to_clauses(tree), skeleton_of(tree), faults)
            tree = TreeError(violations)
        causes = tree.violations if isinstance(tree, TreeError) else ()
        return cls(faults=frozenset(violation.fault for violation in causes), error=tree)
