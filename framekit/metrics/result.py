"""What an evaluation returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..errors import UnknownNameError
from .alignment import Score


@dataclass(frozen=True)
class Evaluation:
    """Named measures: `scores` have precision, recall and F1, and `rates` are single figures.

    `counts` say how much was scored and how much was left out. `evaluation[name]` is a score.
    """

    scores: Mapping[str, Score] = field(default_factory=dict)
    rates: Mapping[str, float] = field(default_factory=dict)
    counts: Mapping[str, int] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Score:
        if name not in self.scores:
            raise UnknownNameError.among("score", name, self.scores)
        return self.scores[name]

    def __or__(self, other: "Evaluation") -> "Evaluation":
        return Evaluation(
            {**self.scores, **other.scores},
            {**self.rates, **other.rates},
            {**self.counts, **other.counts},
        )

    def as_json(self) -> dict[str, float | Mapping[str, float]]:
        """Return every measure under its name, and the counts under `counts`."""
        scores = {name: score.as_json() for name, score in self.scores.items()}
        return {**scores, **self.rates, "counts": dict(self.counts)}

    def rows(self) -> list[Mapping[str, str | float]]:
        """Return a table with a row for each measure."""
        rows: list[Mapping[str, str | float]] = [
            {"measure": name, "precision": score.precision, "recall": score.recall, "f1": score.f1}
            for name, score in self.scores.items()
        ]
        values = {**self.rates, **self.counts}
        return rows + [{"measure": name, "value": value} for name, value in values.items()]
