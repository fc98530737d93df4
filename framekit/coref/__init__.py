"""Event coreference: which mentions, within and across documents, tell of the same event."""

from .clustering import cluster
from .loop import Candidates, Stopping
from .mentions import Mention, mentions_of
from .ranking import TopicRanker
from .simulation import Run, comparisons_at, plot, simulate

__all__ = [
    "Candidates",
    "Mention",
    "Run",
    "Stopping",
    "TopicRanker",
    "cluster",
    "comparisons_at",
    "mentions_of",
    "plot",
    "simulate",
]
