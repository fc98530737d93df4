"""Scoring predictions against gold annotation."""

from .alignment import Alignment, Interval, Match, Score, align, bootstrap
from .evaluation import evaluate
from .result import Evaluation

__all__ = [
    "Alignment",
    "Evaluation",
    "Interval",
    "Match",
    "Score",
    "align",
    "bootstrap",
    "evaluate",
]
