"""Scoring the mentions of a topic with any pair scorer."""

from collections.abc import Sequence
from itertools import combinations
from os import PathLike, fspath
from typing import Protocol, runtime_checkable

import numpy as np

from ..backends import PairScorer, ScorerLike, as_scorer
from ..errors import BackendError, FramekitError
from .loop import Scores
from .mentions import Mention

Ranker = PairScorer[Mention, Mention]
RankerLike = ScorerLike[Mention, Mention]

DEFAULT = "events"
BLOCK = 500
"""The most mentions that are scored against each other at once."""
LARGEST_TOPIC = 5000
"""The most mentions in a topic that is annotated, since that needs a score for every pair."""


@runtime_checkable
class TopicRanker(Protocol):
    """A ranker that takes a whole topic, which is faster and lets it weigh a pair's rivals."""

    def score_all(self, mentions: Sequence[Mention], /) -> Scores:
        """Return a symmetric matrix of scores from 0 to 1."""
        ...


def ranker_of(backend: RankerLike | None = None, **options: object) -> Ranker:
    """Load a ranker by name or folder, or wrap a function of two mentions."""
    return as_scorer("coref", DEFAULT if backend is None else backend, **options)


def name_of(backend: RankerLike | None) -> str:
    """Name a ranker for people."""
    if backend is None or isinstance(backend, str | PathLike):
        return fspath(backend or DEFAULT).removeprefix("coref.")
    return getattr(backend, "__name__", type(backend).__name__)


def score_matrix(ranker: Ranker, mentions: Sequence[Mention]) -> Scores:
    """Score every two mentions."""
    size = len(mentions)
    if size > LARGEST_TOPIC:
        raise FramekitError(
            f"a topic has {size} mentions, and the limit for annotation is {LARGEST_TOPIC}; "
            "give the documents narrower topics, or none to have them grouped"
        )
    if size <= BLOCK:
        return _block(ranker, mentions)
    scores = np.zeros((size, size), np.float32)
    for halves in combinations(np.array_split(np.arange(size), -(-2 * size // BLOCK)), 2):
        both = np.concatenate(halves)
        scores[np.ix_(both, both)] = _block(ranker, [mentions[index] for index in both])
    return scores


def _block(ranker: Ranker, mentions: Sequence[Mention]) -> Scores:
    size = len(mentions)
    if size < 2:
        return np.ones((size, size), np.float32)
    if isinstance(ranker, TopicRanker):
        return _checked(ranker.score_all(mentions), (size, size))
    pairs = list(combinations(mentions, 2))
    scores = np.zeros((size, size), np.float32)
    scores[np.triu_indices(size, 1)] = _checked(ranker.score(pairs), (len(pairs),))
    return np.asarray(scores + scores.T + np.eye(size), np.float32)


def _checked(values: Sequence[float] | Scores, shape: tuple[int, ...]) -> Scores:
    scores = np.asarray(values, np.float32)
    if scores.shape != shape:
        raise BackendError(f"the ranker gave scores of shape {scores.shape}, not {shape}")
    if not ((scores >= 0) & (scores <= 1)).all():
        raise BackendError("the ranker gave a score that is not between 0 and 1")
    return scores
