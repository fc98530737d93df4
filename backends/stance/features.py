"""The stance backend of the base install, which needs no download."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from framekit.evidence import Reading
from framekit.evidence.passages import sentences_in

from ..runtime.trees import Classifier
from .comparison import DATA, Comparison, compare


class SentenceReader:
    """Gives a backend that can `read` the `score` of a pair scorer."""

    def read(self, pairs: Sequence[tuple[str, Sequence[str]]], /) -> Sequence[Reading]:
        """Judge each claim against its sentences."""
        raise NotImplementedError

    def score(self, pairs: Sequence[tuple[str, str]], /) -> Sequence[float]:
        """Score each (claim, text): 1 for support, 0 for refutation and 0.5 for neither."""
        split = [
            (claim, [text[start:end] for start, end in sentences_in(text)] or [""])
            for claim, text in pairs
        ]
        return [reading.score for reading in self.read(split)]


class FeatureStance(SentenceReader):
    """Two logistic regressions: whether a page bears on the claim, and if so which way."""

    def __init__(self, weights: str | PathLike[str] = DATA) -> None:
        sample = compare("", [""])
        self._bearing = Classifier.load(Path(weights, "bearing.npz"), list(sample.bearing))
        self._leaning = Classifier.load(Path(weights, "leaning.npz"), list(sample.leaning))

    def read(self, pairs: Sequence[tuple[str, Sequence[str]]], /) -> Sequence[Reading]:
        """Judge each claim against its sentences, and name the closest as the deciding one."""
        return [self.judge(compare(claim, sentences)) for claim, sentences in pairs]

    def judge(self, comparison: Comparison) -> Reading:
        """Turn features into chances."""
        bears = float(self._bearing.probabilities([*comparison.bearing.values()])[0])
        against = float(self._leaning.probabilities([*comparison.leaning.values()])[0])
        return Reading(bears * (1 - against), bears * against, comparison.closest[:1])
