"""A text with whatever is known about it."""

from dataclasses import dataclass

from drts_allennlp.errors import Location
from drts_allennlp.meaning import Box

Sentences = tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Document:
    """One sentence or several. Raw ``text`` has no ``sentences`` until it has been split."""

    sentences: Sentences = ()
    lemmas: Sentences | None = None
    tree: Box | None = None
    text: str | None = None
    origin: Location | None = None

    @property
    def token_count(self) -> int:
        return sum(map(len, self.sentences))
