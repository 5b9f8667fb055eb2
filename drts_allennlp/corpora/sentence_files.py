"""The sentence files of Liu, Cohen and Lapata: a line of tokens, one of lemmas, and a tree."""

from collections.abc import Iterable, Iterator

from drts_allennlp.corpora.lines import Line, encoding_problem, write_row
from drts_allennlp.corpora.record import Record
from drts_allennlp.corpora.tree_lines import looks_like_tree
from drts_allennlp.meaning import Box


def read_sentence_file(lines: Iterable[Line]) -> Iterator[Record]:
    """Yield a record for each sentence. A missing line does not affect later sentences."""
    gathered: list[Line] = []
    for line in lines:
        if len(gathered) == 2 and not (looks_like_tree(line) or line.text.endswith(") )")):
            yield _record(gathered)
            gathered = []
        gathered.append(line)
        if len(gathered) == 3 or looks_like_tree(line):
            yield _record(gathered)
            gathered = []
    if gathered:
        yield _record(gathered)


def write_sentence(tokens: Iterable[str], lemmas: Iterable[str], tree: Box) -> str:
    """Format one sentence in this file format, with a final newline."""
    return "\n".join([write_row(tokens), write_row(lemmas), str(tree), ""])


def _record(lines: list[Line]) -> Record:
    location = lines[0].location
    if len(lines) < 3:
        lacks = "its tokens or lemmas" if looks_like_tree(lines[-1]) else "its tree"
        cut_off = f"the record is cut off: it needs tokens, lemmas and a tree, and lacks {lacks}"
        return Record(location, {}, problem=encoding_problem(*lines) or cut_off)
    tokens, lemmas, tree = lines
    fields = {"sentences": [tokens.text.split()], "lemmas": [lemmas.text.split()]}
    return Record(location, fields, tree.text, encoding_problem(*lines), tree.location.line)
