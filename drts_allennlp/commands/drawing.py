"""Draws records as DRS boxes, for ``drts show`` and ``drts parse``."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from drts_allennlp.corpora import TREE_FIRST, Document, Record
from drts_allennlp.export import draw, printable, to_svg
from drts_allennlp.export.page import Exhibit, page
from drts_allennlp.export.terminal import terminal_width, wrap
from drts_allennlp.limits import Limits
from drts_allennlp.meaning import Box
from drts_allennlp.meaning.clauses import has_placeholders
from drts_allennlp.outcomes import Outcome
from drts_allennlp.parses import Parse
from drts_allennlp.text.spans import with_values

if TYPE_CHECKING:
    from drts_allennlp.scoring import Counts, Score

FORMS = ("boxes", "svg", "html")


def exhibit(record: Record, form: str, limits: Limits) -> Exhibit:
    """Collect what is drawn for a record: its tree, its text, and any gold tree with the score.

    ``form`` is the output format: ``boxes``, ``svg`` or ``html``. Raw text is tokenized only for
    ``html``, or to fill in the tree's numbers and dates.
    """
    tree = record.tree(TREE_FIRST, strict=False, limits=limits)
    shown = Exhibit(Document(tree=tree), title=str(record.id))
    if record.has_text and (form == "html" or has_placeholders(tree)):  # Tokenizing may load spaCy.
        shown = Parse.from_record(record, limits).exhibit(title=shown.title)
    elif record.has_text:
        shown = shown._replace(document=replace(record.document(limits=limits), tree=tree))
    if not (record.fields.get("tree") and record.fields.get("gold")):
        return shown

    from drts_allennlp.scoring import score, smatch

    gold = record.tree(("gold",), limits=limits)
    if (predicted_sbn := record.sbn(TREE_FIRST)) and (gold_sbn := record.sbn(("gold",))):
        return shown._replace(gold=gold, note=_smatch_note(smatch(predicted_sbn, gold_sbn)))
    return shown._replace(gold=gold, note=_f1_note(score(tree, gold)))


def exhibit_outcome(outcome: Outcome) -> Exhibit:
    """Collect what is drawn for a new parse: its tree, text, warnings and any gold tree and score.

    If parsing failed, the `Exhibit` has only the item's id and the error message.
    """
    if outcome.parse is None:
        return Exhibit(Document(), title=str(outcome.id), note=f"error: {cause_of(outcome)}")
    note = _f1_note(outcome.score) if outcome.score else ""
    note = _smatch_note(outcome.smatch) if outcome.smatch else note
    shown = outcome.parse.exhibit(outcome.gold, str(outcome.id), note)
    return shown._replace(warnings=outcome.all_warnings)


def cause_of(outcome: Outcome) -> str:
    """Return the first line of a failed parse's error message, with control characters escaped."""
    return printable(str(outcome.error).split("\n")[0])


def _smatch_note(counts: "Counts") -> str:
    return f"Smatch {100 * counts.f1:.1f}"


def _f1_note(score: "Score") -> str:
    return f"exact F1 {100 * score.exact.f1:.1f}, partial F1 {100 * score.partial.f1:.1f}"


def drawings(exhibits: Iterable[Exhibit], form: str) -> Iterator[str]:
    """Render the exhibits in ``form``, one of the `FORMS`, and yield the output in chunks."""
    if form == "html":
        yield from page(exhibits)
    elif form == "svg":
        yield to_svg(*[row for item in exhibits for row in _rows(item)][:-1])
    else:
        for item in exhibits:
            rows = (
                draw(row)
                if isinstance(row, Box)
                else "\n".join(wrap(printable(row), terminal_width()))
                for row in _rows(item)
            )
            yield "".join(f"{row}\n" for row in rows)
        return
    yield "\n"


def _rows(item: Exhibit) -> list[Box | str]:
    document = item.document
    text = map(" ".join, document.sentences or [(document.text or "").split()])
    tree = document.tree
    tree = with_values(tree, document) if tree and has_placeholders(tree) else tree
    return [*filter(None, [*text, tree, item.note]), ""]
