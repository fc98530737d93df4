"""Accuracy, precision, recall and F1 of source validation."""

from collections.abc import Sequence

from ..errors import FramekitError
from ..model import SourcePair
from .alignment import Score
from .result import Evaluation


def evaluate_validation(gold: Sequence[SourcePair], predicted: Sequence[SourcePair]) -> Evaluation:
    """Score `valid_source` over pairs that are lined up. A valid source is the positive class."""
    truth, guesses = _labels(gold, "gold"), _labels(predicted, "predicted")
    right = sum(label == guess for label, guess in zip(truth, guesses, strict=True))
    return Evaluation(
        {"valid_source": Score.of_labels(guesses, truth)},
        {"accuracy": right / len(truth) if truth else 0.0},
        {"pairs": len(truth)},
    )


def _labels(pairs: Sequence[SourcePair], side: str) -> list[bool]:
    for number, pair in enumerate(pairs, 1):
        if pair.valid_source is None:
            raise FramekitError(f"{side} pair {pair.id or number} has no valid_source")
    return [bool(pair.valid_source) for pair in pairs]
