"""Tokens for formats that must have them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from framekit.model import FrameInstance, Sentence, Span, Token
from framekit.segmentation import words

Offsets = tuple[int, int]


def at_spaces(text: str) -> list[Offsets]:
    """Return the offsets of the tokens of a text that is tokenised already."""
    return [match.span() for match in re.finditer(r"\S+", text)]


def marked_spans(*instances: FrameInstance) -> list[Span]:
    """Return the spans of the instances' triggers and roles."""
    return [span for instance in instances for part in instance.parts for span in part.spans]


def edges_of(spans: Iterable[Span]) -> list[int]:
    """Return the offsets at which the spans start or end, in order."""
    return sorted({edge for span in spans for edge in (span.start, span.end)})


def cut(start: int, end: int, edges: Sequence[int]) -> list[Offsets]:
    """Divide a stretch of text at the edges that lie inside it."""
    inside = edges[bisect_right(edges, start) : bisect_right(edges, end - 1)]
    return list(pairwise([start, *inside, end]))


def cut_tokens(text: str, sentence: Sentence, edges: Sequence[int]) -> Iterator[Token]:
    """Yield a sentence's tokens, or else its words, divided at the edges that lie inside them."""
    tokens = sentence.tokens or [
        Token(start=start, end=end) for start, end in words(text, sentence.start, sentence.end)
    ]
    for token in tokens:
        pieces = cut(token.start, token.end, edges)
        for start, end in pieces:
            if text[start:end].strip():
                yield token if len(pieces) == 1 else Token(start=start, end=end, pos=token.pos)


def covering(
    text: str, start: int, end: int, given: Iterable[Offsets], edges: Sequence[int]
) -> list[Offsets]:
    """Return the given tokens and the words between them, with those words cut at `edges`."""
    tokens: list[Offsets] = []
    for token in [*sorted(given), None]:
        stop = token[0] if token else end
        if stop >= start:
            if text[start:stop].strip():
                tokens += [
                    piece for word in words(text, start, stop) for piece in cut(*word, edges)
                ]
            if token:
                tokens.append(token)
                start = token[1]
    return tokens
