"""A span that carries its text."""

from .base import Span


class Excerpt(Span):
    """Some text of a document, with its offsets there."""

    text: str

    def __str__(self) -> str:
        return '"' + " ".join(self.text.split()) + '"'
