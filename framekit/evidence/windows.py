"""Where patterns occur, decided from word positions by Galago's definitions."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence

from .query import Pattern, Synonyms

Extent = tuple[int, int]
"""The position of a match's first word, and the position after its last."""
Occurrences = Mapping[int, Sequence[Extent]]
"""The sorted extents in each text that has any, by the text's number."""


def stems_in(patterns: Iterable[Pattern]) -> set[str]:
    """Return every word that some patterns name."""
    found: set[str] = set()
    for pattern in patterns:
        if isinstance(pattern, str):
            found.add(pattern)
        else:
            found |= stems_in(pattern.parts)
    return found


class Matcher:
    """Finds patterns in a batch of stemmed texts. Only the `wanted` stems can be asked for."""

    def __init__(self, texts: Iterable[Sequence[str]], wanted: Iterable[str]) -> None:
        self._places: dict[str, dict[int, list[Extent]]] = {stem: {} for stem in wanted}
        places = self._places
        for number, text in enumerate(texts):
            for position, stem in enumerate(text):
                if stem in places:
                    places[stem].setdefault(number, []).append((position, position + 1))

    def find(self, pattern: Pattern) -> Occurrences:
        """Return the matches of a stemmed pattern."""
        if isinstance(pattern, str):
            return self._places[pattern]
        parts = [self.find(part) for part in pattern.parts]
        if isinstance(pattern, Synonyms):
            return {
                number: sorted({extent for part in parts for extent in part.get(number, ())})
                for number in set[int]().union(*parts)
            }
        match = _ordered if pattern.ordered else _unordered
        return {
            number: extents
            for number in set(parts[0]).intersection(*parts[1:])
            if (extents := match([part[number] for part in parts], pattern.width))
        }


def _ordered(parts: list[Sequence[Extent]], width: int) -> list[Extent]:
    """From each start, take the nearest next part every time, with no going back."""
    found = []
    for start, end in parts[0]:
        for part in parts[1:]:
            nearest = bisect_left(part, (end, 0))
            if nearest == len(part) or part[nearest][0] - end >= width:
                break
            end = part[nearest][1]
        else:
            found.append((start, end))
    return sorted(found)


def _unordered(parts: list[Sequence[Extent]], width: int) -> list[Extent]:
    """Hold one extent of each part, and move on from the leftmost until a part runs out."""
    if len(parts) == 2:
        return _unordered_pair(parts[0], parts[1], width)
    found = []
    rest = [iter(part) for part in parts]
    held = [next(part) for part in rest]
    while True:
        start = min(held)[0]
        end = max([extent[1] for extent in held])
        if end - start <= width:
            found.append((start, end))
        for number, extent in enumerate(held):
            if extent[0] == start:
                following = next(rest[number], None)
                if following is None:
                    return found
                held[number] = following


def _unordered_pair(left: Sequence[Extent], right: Sequence[Extent], width: int) -> list[Extent]:
    """The same walk for two parts, on which a context query spends most of its time."""
    found = []
    i = j = 0
    while i < len(left) and j < len(right):
        (a, a_end), (b, b_end) = left[i], right[j]
        if a_end - b <= width >= b_end - a and a_end - a <= width >= b_end - b:
            found.append((min(a, b), max(a_end, b_end)))
        i, j = i + (a <= b), j + (b <= a)
    return found
