"""The annotation loop of Ahmed et al. (2023), for a person and for a simulation alike."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]
"""A square matrix with a score for every two mentions of a topic."""


@dataclass(frozen=True)
class Candidates:
    """The clusters that a mention may join, best first.

    Each is known by its best member. `best` is that member's score, and `mean` that of all.
    """

    members: NDArray[np.intp]
    best: Scores
    mean: NDArray[np.float64]
    sizes: NDArray[np.intp]

    def __len__(self) -> int:
        return len(self.members)


@runtime_checkable
class Stopping(Protocol):
    """A ranker that has learned when more candidates are not worth showing."""

    def chances(self, candidates: Candidates, /) -> NDArray[np.float64]:
        """Give each candidate's chance of being right once those before it were wrong."""
        ...


def worth_showing(ranker: Stopping, candidates: Candidates, least: float) -> int:
    """Count the candidates up to the last whose chance is at least `least`."""
    if not len(candidates):
        return 0
    return int(np.flatnonzero(ranker.chances(candidates) >= least).max(initial=-1)) + 1


class Loop:
    """The clusters built so far from a topic's mentions, which are numbered and taken in order."""

    def __init__(self, size: int) -> None:
        self.labels = np.zeros(size, np.intp)
        self.target = 0
        self._next_label = 0

    @property
    def done(self) -> bool:
        """Whether every mention has its cluster."""
        return self.target == len(self.labels)

    def candidates(self, scores: Scores) -> Candidates:
        """Rank the clusters for the target by their best member; the older wins a tie."""
        labels, row = self.labels[: self.target], scores[self.target, : self.target]
        order = np.lexsort((labels, -row))
        members = order[np.sort(np.unique(labels[order], return_index=True)[1])]
        sizes = np.bincount(labels)[labels[members]]
        mean = np.bincount(labels, row)[labels[members]] / sizes
        return Candidates(members, row[members], mean, sizes)

    def cluster_of(self, member: int) -> list[int]:
        """List the mentions that are in one cluster with `member`."""
        return np.flatnonzero(self.labels[: self.target] == self.labels[member]).tolist()

    def settle(self, member: int | None) -> None:
        """Put the target with `member`, or with `None` in a new cluster, and move on."""
        self.labels[self.target] = self._new_label() if member is None else self.labels[member]
        self.target += 1

    def merge(self, members: Iterable[int]) -> None:
        """Make one cluster of the clusters of these mentions."""
        settled, labels = self.labels[: self.target], self.labels[list(members)]
        settled[np.isin(settled, labels)] = labels.min()

    def split(self, members: Iterable[int]) -> None:
        """Move these mentions into a new cluster of their own."""
        self.labels[list(members)] = self._new_label()

    def _new_label(self) -> int:
        self._next_label += 1
        return self._next_label - 1
