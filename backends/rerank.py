"""Reranking with a pretrained cross-encoder."""

from collections.abc import Sequence

import numpy as np

from framekit.errors import BackendError

from .runtime.pairs import PairClassifier


class CrossEncoderReranker:
    """Scores how relevant a page is to a claim. A long page counts as its best window."""

    def __init__(
        self, model: str = "cross-encoder/ms-marco-MiniLM-L6-v2", device: str | None = None
    ) -> None:
        self._classifier = PairClassifier(model, device)
        if len(self._classifier.labels) > 2:
            raise BackendError(f"{model} is no reranker: it gives more than one score")

    def score(self, pairs: Sequence[tuple[str, str]], /) -> Sequence[float]:
        """Score each (claim, page) pair from 0 to 1."""
        odds = [
            (rows[:, 0] if rows.shape[1] == 1 else rows[:, 1] - rows[:, 0]).max()
            for rows in self._classifier.logits(pairs)
        ]
        return [float(chance) for chance in np.exp(-np.logaddexp(0, -np.array(odds, np.float64)))]
