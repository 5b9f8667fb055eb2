"""What becomes of one input line: a parse or an error, and the output line that says so."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from drts_allennlp.meaning import Box
from drts_allennlp.parses import Parse

if TYPE_CHECKING:  # Scoring imports SciPy, which a command that only draws does not need.
    from drts_allennlp.scoring import Score

# The parser's own keys. If an output line is fed back, they are replaced.
_WRITTEN = ("tree", "clauses", "alignments", "clause_spans", "confidence", "score", "error")


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result for one input line.

    Attributes:
        id: The line's id.
        parse: Its parse, unless there is an error.
        error: Why it could not be parsed.
        given: The input line, whose other keys are passed through.
        gold: Its gold tree, if it has one.
        score: The score of the parse against that.
    """

    id: Any
    parse: Parse | None = None
    error: str | None = None
    given: Mapping[str, Any] = field(default_factory=dict)
    gold: Box | None = None
    score: "Score | None" = None

    def to_json(self) -> dict[str, Any]:
        """Return the output line."""
        if self.parse is None:
            return {"id": self.id, "error": self.error}
        kept = {key: value for key, value in self.given.items() if key not in _WRITTEN}
        line = {"id": self.id} | kept | self.parse.to_json()
        return line | ({"score": self.score.to_json()} if self.score else {})
