"""Extracts the running text of an HTML page, as a browser displays it.

The page is parsed by ``selectolax``, which follows the HTML standard.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from drts_allennlp.corpora.raised import lowered, raised
from drts_allennlp.english.lists import any_of, words
from drts_allennlp.errors import Location

LINE = "data-drts-line"  # The parser keeps no positions, so each block's tag is given its line.
# The elements that the HTML standard renders as blocks. All others, known or not, are inline.
BLOCKS = words(
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu "
    "nav ol p pre search section select summary table td textarea th tr ul xmp"
)
# Scripts, code, drawings, struck words and the like.
NO_TEXT = words(
    "annotation annotation-xml datalist del head iframe listing mphantom noembed noframes noscript "
    "pre rp rt s script select strike style svg template textarea title xmp"
)
VOID = words("area base br col embed hr img input link meta source track wbr")
TAG = re.compile(r"<(/?)([a-z][\w-]*)(?=[\s/>])", re.IGNORECASE)
_BLOCK_TAG = re.compile(rf"\n|<(?:{any_of(BLOCKS)})(?=[\s/>])", re.IGNORECASE)
_CLOSED_BY_THE_NEXT = words("a dd dt li option p td th tr")
_SPACED = ("br", "button")
_MATH_TOKENS = ("mi", "mn", "mo", "ms", "mtext")
# What stands before, between and after the children of a MathML element.
_MATH_LAYOUTS = {
    "mfrac": (" ", "/", ""),
    "msqrt": ("√", "", ""),
    "mroot": ("root(", ", ", ")"),
    "mtd": (" ", "", " "),
}
_DEEPEST = 2000  # Depth is limited because HTML parsing scans all open elements at each tag.
_MOST_UNCLOSED = 10 * _DEEPEST  # Unclosed tags are counted before parsing, which could be slow.


def with_lines(html: str, line: int = 1) -> str:
    """Add the attribute `LINE`, holding the source line number, to each block-level start tag.

    ``line`` is the line number at which ``html`` starts.
    """

    def marked(match: re.Match[str]) -> str:
        nonlocal line
        line += match[0] == "\n"
        return match[0] if match[0] == "\n" else f"{match[0]} {LINE}={line} "

    return _BLOCK_TAG.sub(marked, html)


def text_blocks(html: str, file: str) -> Iterator[tuple[int, str]]:
    """Yield the line number and the text of each text block on a page.

    A text block is a run of text uninterrupted by the start or end of a block-level element.

    Args:
        html: A page, from `with_lines`.
        file: The page's file name, for error messages.
    """
    from selectolax.lexbor import LexborHTMLParser

    from drts_allennlp.corpora.style_sheets import unshown_elements

    _refuse_unclosed(html, file)
    page = LexborHTMLParser(html)
    unshown = unshown_elements(page)
    # Each node with its depth, and whether it is in a formula. `None` ends a block.
    waiting: list[tuple[Any, int, bool]] = [(page.root, 0, False)]
    line, pieces = 1, [""]
    while waiting:
        node, depth, in_math = waiting.pop()
        if isinstance(node, str):
            pieces += [node] * bool(node)
            continue
        is_shown = node is not None and _is_shown(node, unshown)
        if node is None or (node.tag in BLOCKS and (is_shown or node.tag in NO_TEXT)):
            if text := " ".join("".join(pieces).split()):
                yield line, text
            pieces = [""]
        if is_shown:
            stated = node.attributes.get(LINE) or ""
            line = int(stated) if stated.isdecimal() else line
            if depth > _DEEPEST:
                raise _too_deep(file, line)
            in_math = node.tag not in _MATH_TOKENS and (in_math or node.tag == "math")
            contents = _formula(node) if in_math else _contents(node, pieces[-1], unshown)
            waiting += [(None, depth, False)] * (node.tag in BLOCKS)
            waiting += ((part, depth + 1, in_math) for part in reversed(contents))


def _too_deep(file: str, line: int) -> Exception:
    return Location(file, line).error(f"has over {_DEEPEST:,} open elements")


def _refuse_unclosed(html: str, file: str) -> None:
    unclosed, total = Counter[str](), 0
    for tag in TAG.finditer(html):
        name = tag[2].lower()
        is_empty = html.endswith("/>", 0, html.find(">", tag.end()) + 1) and name not in BLOCKS
        if name not in VOID and name not in _CLOSED_BY_THE_NEXT and not is_empty:
            change = -bool(unclosed[name]) if tag[1] else 1
            unclosed[name], total = unclosed[name] + change, total + change
            if total > _MOST_UNCLOSED:
                raise _too_deep(file, 1 + html.count("\n", 0, tag.start()))


def _is_shown(node: Any, unshown: set[int]) -> bool:
    if not node.is_element_node or node.tag in NO_TEXT or node.mem_id in unshown:
        return False
    return "hidden" not in node.attributes and (node.tag != "dialog" or "open" in node.attributes)


def _contents(element: Any, before: str, unshown: set[int]) -> list[Any]:
    """Return an element's text pieces and child elements, in order.

    A superscript or subscript is converted to text whose digits do not merge with a preceding
    number. ``before`` is the preceding text, and ``unshown`` has the ``mem_id`` of each element
    that CSS hides.
    """
    children = [n.text_content if n.is_text_node else n for n in element.iter(include_text=True)]
    if element.tag in ("sub", "sup"):
        shown = (c for c in children if isinstance(c, str) or _is_shown(c, unshown))
        text = "".join(child if isinstance(child, str) else child.text() for child in shown)
        return [raised(text) if element.tag == "sup" else lowered(text, before)]
    return [" ", *children, " "] if element.tag in _SPACED else children


def _formula(element: Any) -> list[Any]:
    """Lay out a MathML element's children as linear text, such as 10³, x^n or 1/2."""
    children = [child for child in element.iter() if child.is_element_node]
    if not children:
        return [element.text()]
    if element.tag in ("msup", "msub", "msubsup") and len(children) > 1:
        base, *scripts = children
        signs = {"msup": "^", "msub": "_", "msubsup": "_^"}[element.tag]
        pairs = zip(signs, scripts, strict=False)
        return [*_grouped(base), *(part for pair in pairs for part in _script(*pair))]
    start, between, end = _MATH_LAYOUTS.get(element.tag, ("", "", ""))
    groups = [_grouped(child) if between else [child] for child in children]
    return [start, *[part for group in groups for part in (between, *group)][1:], end]


def _grouped(element: Any) -> list[Any]:
    is_compound = sum(child.is_element_node for child in element.iter()) > 1
    return ["(", element, ")"] if is_compound else [element]


def _script(sign: str, element: Any) -> list[Any]:
    text = "".join(element.text().split())
    is_flat = all(child.tag in _MATH_TOKENS for child in element.iter() if child.is_element_node)
    if (
        element.tag in ("mn", "mrow")
        and is_flat
        and re.fullmatch(r"[-\N{MINUS SIGN}]?[0-9]+", text)
    ):
        return [raised(text) if sign == "^" else lowered(text, "0")]
    return [sign, *_grouped(element)]
