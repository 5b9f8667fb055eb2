"""The result of parsing one input line (a parse or an error), and its JSON output line."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from drts_allennlp.analysis.warnings import ParseWarning
from drts_allennlp.corpora.record import set_aside
from drts_allennlp.meaning import Box
from drts_allennlp.parses import Parse

if TYPE_CHECKING:  # Scoring imports SciPy, which a command that only draws does not need.
    from drts_allennlp.scoring import Counts, Score

# The keys that the parser writes. If its output is parsed again, their values are replaced. In any
# other input they hold the user's data, and are kept with the prefix `input_`.
_OUTPUT_KEYS = (
    "tree",
    "clauses",
    "alignments",
    "clause_spans",
    "confidence",
    "score",
    "error",
    "sbn",
    "warnings",
    "chains",
    "syntax",
    "alternatives",
    "parsed_with",
)
_TEXT_KEYS = ("text", "sentences", "lemmas")
_INPUT_KEYS = ("id", *_TEXT_KEYS, "gold")


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result of parsing one input line.

    Attributes:
        id: The line's id.
        parse: The parse, unless there is an error.
        error: The reason that the line could not be parsed.
        given: The input line, whose extra keys are passed through to the output.
        gold: The gold tree, if the line has one.
        score: The clause F1 of the parse against the gold tree.
        smatch: The Smatch counts, in place of ``score``, if both the parse and the gold are SBN.
        warnings: Warnings about what was left out, each as a sentence index (from 0) and a message.
            The parse has separate warnings.
    """

    id: Any
    parse: Parse | None = None
    error: str | None = None
    given: Mapping[str, Any] = field(default_factory=dict)
    gold: Box | None = None
    score: "Score | None" = None
    smatch: "Counts | None" = None
    warnings: tuple[tuple[int, str], ...] = ()

    @property
    def all_warnings(self) -> tuple[ParseWarning, ...]:
        """The outcome's warnings, followed by the warnings of its parse."""
        return (
            *map(ParseWarning._make, self.warnings),
            *(self.parse.warnings if self.parse else ()),
        )

    def to_json(self) -> dict[str, Any]:
        """Return the JSON object that ``drts parse`` writes for this input line.

        It has the id, and either the ``error`` or the input's fields, the parse, and any score and
        warnings.
        """
        if self.parse is None:
            return {"id": self.id, "error": self.error}
        written = self.parse.to_json()
        written.pop("warnings", None)
        warnings = [warning._asdict() for warning in self.all_warnings]
        line = {"id": self.id} | _copied_fields(self.given) | written
        if self.score:
            line["score"] = self.score.to_json()
        elif self.smatch:
            line["score"] = {"smatch": self.smatch.to_json()}
        return line | ({"warnings": warnings} if warnings else {})


def own_fields(line: Mapping[str, Any]) -> dict[str, Any]:
    """Return the columns that a user added to an input or output line, such as ``author``.

    The id, the text, the tokens, the lemmas, the gold tree and the parser's output are omitted. So
    is the column that ``text`` was copied from, if any: the last column before ``text`` with an
    equal value.
    """
    fields = _copied_fields(line)
    before = list(takewhile(lambda key: key != "text", fields)) if "text" in fields else []
    copies = [key for key in before if key != "id" and fields[key] == fields["text"]]
    return {key: value for key, value in fields.items() if key not in (*_INPUT_KEYS, *copies[-1:])}


def with_given(line: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """Return an output ``line`` with the user's columns replaced by those of the input ``given``.

    The id, the text and the parser's output stay as they are. A resumed run uses this to pick up
    edits to the input without parsing again.
    """
    parser_fields = {k: v for k, v in line.items() if k in _TEXT_KEYS or _is_parser_output(k, v)}
    return {"id": line["id"]} | _copied_fields(given) | parser_fields


def _copied_fields(line: Mapping[str, Any]) -> dict[str, Any]:
    """Return the input fields that are copied to the output.

    An earlier run's parser output is dropped. A user's field that has the name of an output key
    gets the prefix ``input_``.
    """
    is_output_line = "clause_spans" in line
    return set_aside(
        {k: v for k, v in line.items() if not (is_output_line and _is_parser_output(k, v))},
        _OUTPUT_KEYS,
    )


def _is_parser_output(key: str, value: Any) -> bool:
    """Return whether a value in an output line was written by the parser, not added by a user."""
    if key == "score":
        return isinstance(value, dict) and not value.keys().isdisjoint(("exact", "smatch"))
    if key in ("warnings", "chains", "alternatives", "syntax"):
        return isinstance(value, list) and all(isinstance(item, dict | list) for item in value)
    return key in _OUTPUT_KEYS and key != "error"
