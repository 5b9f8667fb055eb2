"""Sizes past which input is refused."""

from dataclasses import dataclass

from drts_allennlp.errors import DrtsError

_UNITS = {
    "characters": "characters a document",
    "tokens": "tokens a sentence",
    "depth": "nested brackets a tree",
    "xml_bytes": "bytes an XML file",
}


@dataclass(frozen=True, slots=True)
class Limits:
    characters: int = 1_000_000
    tokens: int = 400
    depth: int = 200
    xml_bytes: int = 100_000_000

    def check(self, name: str, size: int) -> None:
        """Refuse a ``size`` above the limit called ``name``."""
        limit = getattr(self, name)
        if size > limit:
            raise DrtsError(
                f"found {size:,}, over the limit of {limit:,} {_UNITS[name]} "
                f"(raise it with --limit {name}=N, or `limits` in a reader's config)"
            )


DEFAULT_LIMITS = Limits()
