"""Size limits on input. Larger input is rejected."""

from collections.abc import Mapping, Sequence, Sized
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
    """The size limits on input.

    Attributes:
        characters: The maximum number of characters in a document.
        tokens: The maximum number of tokens in a sentence.
        depth: The maximum depth of nested brackets in a tree.
        xml_bytes: The maximum size of an XML file, in bytes.
        skip_long: Whether a parser skips a sentence longer than ``tokens``, with a warning, and
            parses the rest of the document.
    """

    characters: int = 1_000_000
    tokens: int = 400
    depth: int = 200
    xml_bytes: int = 100_000_000
    skip_long: bool = False

    @classmethod
    def from_names(cls, sizes: Mapping[str, int]) -> "Limits":
        """Build limits from a mapping of names to sizes. An unknown name raises a `DrtsError`."""
        for name in sizes:
            if name not in _UNITS:
                raise DrtsError(f"there is no limit {name!r}; the limits are {', '.join(_UNITS)}")
        return cls(**sizes)  # type: ignore[arg-type]

    def check(self, name: str, size: int) -> None:
        """Raise a `DrtsError` if ``size`` is above the limit called ``name``."""
        limit = getattr(self, name)
        if size > limit:
            raise DrtsError(
                f"found {size:,}, over the limit of {limit:,} {_UNITS[name]} "
                f"(raise it with --limit {name}=N, or `limits` in a reader's config)"
            )

    def check_sentences(self, sentences: Sequence[Sized]) -> None:
        """Raise a `DrtsError` that names the first sentence (from 1) with too many tokens.

        With ``skip_long``, the error is raised only if every sentence is too long.
        """
        long = [number for number, tokens in enumerate(sentences) if len(tokens) > self.tokens]
        if long and (len(long) == len(sentences) or not self.skip_long):
            hint = "; --skip-long parses the other sentences" * (len(long) < len(sentences))
            try:
                self.check("tokens", len(sentences[long[0]]))
            except DrtsError as error:
                raise DrtsError(f"sentence {long[0] + 1}: {error}{hint}") from None


DEFAULT_LIMITS = Limits()
