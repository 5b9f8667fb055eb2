"""Records as boxes, for ``drts show`` and ``drts parse``."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from drts_allennlp.corpora import TREE_FIRST, Document, Record
from drts_allennlp.export import draw, printable, to_svg
from drts_allennlp.export.page import Exhibit, page
from drts_allennlp.limits import Limits
from drts_allennlp.meaning import Box
from drts_allennlp.parses import Parse

FORMS = ("boxes", "svg", "html")


def exhibit(record: Record, form: str, limits: Limits) -> Exhibit:
    """Its tree and its text, and their F1 if it has a gold tree too."""
    tree = record.tree(TREE_FIRST, strict=False, limits=limits)
    document = Document(tree=tree)
    if record.has_text and form == "html":  # Only the page needs tokens, which take spaCy.
        document = Parse.from_record(record, limits).document
    elif record.has_text:
        document = replace(record.document(limits=limits), tree=tree)
    if not (record.fields.get("tree") and record.fields.get("gold")):
        return Exhibit(document, title=str(record.id))

    from drts_allennlp.scoring import score

    gold = record.tree(("gold",), limits=limits)
    found = score(tree, gold)
    note = f"exact F1 {100 * found.exact.f1:.1f}, partial F1 {100 * found.partial.f1:.1f}"
    return Exhibit(document, gold, str(record.id), note)


def drawings(exhibits: Iterable[Exhibit], form: str) -> Iterator[str]:
    if form == "html":
        yield from page(exhibits)
    elif form == "svg":
        yield to_svg(*[row for found in exhibits for row in _rows(found)][:-1])
    else:
        for found in exhibits:
            rows = (draw(r) if isinstance(r, Box) else printable(r) for r in _rows(found))
            yield "".join(f"{row}\n" for row in rows)
        return
    yield "\n"


def _rows(found: Exhibit) -> list[Box | str]:
    document = found.document
    text = map(" ".join, document.sentences or [(document.text or "").split()])
    return [*filter(None, [*text, document.tree, found.note]), ""]
