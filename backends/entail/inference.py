"""A pretrained natural language inference model, for premises of any length."""

from collections.abc import Sequence
from typing import NamedTuple

from scipy.special import softmax

from framekit.errors import BackendError

from ..runtime.pairs import PairClassifier

DEFAULT = "cross-encoder/nli-deberta-v3-base"
"""Trained on SNLI and MNLI only."""

# In word pieces. These models learnt from short premises, and guess wildly on 500 pieces.
_WINDOW = 200


class Judgement(NamedTuple):
    """Three probabilities that sum to 1."""

    entailment: float
    contradiction: float
    neutral: float


class InferenceModel:
    """Any sequence classifier whose labels are entailment, contradiction and neutral."""

    def __init__(self, model: str = DEFAULT, device: str | None = None) -> None:
        self._classifier = PairClassifier(model, device, _WINDOW)
        labels = [label.lower() for label in self._classifier.labels]
        if sorted(labels) != sorted(Judgement._fields):
            raise BackendError(f"{model} is no NLI model: its labels are {', '.join(labels)}")
        self._columns = [labels.index(name) for name in Judgement._fields]

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
        """Judge (premise, hypothesis) pairs. Of a long premise, the least neutral window counts."""
        return [min(found, key=lambda x: x.neutral) for found in self.judge_windows(pairs)]

    def judge_windows(self, pairs: Sequence[tuple[str, str]]) -> list[list[Judgement]]:
        """Judge each hypothesis against every window of its premise."""
        for premise, hypothesis in pairs:
            if self._classifier.splits_second(premise, hypothesis):
                raise BackendError(f"too long a hypothesis for the model: {hypothesis[:40]!r}...")
        return [
            [Judgement(*row) for row in softmax(logits[:, self._columns].astype(float), 1).tolist()]
            for logits in self._classifier.logits(pairs)
        ]
