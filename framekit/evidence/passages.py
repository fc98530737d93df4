"""The passage of a page that matches a query best, and the words in it that do."""

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import islice

from ..model.base import Span
from ..model.excerpt import Excerpt
from ..segmentation import split_sentences
from ..stemming import STEMMER
from .pages import Page, cut
from .query import Pattern
from .windows import Extent, Matcher, stems_in

PASSAGE_SIZE = 400
"""The most characters in a passage of several sentences."""
_HEAVIEST = 64
_FAINT = 0.1  # of the heaviest match's weight: marking all of a claim's context would mark nothing


def sentences_in(text: str) -> list[tuple[int, int]]:
    """Return the offsets of sentences, with a table or list that has no stops cut into pieces."""
    return [
        piece
        for span in split_sentences(text)
        for piece in cut(text, span.start, span.end, 2 * PASSAGE_SIZE)
    ]


def best_passage(page: Page, weights: Mapping[Pattern, float]) -> tuple[Excerpt, list[Span]]:
    """Return the run of sentences that holds the most weight, and the page's matching words.

    `weights` must come heaviest first.
    """
    tokens = STEMMER.pre_tokenize(page.text).tokens
    stems = [token.text for token in tokens]
    found = _heaviest_matches(stems, weights)
    sentences = sentences_in(page.text) or [(0, 0)]
    starts = [start for start, _ in sentences]
    held: list[set[Pattern]] = [set() for _ in sentences]
    marked: set[int] = set()
    faintest = _FAINT * max((weights[pattern] for pattern in found), default=0)
    for pattern, extents in found.items():
        named = stems_in([pattern]) if weights[pattern] >= faintest else ()
        for first, last in extents:
            held[bisect_right(starts, tokens[first].char_offset_from) - 1].add(pattern)
            marked.update(n for n in range(first, last) if stems[n] in named)
    start, end = _heaviest_run(sentences, held, weights)
    return page.quote(start, end), [
        Span(start=page.start + token.char_offset_from, end=page.start + token.char_offset_to)
        for token in map(tokens.__getitem__, sorted(marked))
    ]


def _heaviest_run(
    sentences: list[tuple[int, int]], held: list[set[Pattern]], weights: Mapping[Pattern, float]
) -> tuple[int, int]:
    runs = []
    for first, (start, _) in enumerate(sentences):
        within: set[Pattern] = set()
        for extra, (_, end) in enumerate(sentences[first : first + 3]):
            if extra and end - start > PASSAGE_SIZE:
                break
            within |= held[first + extra]
            runs.append((-math.fsum(weights[pattern] for pattern in within), extra, start, end))
    return min(runs)[2:]


def _heaviest_matches(
    stems: list[str], weights: Mapping[Pattern, float]
) -> dict[Pattern, Sequence[Extent]]:
    """Match the heaviest patterns, and the light ones of a long context only if those fail."""
    for patterns in (list(islice(weights, _HEAVIEST)), list(weights)):
        matcher = Matcher([stems], stems_in(patterns))
        if found := {p: extents for p in patterns if (extents := matcher.find(p).get(0))}:
            break
    return found
