"""Finding a filler, known only as a string, in a text."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate

from framekit.lexicon.matching import form_of, normalise
from framekit.model import Span
from framekit.segmentation import words


class Finder:
    """Looks strings up in a stretch of text, whatever their case, spacing and punctuation.

    >>> Finder("Rover , the U.K. maker").find("rover, the U.K. Maker")
    Span(start=0, end=22)
    """

    def __init__(self, text: str, within: Span | None = None) -> None:
        offsets = words(text, within.start, within.end) if within else words(text)
        self._text = text
        self._starts, self._ends = {start for start, _ in offsets}, {end for _, end in offsets}
        self._within = within or Span(start=0, end=len(text))
        self._offsets = [(start, end) for start, end in offsets if text[start].isalnum()]
        forms = [normalise(text[start:end]) for start, end in self._offsets]
        self._line = f" {' '.join(forms)} "
        self._places = [0, *accumulate(len(form) + 1 for form in forms)]

    def find(self, filler: str, near: int = 0) -> Span | None:
        """Return the whole words that spell a filler, as near to an offset as there are any."""
        found = list(self._verbatim(filler.strip())) or list(self._loosely(_forms(filler)))
        return _nearest(found, near)

    def find_most(self, filler: str, near: int = 0) -> Span | None:
        """Find a filler or, failing that, a run of at least half its words."""
        if whole := self.find(filler, near):
            return whole
        forms = _forms(filler)
        for size in range(len(forms) - 1, (len(forms) - 1) // 2, -1):
            runs = (forms[first : first + size] for first in range(len(forms) - size + 1))
            # A run of short words, such as "of the", is in every text.
            found = [span for run in runs if max(map(len, run)) > 3 for span in self._loosely(run)]
            if found:
                return _nearest(found, near)
        return None

    def _verbatim(self, filler: str) -> Iterator[Span]:
        pattern = re.compile(re.escape(filler))
        for match in pattern.finditer(self._text, self._within.start, self._within.end):
            if filler and match.start() in self._starts and match.end() in self._ends:
                yield Span(start=match.start(), end=match.end())

    def _loosely(self, forms: list[str]) -> Iterator[Span]:
        needle = f" {' '.join(forms)} "
        at = self._line.find(needle) if forms else -1
        while at >= 0:
            first, after = (bisect_left(self._places, at + n) for n in (0, len(needle) - 1))
            yield Span(start=self._offsets[first][0], end=self._offsets[after - 1][1])
            at = self._line.find(needle, at + 1)


def _forms(filler: str) -> list[str]:
    return [form for form in form_of(filler) if form[:1].isalnum()]


def _nearest(spans: list[Span], near: int) -> Span | None:
    return min(spans, key=lambda span: max(span.start - near, near - span.end), default=None)
