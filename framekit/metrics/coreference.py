"""MUC, B-cubed, CEAF-e, LEA and the CoNLL F1, within and across documents."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from statistics import fmean

from ..model import Document
from .alignment import Score, align
from .result import Evaluation


def evaluate_coreference(
    gold: Sequence[Document], predicted: Sequence[Document], *, singletons: bool = True
) -> Evaluation:
    """Score the clusters of lined-up documents. A mention is known by its document and spans."""
    return score_clusters(_clusters(gold), _clusters(predicted), singletons=singletons)


def score_clusters(
    gold: Iterable[Collection[Hashable]],
    predicted: Iterable[Collection[Hashable]],
    *,
    singletons: bool = True,
) -> Evaluation:
    """Score one clustering against another. Their mentions need not be the same.

    >>> score_clusters(["abc", "d"], ["ab", "c", "d"])["muc"].recall
    0.5
    """
    key, response = (
        [frozenset(cluster) for cluster in side if len(cluster) > (0 if singletons else 1)]
        for side in (gold, predicted)
    )
    overlaps = align(response, key, lambda a, b: len(a & b), keys=iter, one_to_one=False).matches
    sides = [
        (len(response[match.predicted]), int(match.similarity), len(key[match.gold]))
        for match in overlaps
    ]
    mentions = [sum(map(len, side)) for side in (response, key)]
    links = sum(shared - 1 for _, shared, _ in sides)
    scores = {
        "muc": Score.of(links, mentions[0] - len(response), mentions[1] - len(key)),
        "b_cubed": Score(
            sum(shared**2 / size for size, shared, _ in sides),
            mentions[0],
            sum(shared**2 / size for _, shared, size in sides),
            mentions[1],
        ),
        "ceaf_e": align(response, key, _dice, keys=iter).score,
        "lea": Score(
            sum(_resolved(size, shared, other) for size, shared, other in sides),
            mentions[0],
            sum(_resolved(size, shared, other) for other, shared, size in sides),
            mentions[1],
        ),
    }
    conll = fmean(scores[name].f1 for name in ("muc", "b_cubed", "ceaf_e"))
    counts = {
        "gold_mentions": mentions[1],
        "predicted_mentions": mentions[0],
        "gold_clusters": len(key),
        "predicted_clusters": len(response),
    }
    return Evaluation(scores, {"conll_f1": conll}, counts)


def _dice(first: frozenset[Hashable], second: frozenset[Hashable]) -> float:
    return 2 * len(first & second) / (len(first) + len(second))


def _resolved(size: int, shared: int, other: int) -> float:
    """A cluster's size times the share of its links that one other cluster holds."""
    if size == 1:  # its one link is to itself, and only another singleton has that
        return float(other == 1)
    return shared * (shared - 1) / (size - 1)


def _clusters(documents: Sequence[Document]) -> Iterable[list[Hashable]]:
    clusters: defaultdict[Hashable, list[Hashable]] = defaultdict(list)
    for number, document in enumerate(documents):
        seen: Counter[Hashable] = Counter()
        for instance in document.frames:
            spans = tuple(sorted((span.start, span.end) for span in instance.trigger.spans))
            seen[spans] += 1
            mention = number, spans, seen[spans]
            clusters[mention if instance.cluster is None else instance.cluster].append(mention)
    return clusters.values()
