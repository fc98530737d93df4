"""Alignment between characters and a model's word pieces."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from operator import itemgetter

from framekit.model import Span

Offsets = Sequence[tuple[int, int]]
"""Character offsets of pieces or words, in order, without the special tokens."""


def overlapping(offsets: Offsets, start: int, end: int) -> range:
    """Return the positions of the pieces that share a character with `start:end`."""
    first = bisect_right(offsets, start, key=itemgetter(1))
    return range(first, bisect_left(offsets, end, first, key=itemgetter(0)))


def positions_of(offsets: Offsets, spans: Iterable[Span]) -> tuple[int, ...]:
    """Return the positions of the pieces under any of the spans, in order."""
    return tuple(
        sorted({at for span in spans for at in overlapping(offsets, span.start, span.end)})
    )


def span_of(text: str, offsets: Offsets, first: int, last: int) -> Span:
    """Return the characters from one piece to another, without the spaces that pieces include."""
    start, end = offsets[first][0], offsets[last][1]
    covered = text[start:end]
    start += len(covered) - len(covered.lstrip())
    return Span(start=start, end=start + len(covered.strip()))
