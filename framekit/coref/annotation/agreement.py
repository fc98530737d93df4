"""How far annotators agree."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import combinations
from math import comb

from ...metrics.coreference import score_clusters
from ..topics import grouped
from .store import Store


@dataclass(frozen=True)
class Agreement:
    """Two annotators' agreement over the `mentions` that both have decided.

    `kappa` is Cohen's, on whether each two mentions of a topic corefer. It is `None` where both
    gave one and the same answer throughout, which chance would explain.
    """

    first: str
    second: str
    mentions: int
    kappa: float | None
    conll_f1: float
    b_cubed_f1: float


def agreement(store: Store) -> list[Agreement]:
    """Compare every two annotators."""
    labels = {}
    for name in store.annotators():
        loops = [store.state(name, topic).loop for topic in range(len(store.topics))]
        labels[name] = [
            (topic, label)
            for topic, loop in enumerate(loops)
            for label in loop.labels[: loop.target].tolist()
        ]
    found = []
    for first, second in combinations(labels, 2):
        size = min(len(labels[first]), len(labels[second]))  # all go through one order
        ours, theirs = labels[first][:size], labels[second][:size]
        scores = score_clusters(grouped(range(size), ours), grouped(range(size), theirs))
        rates = scores.rates["conll_f1"], scores["b_cubed"].f1
        found.append(Agreement(first, second, size, _kappa(ours, theirs), *rates))
    return found


def _kappa(ours: list[tuple[int, int]], theirs: list[tuple[int, int]]) -> float | None:
    pairs = _links(topic for topic, _ in ours)
    first, second, both = _links(ours), _links(theirs), _links(zip(ours, theirs, strict=True))
    by_chance = first * (pairs - second) + second * (pairs - first)
    return 1 - pairs * (first + second - 2 * both) / by_chance if by_chance else None


def _links(labels: Iterable[Hashable]) -> int:
    return sum(comb(size, 2) for size in Counter(labels).values())
