"""FAMuS's names for things, and its spans with their token numbers."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property

from framekit.model import Span
from framekit.model.famus import FamusSpan

from .._tokens import Offsets, at_spaces

TEXT = "doctext"
TOKENS = "doctext-tok"
TRIGGER = "frame-trigger-span"
ROLES = "role_annotations"
CANDIDATES = "all-spans"
ORIGINS = "all-spans-to-manual-auto"
ROLE_CANDIDATES = "role-spans-indices-in-all-spans"
RECORD_FIELDS = {
    "instance_id_raw_lome_predictor": "predictor_id",
    "bool_platinum": "platinum",
    "bool_generated": "generated",
}


def locate(text: str, tokens: Iterable[str] | None) -> list[Offsets]:
    """Find each token in the text. One that is spelt differently there gets no width."""
    if tokens is None:
        return at_spaces(text)
    offsets = []
    end = 0
    for token in tokens:
        # A near match only, or a respelt token would be found in some later sentence.
        start = text.find(token, end, end + len(token) + 100)
        offsets.append((end, end) if start < 0 else (start, start + len(token)))
        end = offsets[-1][1]
    return offsets


class Spanner:
    """Writes the spans of one text the way FAMuS does."""

    def __init__(self, text: str, tokens: Iterable[str] | None) -> None:
        self._text = text
        self._tokens = tokens

    @cached_property
    def _edges(self) -> tuple[list[int], list[int]]:
        offsets = locate(self._text, self._tokens)
        return [start for start, _ in offsets], [end for _, end in offsets]

    def __call__(self, span: Span, key: str) -> FamusSpan:
        """Return the span as it stands under a key, which is a role's name or a field's."""
        starts, ends = self._edges
        last = max(0, bisect_left(starts, span.end) - 1)
        first = min(last, bisect_right(ends, span.start))
        label = "" if key in (TRIGGER, CANDIDATES) else key
        return self._text[span.start : span.end], span.start, span.end - 1, first, last, label
