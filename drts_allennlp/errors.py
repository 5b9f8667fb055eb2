"""The package's own errors. Each is a mistake in what was given, never a fault in the code."""

from dataclasses import dataclass


class DrtsError(ValueError):
    """Bad input. The message says where, what and, if it can, what to do."""


@dataclass(frozen=True, slots=True)
class Location:
    """A file and, where it has lines, one of them (from 1)."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"

    def error(self, cause: object) -> DrtsError:
        """Return the error to raise for this ``cause``, with the location before it."""
        return DrtsError(f"{self}: {cause}")


class ItemError(DrtsError):
    """One of several texts cannot be parsed.

    Attributes:
        index: Its place among them, from 0.
        cause: Why not.
    """

    def __init__(self, index: int, cause: str) -> None:
        super().__init__(index, cause)
        self.index, self.cause = index, cause

    def __str__(self) -> str:
        return f"item {self.index} (counting from 0): {self.cause}"
