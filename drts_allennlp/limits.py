"""Sizes past which input is refused."""

from collections.abc import Mapping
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
    """The largest input that is accepted.

    Attributes:
        characters: In a document.
        tokens: In a sentence.
        depth: Of nested brackets in a tree.
        xml_bytes: In an XML file.
    """

    characters: int = 1_000_000
    tokens: int = 400
    depth: int = 200
    xml_bytes: int = 100_000_000

    @classmethod
    def from_names(cls, sizes: Mapping[str, int]) -> "Limits":
        """Return the limits with these sizes by name. An unknown name raises a `DrtsError`."""
        for name in sizes:
            if name not in _UNITS:
                raise DrtsError(f"there is no limit {name!r}; the limits are {', '.join(_UNITS)}")
        return cls(**sizes)

    def check(self, name: str, size: int) -> None:
        """Raise a `DrtsError` if ``size`` is above the limit called ``name``."""
        limit = getattr(self, name)
        if size > limit:
            raise DrtsError(
                f"found {size:,}, over the limit of {limit:,} {_UNITS[name]} "
                f"(raise it with --limit {name}=N, or `limits` in a reader's config)"
            )


DEFAULT_LIMITS = Limits()
