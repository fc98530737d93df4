"""The default ranker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from framekit.coref import Candidates, Mention, mentions_of
from framekit.coref.loop import Scores
from framekit.coref.ranking import BLOCK
from framekit.coref.topics import grouped
from framekit.coref.training import Labelled
from framekit.errors import BackendError

from ..runtime.folder import Manifest, load_manifest
from ..runtime.trees import Classifier
from .features import STOPPING, clash_table, pair_table, square, stopping_rows, topic_table
from .profiles import Reader, Reading

BUNDLED = Path(__file__).parent / "data"


class EventManifest(Manifest):
    """`threshold` is the average score at which clusters merge."""

    backend: str = "coref.events"
    version: int = 1
    threshold: float


@dataclass(frozen=True)
class Stages:
    """`pairs` scores each pair alone, and `topics` scores it again among its rivals and allies.

    That is multiplied by the chance, from `clashes`, that the two are not from different stories.
    """

    pairs: Classifier
    topics: Classifier
    clashes: Classifier

    def scores(self, readings: Sequence[Reading]) -> Scores:
        """Score every two mentions."""
        if len(readings) < 2:
            return np.ones((len(readings),) * 2, np.float32)
        first = pair_table(readings)
        if first.names != self.pairs.names:
            raise BackendError("this ranker was fitted on other features; train it again")
        second = topic_table(readings, self.pairs.logits(first.rows), first)
        return self.final_scores(readings, second.rows)

    def final_scores(self, readings: Sequence[Reading], rows: NDArray[np.float32]) -> Scores:
        """Score every two mentions, given their rows of `topic_table`."""
        together = self.clashes.probabilities(clash_table(readings).rows)
        return square(self.topics.probabilities(rows) * together, len(readings), 1)


class EventRanker:
    """Compares frames, participants, times, places and embeddings, and knows when to stop.

    `model` is a folder from `train coref`.
    """

    def __init__(self, model: str | PathLike[str] = BUNDLED) -> None:
        self.threshold = load_manifest(EventManifest, model).threshold
        self._stopping = Classifier.load(Path(model, "stopping.npz"), STOPPING)
        self._reader = Reader()
        self._stages = Stages(
            *(Classifier.load(Path(model, f"{n}.npz")) for n in ("pairs", "topics", "clashes"))
        )

    def score_all(self, mentions: Sequence[Mention], /) -> Scores:
        """Score every two mentions, in the light of all the others."""
        return self._stages.scores(self._reader.read(mentions))

    def score(self, pairs: Sequence[tuple[Mention, Mention]], /) -> list[float]:
        """Score each pair, in the light of the other mentions of its two documents."""
        scores: dict[tuple[Mention, Mention], float] = {}
        for group in grouped(pairs, [frozenset(id(m.document) for m in pair) for pair in pairs]):
            documents = {id(mention.document): mention.document for mention in group[0]}
            if sum(len(document.frames) for document in documents.values()) > BLOCK:
                scores |= {pair: float(self.score_all(pair)[0, 1]) for pair in group}
                continue
            mentions = {
                (key, mention.place[1]): replace(mention, document=document)
                for key, document in documents.items()
                for mention in mentions_of(document)
            }
            matrix = self.score_all(list(mentions.values()))
            rows = {key: row for row, key in enumerate(mentions)}
            for pair in group:
                scores[pair] = float(matrix[tuple(rows[id(m.document), m.place[1]] for m in pair)])
        return [scores[pair] for pair in pairs]

    def chances(self, candidates: Candidates, /) -> NDArray[np.float64]:
        """Give each candidate's chance of being right once those before it were wrong."""
        rows = stopping_rows(candidates.best, candidates.mean, candidates.sizes)
        return self._stopping.probabilities(rows)

    @staticmethod
    def train(topics: Sequence[Labelled], folder: Path, *, seed: int = 0) -> None:
        """Fit the stages, the threshold and the rule for stopping."""
        from .fitting import train

        train(topics, folder, seed)
