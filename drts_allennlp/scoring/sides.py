"""One side of a comparison: a prediction, or its gold."""

from dataclasses import dataclass

from drts_allennlp.errors import DrtsError
from drts_allennlp.grammar.stages import skeleton_of
from drts_allennlp.meaning import Box, Clause, TreeError, read_tree, to_clauses, validate
from drts_allennlp.meaning.sbn import Sbn, read_sbn, to_triples
from drts_allennlp.meaning.validation import Fault


@dataclass(frozen=True, slots=True)
class Side:
    """A prediction or a gold meaning, ready to be matched.

    Attributes:
        clauses: What is matched: none if there is an error.
        skeleton: Its boxes and scopes, if it is a tree.
        faults: The sorts of node at which it is ill-formed.
        error: Why it cannot be read.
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
        """Return the side of a tree, of its bracketed form, or of the error that it gave.

        An ill-formed tree is scored by its clauses, if it has any.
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
