"""The lemma baseline of Ahmed et al. (2023)."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from framekit.coref import Mention
from framekit.coref.loop import Scores
from framekit.stemming import STOP_WORDS, words
from framekit.wordnet import wordnet

from .matrix import MatrixRanker, jaccard, shared

_PARTICLES = STOP_WORDS | {"up", "down", "out", "off", "over", "away", "back", "around", "not"}


class LemmaRanker(MatrixRanker):
    """0.7 if the triggers share a lemma, plus 0.3 times the Jaccard index of the sentences."""

    threshold = 0.7

    def score_all(self, mentions: Sequence[Mention], /) -> Scores:
        """Score every two mentions."""
        same = shared(lemmas(head_of(mention.trigger)) for mention in mentions) > 0
        sentences = jaccard(words(mention.context) for mention in mentions)
        return np.minimum(0.7 * same + 0.3 * sentences, 1).astype(np.float32)


def head_of(trigger: str) -> str:
    """Pick a trigger's main word: the last before its first particle or preposition.

    >>> head_of("checked into"), head_of("a double murder")
    ('checked', 'murder')
    """
    found, head = words(trigger), ""
    for word in found:
        if word not in _PARTICLES:
            head = word
        elif head:
            break
    return head or "".join(found[:1])


@lru_cache(maxsize=50_000)
def lemmas(word: str) -> frozenset[str]:
    """Return the likeliest lemma of a word as a verb and as a noun, or else the word."""
    found = [entry[:-2] for pos in "vn" for entry in wordnet().lemmas(word, pos)[:1]]
    return frozenset(filter(None, found or [word]))
