"""The running text of HTML and Markdown. Each paragraph, heading, item and cell is a document.

``html5lib`` parses as the HTML standard says, and ``markdown-it`` as CommonMark does.
"""

import re
import warnings
from collections.abc import Iterator
from typing import Any

from drts_allennlp.corpora.lines import Line, encoding_problem
from drts_allennlp.corpora.record import Record
from drts_allennlp.errors import Location

# The elements that the standard renders as blocks. Any other, known or not, is within its line.
_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu "
    "nav ol p plaintext pre search section select summary table td textarea th tr ul xmp".split()
)
_NO_TEXT = frozenset(
    "datalist head iframe listing noembed noframes noscript pre rp rt script select style svg "
    "template textarea title xmp".split()
)
_STRUCK, _STRUCK_STYLE = ("del", "s", "strike"), re.compile("line-through", re.IGNORECASE)
_SPACED = ("br", "button")
_ORDINARY_SUPERSCRIPT = re.compile(r"st|nd|rd|th|\[.*\]|\W*", re.IGNORECASE)
_SUPERSCRIPTS = str.maketrans("0123456789+-\N{MINUS SIGN}", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_FRONT_MATTER = re.compile(r"\A\s*---\s*\n\w+:.*?\n---[^\S\n]*\n", re.DOTALL)
_DEEPEST = 200  # nested blocks in Markdown, of which a level of a list has two


def read_html(text: str, file: str) -> Iterator[Record]:
    """Yield a record for each block of text. Its id is its number, from 1."""
    _refuse_nulls(text, file)
    return _records(_blocks(text), file)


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
    blocks = ((first + line, words) for first, piece in html for line, words in _blocks(piece))
    return _records(blocks, file)


def _refuse_nulls(text: str, file: str) -> None:
    """Both standards would hide them, and with them the sign of UTF-16."""
    if "\0" in text:
        place = Location(file, 1 + text.count("\n", 0, text.index("\0")))
        raise place.error(encoding_problem(Line(place, "\0", True)))


def _blocks(html: str) -> Iterator[tuple[int, str]]:
    """The line and the words of each run of text that no block's start or end interrupts."""
    from bs4 import BeautifulSoup, NavigableString, Tag

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # that the text looks like a URL, or like XML
        waiting: list[Any] = [BeautifulSoup(html, "html5lib")]  # `None` ends a block.
    line, pieces = 1, [""]
    while waiting:
        node = waiting.pop()
        if node is None or (isinstance(node, Tag) and node.name in _BLOCKS):
            if words := " ".join("".join(pieces).split()):
                yield line, words
            pieces = [""]
        if type(node) in (NavigableString, str):
            pieces.append(str(node))
        elif isinstance(node, Tag) and node.name not in _NO_TEXT and not _is_struck(node):
            if node.name in _BLOCKS:
                line = node.sourceline or line
                waiting.append(None)
            waiting += _contents(node, pieces[-1])[::-1]


def _is_struck(tag: Any) -> bool:
    return tag.name in _STRUCK or _STRUCK_STYLE.search(tag.get("style") or "") is not None


def _contents(tag: Any, before: str) -> list[Any]:
    """What an element holds. Raised or lowered digits must not join the number ``before`` them."""
    if tag.name in _SPACED:
        return [" ", *tag.contents, " "]
    if tag.name == "sub" and before[-1:].isdigit():
        return [tag.get_text().translate(_SUBSCRIPTS)]
    if tag.name == "sup" and not _ORDINARY_SUPERSCRIPT.fullmatch((text := tag.get_text()).strip()):
        return [f"^{text}" if re.search(r"[^\W\d]", text) else text.translate(_SUPERSCRIPTS)]
    return list(tag.contents)


def _records(blocks: Iterator[tuple[int, str]], file: str) -> Iterator[Record]:
    for number, (line, text) in enumerate(blocks, 1):
        problem = encoding_problem(Line(location := Location(file, line), text, True))
        yield Record(location, {"text": text}, problem=problem, title=number)
