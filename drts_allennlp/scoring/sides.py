"""One side of a comparison: a prediction, or its gold."""

from dataclasses import dataclass

from drts_allennlp.errors import DrtsError
from drts_allennlp.grammar.stages import skeleton_of
from drts_allennlp.meaning import Box, Clause, TreeError, read_tree, to_clauses, validate
from drts_allennlp.meaning.validation import Fault


@dataclass(frozen=True, slots=True)
class Side:
    """What cannot be read has an ``error`` and no clauses. A clause file gives no ``skeleton``."""

    clauses: tuple[Clause, ...] = ()
    skeleton: tuple[str, ...] | None = None
    faults: frozenset[Fault] = frozenset()
    error: DrtsError | None = None

    @classmethod
    def of(cls, tree: Box | str | DrtsError) -> "Side":
        """An ill-formed tree is scored by its clauses, if it has any meaning as clauses."""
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
        found = tree.violations if isinstance(tree, TreeError) else ()
        return cls(faults=frozenset(violation.fault for violation in found), error=tree)
