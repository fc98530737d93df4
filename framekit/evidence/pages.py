"""Pages: the units that are indexed, retrieved and cited."""

import re
from collections.abc import Iterator

from ..model.base import Model, optional
from ..model.excerpt import Excerpt
from ..model.text import Document

PAGE_SIZE = 2000
"""The characters on a page that framekit cuts: about one page of a printed book."""

_BREAKS = tuple(
    # The greedy prefix finds the last break before the page's end.
    re.compile(rf"(?s:.*){pattern}")
    for pattern in (r"\n[ \t\r]*\n", r"[.!?][\"'”’)\]]*\s+(?![a-z])", r"\n", r"\s")
)


class Page(Model):
    """A page of the document `id`: `text` is the document's text from `start` to `end`.

    `page` counts from 1, and is `None` where the document was kept whole.
    """

    id: str
    page: int | None = optional()
    title: str | None = optional()
    start: int = 0
    end: int
    text: str

    @property
    def citation(self) -> str:
        """The title, id and page number, as far as there are any."""
        name = f"{self.title} ({self.id})" if self.title and self.title != self.id else self.id
        return f"{name}, p. {self.page}" if self.page else name

    def quote(self, start: int, end: int) -> Excerpt:
        """Quote the page between two offsets that count from its own start."""
        return Excerpt(start=self.start + start, end=self.start + end, text=self.text[start:end])


def paginate(document: Document, size: int = PAGE_SIZE) -> Iterator[tuple[int | None, int, int]]:
    """Yield the number, start and end of each page.

    A document's own pages or form feeds decide. Otherwise a text of up to three pages stays
    whole, and a longer one is cut between paragraphs or sentences. A very long page of the
    document's own is cut too, and its pieces share its number.
    """
    text = document.text
    given = [(page.start, page.end) for page in document.pages]
    if not given and "\f" in text:
        given = [found.span() for found in re.finditer(r"[^\f]*\f|[^\f]+", text)]
    if given:
        for number, (start, end) in enumerate(given, 1):
            pieces = cut(text, start, end, size) if end - start > 5 * size else [(start, end)]
            yield from ((number, *piece) for piece in pieces)
    elif len(text) <= 3 * size:
        yield None, 0, len(text)
    else:
        for number, piece in enumerate(cut(text, 0, len(text), size), 1):
            yield number, *piece


def cut(text: str, start: int, end: int, size: int) -> Iterator[tuple[int, int]]:
    """Cut a stretch into pieces of about `size` characters, at the strongest break in reach."""
    while end - start > size * 5 // 4:
        earliest, latest = start + size * 3 // 4, start + size * 5 // 4
        found = (pattern.match(text, earliest, latest) for pattern in _BREAKS)
        edge = next((match.end() for match in found if match), latest)
        yield start, edge
        start = edge
    yield start, end
