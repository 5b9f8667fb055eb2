"""The running text of HTML and Markdown. Each paragraph, heading, item and cell is a document.

``html5lib`` parses as the HTML standard says, and ``markdown-it`` as CommonMark does.
"""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from drts_allennlp.corpora.lines import Line, encoding_problem
from drts_allennlp.corpora.record import Record
from drts_allennlp.english.lists import any_of
from drts_allennlp.english.numbers import ORDINAL_ENDINGS
from drts_allennlp.errors import Location

# The elements that the standard renders as blocks. Any other, known or not, is within its line.
_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu "
    "nav ol p plaintext pre search section select summary table td textarea th tr ul xmp".split()
)
_NO_TEXT = frozenset(
    "datalist head iframe listing noembed noframes noscript pre rp rt script select style "
    "template textarea title xmp {http://www.w3.org/2000/svg}svg".split()
)
_STRUCK = ("del", "s", "strike")
_SPACED = ("br", "button")
_ORDINARY_SUPERSCRIPT = re.compile(rf"{any_of(ORDINAL_ENDINGS)}|\[.*\]|\W*", re.IGNORECASE)
_SUPERSCRIPTS = str.maketrans("0123456789+-\N{MINUS SIGN}", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_FRONT_MATTER = re.compile(r"\A\s*---\s*\n\w+:.*?\n---[^\S\n]*\n", re.DOTALL)
_DEEPEST = 200  # nested blocks in Markdown, of which a level of a list has two
_DEEPEST_HTML = 2000  # The standard looks through all open elements at each tag.


def read_html(text: str, file: str) -> Iterator[Record]:
    """Yield a record for each block of text. Its id is its number, from 1."""
    _refuse_nulls(text, file)
    return _records(_blocks(text, Location(file, 1)), file)


def read_markdown(text: str, file: str) -> Iterator[Record]:
    """Yield a record for each block of text, without front matter and blocks of code."""
    from markdown_it import MarkdownIt

    _refuse_nulls(text, file)
    markdown = MarkdownIt(options_update={"maxNesting": _DEEPEST})
    markdown.enable(["table", "strikethrough"])
    body = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), text)
    html, first = [], 0
    for token in markdown.parse(body):
        first = token.map[0] if token.map else first
        if token.level >= _DEEPEST - 1:  # The library would drop the rest of the file.
            raise Location(file, first + 1).error(f"has over {_DEEPEST} nested blocks")
        if token.type in ("inline", "html_block"):
            html.append((first, markdown.renderer.render([token], markdown.options, {})))
    blocks = (block for first, piece in html for block in _blocks(piece, Location(file, first + 1)))
    return _records(blocks, file)


def _refuse_nulls(text: str, file: str) -> None:
    """Both standards would hide them, and with them the sign of UTF-16."""
    if "\0" in text:
        place = Location(file, 1 + text.count("\n", 0, text.index("\0")))
        raise place.error(encoding_problem(Line(place, "\0", True)))


def _parsed(html: str, start: Location) -> tuple[Element, dict[Element, int]]:
    """The tree of some HTML that is at ``start`` in its file, and the line of each block."""
    import html5lib

    lines: dict[Element, int] = {}

    def insert(token: dict[str, Any]) -> Any:
        node = type(parser.tree).insertElementNormal(parser.tree, token)
        is_too_deep = len(parser.tree.openElements) > _DEEPEST_HTML
        if node.name in _BLOCKS or is_too_deep:
            line = lines[node._element] = (
                (start.line or 1) + parser.tokenizer.stream.position()[0] - 1
            )
            if is_too_deep:
                raise Location(start.file, line).error(f"has over {_DEEPEST_HTML:,} open elements")
        return node

    parser = html5lib.HTMLParser(namespaceHTMLElements=False)
    parser.tree.insertElementNormal = insert
    return parser.parse(html), lines


def _blocks(html: str, start: Location) -> Iterator[tuple[int, str]]:
    """The line and the words of each run of text that no block's start or end interrupts."""
    root, lines = _parsed(html, start)
    waiting: list[Element | str | None] = [root]  # `None` ends a block.
    line, pieces = start.line or 1, [""]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            pieces.append(node)
            continue
        if node is None or node.tag in _BLOCKS:
            if words := " ".join("".join(pieces).split()):
                yield line, words
            pieces = [""]
        if node is not None and _is_shown(node):
            line = lines.get(node, line)
            waiting += [None] * (node.tag in _BLOCKS)
            waiting += _contents(node, pieces[-1])[::-1]


def _is_shown(element: Element) -> bool:
    """Whether an element holds running text. Comments, drawings and struck words do not."""
    if not isinstance(element.tag, str) or element.tag in _NO_TEXT or element.tag in _STRUCK:
        return False
    return "line-through" not in element.get("style", "").lower()


def _contents(element: Element, before: str) -> list[Element | str]:
    """What an element holds. Raised or lowered digits must not join the number ``before`` them."""
    if element.tag in ("sub", "sup"):
        text = "".join(element.itertext())
        if element.tag == "sub" and before[-1:].isdigit():
            return [text.translate(_SUBSCRIPTS)]
        if element.tag == "sup" and not _ORDINARY_SUPERSCRIPT.fullmatch(text.strip()):
            return [f"^{text}" if re.search(r"[^\W\d]", text) else text.translate(_SUPERSCRIPTS)]
    space = " " * (element.tag in _SPACED)
    parts = (
        space,
        element.text,
        *(part for child in element for part in (child, child.tail)),
        space,
    )
    return [part for part in parts if part is not None and part != ""]


def _records(blocks: Iterator[tuple[int, str]], file: str) -> Iterator[Record]:
    for number, (line, text) in enumerate(blocks, 1):
        problem = encoding_problem(Line(location := Location(file, line), text, True))
        yield Record(location, {"text": text}, problem=problem, title=number)
