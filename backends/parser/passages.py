"""Sentences as the encoder reads them.

The words are respelled in one way, so that treebank tokens, curly quotes, line breaks and
capitals give the encoder the same input as plainly typed text.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from framekit.lexicon.matching import normalise

from ..runtime.pieces import overlapping
from ..runtime.windows import windows

MAX_WORDS = 100
MAX_PIECES = 250
_WORD_PREFIX = 24  # the encoder learns nothing from the rest of a hash or a gene sequence

_SPELLINGS = {
    **dict.fromkeys(("``", "''", "“", "”", "„", "«", "»"), '"'),
    **dict.fromkeys(("`", "‘", "’"), "'"),
    **dict.fromkeys(("—", "–", "---"), "--"),
    **{"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}"},
    "…": "...",
}
_OPENING_QUOTES = frozenset(("``", "“", "„", "«"))
_CLINGS_LEFT = frozenset([*".,;:!?)]}%", "...", "n't", "'s", "'re", "'ve", "'ll", "'d", "'m"])
_CLINGS_RIGHT = frozenset("([{$£€")


@dataclass(frozen=True)
class Passage:
    """A sentence, or a window on a long one. It answers for the words at the `own` positions."""

    offsets: Sequence[tuple[int, int]]
    words: list[str]
    own: range
    ids: list[int]
    pieces: list[range]

    def pooling(self) -> NDArray[np.float32]:
        """Return the weights that average pieces into words."""
        weights = np.zeros((len(self.words), len(self.ids)), np.float32)
        for row, pieces in zip(weights, self.pieces, strict=True):
            row[pieces.start : pieces.stop] = 1 / max(len(pieces), 1)
        return weights


def passages(
    tokenizer: Tokenizer, text: str, offsets: Sequence[tuple[int, int]], lower: bool = False
) -> list[Passage]:
    """Encode the words of one sentence, in overlapping windows if they are many."""
    size = MAX_WORDS
    while offsets:
        found = []
        for start, end, own in windows(len(offsets), size, size // 2):
            shifted = range(own.start - start, own.stop - start)
            found.append(_encode(tokenizer, text, offsets[start:end], shifted, lower))
        if size == 1 or all(len(passage.ids) <= MAX_PIECES for passage in found):
            return found
        size //= 2
    return []


def _encode(
    tokenizer: Tokenizer, text: str, offsets: Sequence[tuple[int, int]], own: range, lower: bool
) -> Passage:
    raw = [text[start:end] for start, end in offsets]
    capitals = sum(word.isupper() for word in raw)
    lower = lower or capitals > max(1, 3 * sum(word.islower() for word in raw))
    line, places = _respell(raw, offsets, lower)
    encoding = tokenizer.encode(line)
    ordinary = [at for at, special in enumerate(encoding.special_tokens_mask) if not special]
    first = ordinary[0] if ordinary else 0
    inner = encoding.offsets[first : first + len(ordinary)]
    under = (overlapping(inner, start, end) for start, end in places)
    pieces = [range(found.start + first, found.stop + first) for found in under]
    return Passage(offsets, [normalise(word) for word in raw], own, encoding.ids, pieces)


def _respell(
    raw: list[str], offsets: Sequence[tuple[int, int]], lower: bool
) -> tuple[str, list[tuple[int, int]]]:
    line, places = "", []
    clings, quoted = True, False
    for index, typed in enumerate(raw):
        word = _SPELLINGS.get(typed.lower(), typed.replace("’", "'"))[:_WORD_PREFIX]
        before = index > 0 and offsets[index - 1][1] == offsets[index][0]
        after = index + 1 < len(raw) and offsets[index][1] == offsets[index + 1][0]
        if word == '"':
            if typed != '"':
                quoted = typed in _OPENING_QUOTES
            else:
                quoted = after if before != after else not quoted and index + 1 < len(raw)
            left, right = not quoted, quoted
        elif word == "'":
            right = typed in "`‘" or (after and not before)
            left = not right
        elif word in ("-", "/", "@", "_"):
            left = right = before and after
        else:
            left, right = word.lower() in _CLINGS_LEFT, word in _CLINGS_RIGHT
        line += "" if clings or left else " "
        start = len(line)
        line += word.lower() if lower else word
        places.append((start, len(line)))
        clings = right
    return line, places
