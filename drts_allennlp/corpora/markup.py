"""The running text of HTML and Markdown. Each paragraph, heading, item and cell is a document."""

import re
from collections.abc import Iterator

from drts_allennlp.corpora.lines import Line, encoding_problem
from drts_allennlp.corpora.record import Record
from drts_allennlp.errors import Location

_NO_TEXT = ["head", "script", "style", "template", "noscript", "svg", "pre", "textarea", "select"]
_INLINE = re.compile(
    "a|abbr|b|bdi|bdo|br|cite|code|data|del|dfn|em|font|i|img|ins|kbd|mark|q|s|samp|small|span|"
    "strong|sub|sup|time|tt|u|var|wbr"
)
_FRONT_MATTER = re.compile(r"\A\s*---\s*\n\w+:.*?\n---[^\S\n]*\n", re.DOTALL)


def read_html(text: str, file: str) -> Iterator[Record]:
    """Yield a record for each block of text. Its id is its number, from 1."""
    return _records(_blocks(text), file)


def read_markdown(text: str, file: str) -> Iterator[Record]:
    """Yield a record for each block of text, without front matter and blocks of code."""
    from markdown_it import MarkdownIt

    markdown = MarkdownIt().enable(["table", "strikethrough"])
    body = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), text)

    def blocks() -> Iterator[tuple[int, str]]:
        first = 0
        for token in markdown.parse(body):
            first = token.map[0] if token.map else first
            if token.type in ("inline", "html_block"):
                html = markdown.renderer.render([token], markdown.options, {})
                yield from ((first + line, words) for line, words in _blocks(html))

    return _records(blocks(), file)


def _blocks(html: str) -> Iterator[tuple[int, str]]:
    """The line and the words of each run of text that no block's start or end interrupts."""
    from bs4 import BeautifulSoup, NavigableString, Tag

    waiting: list[object] = [BeautifulSoup(f"<div>{html}", "html.parser")]
    line, pieces = 1, []
    while waiting:
        node = waiting.pop()
        if type(node) is NavigableString:
            pieces.append(str(node))
        elif node is None or (isinstance(node, Tag) and not _INLINE.fullmatch(node.name)):
            if words := " ".join("".join(pieces).split()):
                yield line, words
            pieces = []
            if node is not None and node.name not in _NO_TEXT:
                line = node.sourceline or line
                waiting += (None, *node.contents[::-1])
        elif isinstance(node, Tag):
            waiting += (NavigableString(" "),) if node.name == "br" else node.contents[::-1]


def _records(blocks: Iterator[tuple[int, str]], file: str) -> Iterator[Record]:
    for number, (line, text) in enumerate(blocks, 1):
        problem = encoding_problem(Line(location := Location(file, line), text, True))
        yield Record(location, {"text": text}, problem=problem, title=number)
