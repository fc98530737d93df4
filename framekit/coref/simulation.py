"""Replaying annotation against gold clusters, to measure what a ranker saves."""

import random
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from typing import Literal

from tqdm import tqdm

from ..errors import FramekitError
from ..inputs import Corpus
from ..model import Document
from ..plotting import chart
from .loop import Candidates, Loop, Scores, Stopping, worth_showing
from .mentions import Mention, documents_in
from .ranking import RankerLike, name_of, ranker_of, score_matrix
from .topics import grouped, topics_of

KS = (
    *(quarters / 4 for quarters in range(4, 24)),
    *(halves / 2 for halves in range(12, 24)),
    *range(12, 21),
)
STOPS = (0.5, 0.3, 0.2, 0.15, 0.1, 0.07, 0.05, 0.04, 0.03, 0.025, 0.02, 0.015, 0.01, 0.007, 0.005)

Topic = tuple[Scores, Sequence[Hashable]]
"""A topic's scores, and the gold cluster of each of its mentions."""


@dataclass(frozen=True)
class Run:
    """One replay of a corpus. `possible` counts the mentions whose cluster already existed.

    A `fixed-k` run shows `k` candidates. A `stopping` run shows those whose chance reaches `stop`.
    """

    ranker: str
    protocol: Literal["fixed-k", "stopping"]
    k: float | None
    stop: float | None
    comparisons: int
    recall: float
    hits: int
    possible: int


def simulate(
    documents: Corpus,
    backend: RankerLike | None = None,
    *,
    ks: Iterable[float] | None = None,
    stops: Iterable[float] | None = None,
    seed: int = 0,
    **options: object,
) -> list[Run]:
    """Replay annotation for each `k` and, if the ranker has learned to stop, for each `stop`.

    With neither given, both curves are drawn in full.
    """
    full = ks is None and stops is None
    ks, stops = (KS, STOPS) if full else (list(ks or ()), list(stops or ()))
    if not all(0 <= k < float("inf") for k in ks) or not all(0 <= stop <= 1 for stop in stops):
        raise FramekitError("k must be 0 or more, and a stop between 0 and 1")
    corpus = documents_in(documents)
    if all(instance.cluster is None for document in corpus for instance in document.frames):
        raise FramekitError("a simulation needs gold clusters, and no mention has one")
    ranker, name = ranker_of(backend, **options), name_of(backend)
    if stops and not full and not isinstance(ranker, Stopping):
        raise FramekitError(f"the ranker {name} has not learned when to stop; give k instead")
    topics = [
        (score_matrix(ranker, mentions), gold_of(mentions, corpus))
        for mentions in tqdm(topics_of(corpus), unit=" topics", disable=None, leave=False)
    ]
    runs = [Run(name, "fixed-k", k, None, *replay(topics, top(k, seed))) for k in ks]
    if isinstance(ranker, Stopping):
        for stop in stops:
            shown = partial(worth_showing, ranker, least=stop)
            runs.append(Run(name, "stopping", None, stop, *replay(topics, shown)))
    return runs


def gold_of(mentions: Iterable[Mention], documents: Sequence[Document]) -> list[Hashable]:
    """Look up each mention's cluster. A mention that has none is alone."""
    places = [mention.place for mention in mentions]
    clusters = [documents[number].frames[index].cluster for number, index in places]
    return [place if name is None else name for place, name in zip(places, clusters, strict=True)]


def top(k: float, seed: int = 0) -> Callable[[Candidates], int]:
    """Show the whole part of `k`, and one more with the probability of its fraction."""
    draw = random.Random(seed).random
    return lambda candidates: int(k) + (draw() < k % 1)


def replay(
    topics: Iterable[Topic], shown: Callable[[Candidates], int]
) -> tuple[int, float, int, int]:
    """Answer from gold. Return the comparisons, the recall, the hits and the possible hits."""
    comparisons = hits = possible = 0
    for scores, gold in topics:
        loop, seen = Loop(len(gold)), set()
        for truth in gold:
            candidates = loop.candidates(scores)
            match = None
            for member in candidates.members[: shown(candidates)].tolist():
                comparisons += 1
                if gold[member] == truth:
                    match = member
                    break
            hits += match is not None
            possible += truth in seen
            seen.add(truth)
            loop.settle(match)
    return comparisons, hits / possible if possible else 1.0, hits, possible


def comparisons_at(runs: Iterable[Run], recall: float = 0.97) -> float | None:
    """Read off one curve where it first reaches a recall, by linear interpolation."""
    below = None
    for run in sorted(runs, key=lambda run: run.comparisons):
        if run.recall >= recall:
            if below is None:
                return run.comparisons
            share = (recall - below.recall) / (run.recall - below.recall)
            return below.comparisons + share * (run.comparisons - below.comparisons)
        below = run
    return None


def curves(runs: Sequence[Run]) -> list[list[Run]]:
    """Group runs by ranker and protocol."""
    return grouped(runs, [(run.ranker, run.protocol) for run in runs])


def plot(runs: Sequence[Run], path: str | PathLike[str]) -> None:
    """Draw recall against comparisons, as PNG, SVG or PDF."""
    rankers = list(dict.fromkeys(run.ranker for run in runs))
    with chart(path) as axes:
        from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

        for curve in curves(runs):
            points = sorted((run.comparisons, run.recall) for run in curve)
            name, protocol = curve[0].ranker, curve[0].protocol
            style = f"C{rankers.index(name)}" + (".-" if protocol == "fixed-k" else ".--")
            label = f"{name}, {protocol}".replace("$", r"\$")
            axes.plot(*zip(*points, strict=True), style, label=label)
        axes.set(xscale="log", xlabel="comparisons", ylabel="recall")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 3, 5)))
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.grid(alpha=0.3)
        axes.legend(loc="lower right")
