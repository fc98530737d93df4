"""Overlapping windows over a sequence that is too long for a model."""

from itertools import pairwise
from typing import NamedTuple


class Window(NamedTuple):
    """`start:end` is what a model reads, and `own` the positions for which it answers."""

    start: int
    end: int
    own: range


def windows(length: int, size: int, overlap: int) -> list[Window]:
    """Cover `length` positions. Each is owned by one window, the one where it has most context.

    >>> windows(10, size=6, overlap=2)
    [Window(start=0, end=6, own=range(0, 5)), Window(start=4, end=10, own=range(5, 10))]
    """
    if length <= size:
        return [Window(0, length, range(length))]
    starts = [*range(0, length - size, max(1, size - overlap)), length - size]
    cuts = [0, *((left + size + right) // 2 for left, right in pairwise(starts)), length]
    return [
        Window(start, start + size, range(*own))
        for start, own in zip(starts, pairwise(cuts), strict=True)
    ]
