"""The ranker that knows nothing."""

import zlib
from collections.abc import Sequence

import numpy as np

from framekit.coref import Mention
from framekit.coref.loop import Scores

from .matrix import MatrixRanker


class RandomRanker(MatrixRanker):
    """Gives each pair a uniform score, which depends only on the two mentions and the seed."""

    def __init__(self, seed: int = 0) -> None:
        self._seed = seed

    def score_all(self, mentions: Sequence[Mention], /) -> Scores:
        """Score every two mentions."""
        keys = [zlib.crc32(ascii((self._seed, m.place, m.context)).encode()) for m in mentions]
        draws = np.array([np.random.default_rng(key).integers(2**63) for key in keys], np.uint64)
        # The high bits of a product of two random odd numbers are uniform.
        products = np.multiply.outer(draws | 1, draws | 1)
        return np.asarray(products / 2.0**64, np.float32)
