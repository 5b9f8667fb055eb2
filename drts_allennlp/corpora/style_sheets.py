"""Finds the elements of a page that its CSS hides or strikes out."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, SelectolaxError

_HIDING = {
    "display": {"none"},
    "visibility": {"hidden", "collapse"},
    "text-decoration": {"line-through"},
}
_ON_A_SCREEN = ("", "all", "screen")
_INLINE = (1_000_000, 0, 0)  # the specificity of a `style` attribute
_CLEAN: dict[str, Any] = {"skip_comments": True, "skip_whitespace": True}


def unshown_elements(page: LexborHTMLParser) -> set[int]:
    """Return the ``mem_id`` of each element that the page's CSS hides or strikes out.

    Only ``style`` elements and attributes are read, not external style sheets.
    """
    # For each element and property, the rank of the declaration that wins, and whether it hides.
    winners: dict[tuple[int, str], tuple[tuple[bool, tuple[int, ...]], bool]] = {}
    for elements, specificity, declarations in _styles(page):
        for declaration in declarations:
            name = declaration.lower_name.removesuffix("-line")
            words = {token.lower_value for token in declaration.value if token.type == "ident"}
            rank = declaration.important, specificity
            for key in ((element.mem_id, name) for element in elements):
                if key not in winners or winners[key][0] <= rank:
                    winners[key] = rank, not _HIDING[name].isdisjoint(words)
    return {element for (element, _), (_, hides) in winners.items() if hides}


def _styles(page: LexborHTMLParser) -> Iterator[tuple[list[Any], tuple[int, ...], list[Any]]]:
    """Yield the matched elements, specificity and declarations of each rule that may hide text."""
    for sheet in page.css("style"):
        if (sheet.attributes.get("media") or "").strip().lower() in _ON_A_SCREEN:
            for rule in _rules(tinycss2.parse_stylesheet(sheet.text(), **_CLEAN)):
                declarations = _declarations(rule.content)
                selectors = re.split(r",(?![^(\[]*[)\]])", tinycss2.serialize(rule.prelude))
                for selector in selectors if declarations else ():
                    with suppress(SelectolaxError):  # A browser skips a bad selector too.
                        yield page.css(selector.strip()), _specificity(selector), declarations
    for element in page.css("[style]"):
        yield [element], _INLINE, _declarations(element.attributes["style"] or "")


def _rules(rules: list[Any]) -> Iterator[Any]:
    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content:
            is_for_screens = tinycss2.serialize(rule.prelude).strip().lower() in _ON_A_SCREEN
            inner = tinycss2.parse_rule_list(rule.content, **_CLEAN) if is_for_screens else ()
            yield from (rule for rule in inner if rule.type == "qualified-rule")


def _declarations(content: Any) -> list[Any]:
    parsed = (
        d for d in tinycss2.parse_blocks_contents(content, **_CLEAN) if d.type == "declaration"
    )
    return [d for d in parsed if d.lower_name.removesuffix("-line") in _HIDING]


def _specificity(selector: str) -> tuple[int, ...]:
    """Return a CSS selector's specificity: counts of ids, class-like parts and element names."""
    return tuple(len(re.findall(kind, selector)) for kind in ("#", r"[.\[:]", r"(?:^|[\s>+~])\w"))
