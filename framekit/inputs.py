"""Taking a corpus as a path or as items."""

from collections.abc import Iterable, Iterator
from os import PathLike

from .errors import FramekitError
from .files import read
from .model import Item

Corpus = str | PathLike[str] | Item | Iterable[Item]
"""A file or folder, one document or pair, or any number of them."""


def items_of(
    corpus: Corpus, format: str | None = None, check_offsets: bool = True
) -> Iterator[Item]:
    """Stream the items of a corpus."""
    if isinstance(corpus, str | PathLike):
        corpus = read(corpus, format, check_offsets=check_offsets)
    for item in [corpus] if isinstance(corpus, Item) else corpus:
        if not isinstance(item, Item):
            raise FramekitError(f"expected documents or pairs, not {type(item).__name__}")
        yield item


def name_of(item: Item, number: int) -> str:
    """Name an item by its id, or else by its place among the others, counted from 1."""
    return f"#{number}" if item.id is None else item.id


def sides_of(item: Item) -> tuple[str, ...]:
    """Name each of an item's documents. A document alone needs no name."""
    fields = {"entailment": ("text", "hypothesis"), "source": ("report", "source")}
    return fields.get(getattr(item, "kind", ""), ("",))
