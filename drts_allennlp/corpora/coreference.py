"""Corpora of coreference: CoNLL-U with ``Entity=``, the columns of CoNLL-2012, and GAP."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from drts_allennlp.corpora.conll import Characters, cells_of, conllu_rows, documents, read_by_suffix
from drts_allennlp.corpora.document import Document
from drts_allennlp.corpora.json_lines import read_json_lines
from drts_allennlp.corpora.lines import Line
from drts_allennlp.english.function_words import AFTER_A_HEAD

_NEW_PARAGRAPH = re.compile(r"#\s*newpar(\s|$)", re.IGNORECASE)
_BRACKET = re.compile(
    r"\((?P<opens>[^()|-]+)[^()]*?(?:(?P<alone>\))|(?=[(|]|$))|(?P<closes>[^()|]+)\)"
)
_CONLL_WORD = 3
_GAP_COLUMNS = ["text", "pronoun", "pronoun-offset", "a", "a-offset", "a-coref"]
_GAP_COLUMNS += ["b", "b-offset", "b-coref"]
# CoNLL-2012 marks no heads. A phrase's head is assumed to precede the first of these tokens.
_AFTER_A_HEAD = re.compile(f"[,;:(—]|--|{AFTER_A_HEAD.pattern}")


class Coreferences(NamedTuple):
    """A text with its coreference chains.

    A mention is identified by the character offsets of its head. The head of a coordination is its
    conjunction.

    Attributes:
        document: The text.
        chains: The mentions of each entity, possibly a singleton. `None` if the text is unlabelled.
        is_complete: Whether all coreference in the text is annotated, so that a mention outside
            the chains is known to corefer with nothing.
        asked: The target mention, if only one mention is labelled, as in GAP. The first chain is
            then the target's chain.
    """

    document: Document
    chains: list[list[Characters]] | None
    is_complete: bool = False
    asked: Characters | None = None


def read_coreferences(source: str) -> Iterator[Coreferences]:
    """Yield the texts of a file, a folder or a zip. ``gum.zip[dev]`` selects a folder of a zip.

    The suffix tells the format: ``.conllu``, ``.conll``, ``.tsv`` for GAP, or ``.jsonl`` for lines
    with ``text`` and perhaps ``chains``. Other files of a folder or a zip are not read.

    Raises:
        DrtsError: At the first bad line, or if there is no such file.
    """
    return read_by_suffix(source, _FORMATS)


def read_conllu(lines: Iterable[Line]) -> Iterator[Coreferences]:
    """Yield each document of a CoNLL-U file as raw text, with the chains marked by ``Entity=``."""
    for sentences in documents(lines):
        text, chains = "", defaultdict(list)
        for sentence in sentences:
            if text and any(_NEW_PARAGRAPH.match(line.text) for line in sentence):
                text = text.rstrip() + "\n\n"
            sentence_text, rows = conllu_rows(sentence, len(text))
            text += sentence_text
            # An empty node may have brackets too.
            for entity, start, end in _phrases([(r.line, r.misc.get("entity", "")) for r in rows]):
                if (head := _dependency_head([row.cells for row in rows[start:end]])) is not None:
                    chains[entity].append(rows[start + head].characters)
        document = Document(text=text.rstrip(), origin=sentences[0][0].location)
        yield Coreferences(document, [sorted(set(c)) for c in chains.values()], is_complete=True)


def read_conll_2012(lines: Iterable[Line]) -> Iterator[Coreferences]:
    """Yield each document of a CoNLL-2012 file, whose last column has its chains."""
    for sentences in documents(lines):
        tokens, chains, offset = [], defaultdict(list), 0
        for rows in filter(None, (list(cells_of(s, _CONLL_WORD + 2)) for s in sentences)):
            words = tuple(row[_CONLL_WORD] for _, row in rows)
            starts = list(accumulate((len(word) + 1 for word in words), initial=offset))
            for entity, start, end in _phrases([(line, row[-1]) for line, row in rows]):
                head = start + _likely_head(words[start:end])
                chains[entity].append((starts[head], starts[head + 1] - 1))
            tokens.append(words)
            offset = starts[-1]
        text = "\n".join(map(" ".join, tokens))
        document = Document(tuple(tokens), text=text, origin=sentences[0][0].location)
        yield Coreferences(document, [sorted(set(chain)) for chain in chains.values()])


def read_gap(lines: Iterable[Line]) -> Iterator[Coreferences]:
    """Yield the text and the coreference chains of each row of a GAP file.

    The first chain holds the pronoun and any candidate name that corefers with it. Each other
    candidate name forms a singleton chain.
    """
    names: list[str] = []
    is_quoted = False  # GAP's own files have no quoting, so their texts may start with a quote.
    for line in lines:
        is_quoted = is_quoted if names else line.text.startswith('"')
        cells = next(csv.reader([line.text], "excel-tab")) if is_quoted else line.text.split("\t")
        if not names:
            names = [cell.strip().lower() for cell in cells]
            if missing := [name for name in _GAP_COLUMNS if name not in names]:
                raise line.location.error(f"the header lacks GAP's column {missing[0]!r}")
            continue
        row = defaultdict(str, zip(names, cells, strict=False))
        pronoun = _gap_mention(row, "pronoun", line)
        chains = [[pronoun]]
        for name in "ab":
            mention, answer = _gap_mention(row, name, line), row[f"{name}-coref"].strip().lower()
            if answer not in ("true", "false"):
                raise line.location.error(f"{name.upper()}-coref is TRUE or FALSE, not {answer!r}")
            if answer == "true":
                chains[0].append(mention)
            else:
                chains.append([mention])
        yield Coreferences(Document(text=row["text"], origin=line.location), chains, asked=pronoun)


def read_chain_lines(lines: Iterable[Line]) -> Iterator[Coreferences]:
    """Yield the text and ``chains`` of each JSON line. A mention needs only ``characters``."""
    for record in read_json_lines(lines):
        document, stored_chains = record.document(), record.fields.get("chains")
        try:
            spans = [[span["characters"] for span in chain] for chain in stored_chains or ()]
            chains = [[(int(start), int(end)) for start, end in chain] for chain in spans]
        except (TypeError, KeyError, ValueError):
            raise record.location.error("`chains` are lists of spans with `characters`") from None
        size = len(document.text or "")
        if not all(0 <= start < end <= size for chain in chains for start, end in chain):
            raise record.location.error("a span of `chains` is not within the `text`")
        yield Coreferences(document, None if stored_chains is None else chains, is_complete=True)


_FORMATS = {
    ".conllu": read_conllu,
    ".conll": read_conll_2012,
    ".tsv": read_gap,
    ".jsonl": read_chain_lines,
}


def _phrases(words: Sequence[tuple[Line, str]]) -> Iterator[tuple[str, int, int]]:
    """Yield the entity id, start index and exclusive end index of each mention in a sentence.

    ``words`` has each word's line and its coreference brackets, such as ``(3`` or ``3)``.
    """
    opened: dict[str, list[int]] = defaultdict(list)
    for place, (line, marks) in enumerate(words):
        for bracket in _BRACKET.finditer(marks):
            entity = (bracket["opens"] or bracket["closes"]).partition("[")[0]
            if bracket["opens"]:
                opened[entity].append(place)
            if bracket["alone"] or bracket["closes"]:
                if not opened[entity]:
                    raise line.location.error(f"a mention of {entity} closes, but none is open")
                yield entity, opened[entity].pop(), place + 1
    for entity, starts in opened.items():
        if starts:
            raise words[starts[0]][0].location.error(f"a mention of {entity} does not close")


def _dependency_head(rows: Sequence[Sequence[str]]) -> int | None:
    """Return the index of a phrase's head: the word whose parent is outside the phrase.

    For a coordination, return the index of the conjunction.
    """
    numbers = {row[0] for row in rows}
    tops = (n for n, row in enumerate(rows) if row[6] not in numbers and "." not in row[0])
    head = min(tops, key=lambda n: rows[n][7] in ("punct", "case", "det"), default=None)
    if head is None:
        return None
    conjuncts = {row[0] for row in rows if row[6] == rows[head][0] and row[7] == "conj"}
    return next((n for n, row in enumerate(rows) if row[6] in conjuncts and row[7] == "cc"), head)


def _likely_head(words: Sequence[str]) -> int:
    """Guess the index of a phrase's head from its words alone.

    The head is the last word before any postmodifier ("mayor" in "the mayor of Rome"), or the "and"
    of a coordination ("Max and Ann").
    """
    ends = (n for n, word in enumerate(words) if n and _AFTER_A_HEAD.fullmatch(word.lower()))
    core = words[: next(ends, len(words))]
    if "and" in core[1:] and (core[0].istitle() or len(core) > 2 * core.index("and") - 1):
        return core.index("and")
    return max((n for n, word in enumerate(core) if word[0].isalnum()), default=0)


def _gap_mention(row: dict[str, str], column: str, line: Line) -> Characters:
    words, offset = row[column].strip(), row[f"{column}-offset"].strip()
    if not words or not offset.isdecimal() or not row["text"].startswith(words, int(offset)):
        raise line.location.error(f"the text does not have {words!r} at the offset {offset!r}")
    return int(offset), int(offset) + len(words)
