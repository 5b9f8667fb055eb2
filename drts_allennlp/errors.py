"""The package's exceptions. They signal invalid input, never a bug in the code."""

from dataclasses import dataclass


class DrtsError(ValueError):
    """Invalid input. The message says where and what the problem is, and if possible the remedy."""


@dataclass(frozen=True, slots=True)
class Location:
    """A file name, with a line number (from 1) if the file has lines."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"

    def error(self, cause: object) -> DrtsError:
        """Return an error whose message is ``cause``, prefixed with this location."""
        return DrtsError(f"{self}: {cause}")


class ItemError(DrtsError):
    """One of several texts cannot be parsed.

    Attributes:
        index: The position of the text in the input, from 0.
        cause: The reason that the text cannot be parsed.
    """

    def __init__(self, index: int, cause: str) -> None:
        super().__init__(index, cause)
        self.index, self.cause = index, cause

    def __str__(self) -> str:
        return f"item {self.index} (counting from 0): {self.cause}"
