"""The `overlap` baseline: how much of the hypothesis's wording the text has."""

from collections.abc import Sequence

import numpy as np

from framekit import Document
from framekit.entailment import THRESHOLD
from framekit.lexicon.matching import form_of


class WordOverlap:
    """Says entailed where the text has at least `share` of the hypothesis's words."""

    def __init__(self, share: float = 0.6) -> None:
        self._share = share

    def score(self, pairs: Sequence[tuple[Document, Document]], /) -> list[float]:
        """Return each pair's overlap, stretched so that `share` lands on a half."""
        shares = [overlap(text.text, hypothesis.text) for text, hypothesis in pairs]
        return [float(x) for x in np.interp(shares, (0, self._share, 1), (0, THRESHOLD, 1))]


def overlap(text: str, hypothesis: str) -> float:
    """Return the share of the hypothesis's distinct words that the text has too."""
    asked = {word for word in form_of(hypothesis) if word[:1].isalnum()}
    return len(asked.intersection(form_of(text))) / max(1, len(asked))
