"""HTML and Markdown as records. Each paragraph, heading, item and cell is a document."""

import re
from collections.abc import Iterator
from typing import Any

from drts_allennlp.corpora import pages
from drts_allennlp.corpora.lines import SURROGATE, Line, encoding_problem
from drts_allennlp.corpora.record import Record
from drts_allennlp.english.lists import words
from drts_allennlp.errors import Location

# YAML that starts with a key, perhaps after comments; or TOML.
_FRONT_MATTER = re.compile(
    r"""\A\s*(?:
        ---[^\S\n]*\n(?:\#[^\n]*\n\s*)*["']?[\w$@][\w\ .-]*["']?:(?=\s).*?\n(?:---|\.\.\.)
      | \+\+\+[^\S\n]*\n.*?\n\+\+\+
    )[^\S\n]*(?:\n|\Z)""",
    re.DOTALL | re.VERBOSE,
)
# GitHub shows these tags as text, since each would swallow what follows it.
_ALWAYS_TEXT = words("iframe noembed noframes plaintext textarea title xmp")
_DEEPEST = 200  # the limit on nested Markdown blocks; each list level counts as two
_UNDECODED = "\ufdd0"  # a noncharacter, which stands for a bad byte while a page is parsed


def read_html(text: str, file: str) -> Iterator[Record]:
    """Yield a record for each block of text. Its id is its number, from 1."""
    _refuse_nulls(text, file)
    return _records(pages.with_lines(text), file)


def read_markdown(text: str, file: str) -> Iterator[Record]:
    """Yield a record for each block of text, without front matter and blocks of code."""
    from markdown_it import MarkdownIt

    _refuse_nulls(text, file)
    markdown = MarkdownIt(options_update={"maxNesting": _DEEPEST})
    markdown.enable(["table", "strikethrough"])
    tokens = markdown.parse(_FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), text))
    line = 1
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        if token.level >= _DEEPEST - 1:  # The library would drop the rest of the file.
            raise Location(file, line).error(f"has over {_DEEPEST} nested blocks")
        if token.type == "html_block":
            token.content = pages.with_lines(_without_swallowing_tags(token.content), line)
        elif token.type == "inline":
            _show_mentioned_tags(token.children or [])
        elif token.nesting > 0:
            token.attrSet(pages.LINE, line)
    return _records(markdown.renderer.render(tokens, markdown.options, {}), file)


def _show_mentioned_tags(tokens: list[Any]) -> None:
    """Turn a tag that a sentence only mentions into text: "The <title> tag broke".

    A mentioned tag is recognized by having no end tag in its paragraph. A block tag, whose end tag
    may be omitted, must also be followed by a space, a full stop or a comma.
    """
    tags = {n: pages.TAG.match(t.content) for n, t in enumerate(tokens) if t.type == "html_inline"}
    closed = {tag[2].lower() for tag in tags.values() if tag and tag[1]}
    for place, tag in ((place, tag) for place, tag in tags.items() if tag):
        name, token = tag[2].lower(), tokens[place]
        is_open = name not in closed | pages.VOID and not token.content.endswith("/>")
        is_spaced = "".join(t.content for t in tokens[place + 1 : place + 2])[:1] in " .,"
        is_optional = name in pages.BLOCKS - pages.NO_TEXT and not is_spaced
        if name in _ALWAYS_TEXT or (is_open and not is_optional):
            token.type = "text"


def _without_swallowing_tags(html: str) -> str:
    """Escape unclosed tags, such as ``<script>``, that would hide the rest of the file."""
    closed = {tag[2].lower() for tag in pages.TAG.finditer(html) if tag[1]}
    swallowing = (_ALWAYS_TEXT | {"pre", "script", "style"}) - closed
    return pages.TAG.sub(lambda t: f"&lt;{t[0][1:]}" if t[2].lower() in swallowing else t[0], html)


def _refuse_nulls(text: str, file: str) -> None:
    """Raise an encoding error if the text contains a null character.

    Nulls are a sign of UTF-16, and both HTML and Markdown parsing would silently hide them.
    """
    if "\0" in text:
        place = Location(file, 1 + text.count("\n", 0, text.index("\0")))
        raise place.error(encoding_problem(Line(place, "\0", True)))


def _records(html: str, file: str) -> Iterator[Record]:
    blocks = pages.text_blocks(SURROGATE.sub(_UNDECODED, html), file)
    for number, (line, block) in enumerate(blocks, 1):
        text = block.replace(_UNDECODED, "\udcff")
        problem = encoding_problem(Line(location := Location(file, line), text, True))
        yield Record(location, {"text": text}, problem=problem, title=number)
