"""Stance from a pretrained inference model, weighed together with the `features` backend."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import numpy as np

from framekit.errors import MissingExtraError
from framekit.evidence import Reading

from ..entail.inference import DEFAULT, InferenceModel, Judgement
from ..runtime.trees import Classifier
from .comparison import DATA, Comparison, compare
from .features import FeatureStance, SentenceReader

PREMISE = 2
"""How many of the closest sentences the model reads."""
INPUTS = ("features support", "features refute", "entailment", "contradiction")
"""Each is a log of odds against "related" or "neutral"."""


def premise_of(sentences: Sequence[str], comparison: Comparison) -> str:
    """Join the closest sentences in the page's order."""
    return " ".join(sentences[number] for number in sorted(comparison.closest[:PREMISE]))


def inputs_of(reading: Reading, judgement: Judgement) -> list[float]:
    """Return the row that the last classifier takes."""
    rest = 1 - reading.support - reading.refute
    own, model = np.log(np.maximum([(reading.support, reading.refute, rest), judgement], 1e-6))
    return [*(own[:2] - own[2]), *(model[:2] - model[2])]


class InferenceStance(SentenceReader):
    """An NLI model alone calls most scientific evidence neutral, so it has only one vote."""

    def __init__(
        self, model: str = DEFAULT, device: str | None = None, weights: str | PathLike[str] = DATA
    ) -> None:
        try:
            self._model = InferenceModel(model, device)
        except MissingExtraError as error:
            raise MissingExtraError(f"{error} (or use --backend features)") from error
        self._features = FeatureStance(weights)
        self._both = Classifier.load(Path(weights, "nli.npz"), INPUTS)

    def read(self, pairs: Sequence[tuple[str, Sequence[str]]], /) -> Sequence[Reading]:
        """Judge each claim against its closest sentences."""
        compared = [compare(claim, sentences) for claim, sentences in pairs]
        judged = self._model.judge(
            [
                (premise_of(sentences, comparison), claim)
                for (claim, sentences), comparison in zip(pairs, compared, strict=True)
            ]
        )
        readings = []
        for comparison, judgement in zip(compared, judged, strict=True):
            row = inputs_of(self._features.judge(comparison), judgement)
            support, refute, _ = self._both.probabilities(row)[0].tolist()
            readings.append(Reading(support, refute, comparison.closest[:PREMISE]))
        return readings
