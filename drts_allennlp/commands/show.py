"""``drts show``"""

from drts_allennlp.commands.console import Tally
from drts_allennlp.commands.options import Corpus, Limit, read_limits
from drts_allennlp.corpora import TREE_FIRST, Record, read_records
from drts_allennlp.export import draw, printable
from drts_allennlp.limits import DEFAULT_LIMITS, Limits


def run(file: Corpus, limit: Limit = None) -> None:
    """Draw trees as boxes."""
    limits, tally = read_limits(limit), Tally()
    for drawn in tally.each(read_records(file, limits=limits), lambda r: picture(r, limits)):
        print(drawn)
    tally.finish(file)


def picture(record: Record, limits: Limits = DEFAULT_LIMITS) -> str:
    """The boxes, under their text, and over their F1 if the record has a gold tree too."""
    tree = record.tree(TREE_FIRST, strict=False, limits=limits)
    rows = []
    if "text" in record.fields or "sentences" in record.fields:
        document = record.document(limits=limits)
        rows = [" ".join(words) for words in document.sentences or [(document.text or "").split()]]
    rows = [*map(printable, rows), draw(tree)]
    if record.fields.get("tree") and record.fields.get("gold"):
        from drts_allennlp.scoring import score

        found = score(tree, record.tree(("gold",), limits=limits))
        rows.append(f"exact F1 {100 * found.exact.f1:.1f}, partial F1 {100 * found.partial.f1:.1f}")
    return "\n".join([*rows, ""])
