"""Clustering mentions without a person."""

import logging
from collections import Counter
from collections.abc import Sequence

import numpy as np
from tqdm import tqdm

from ..errors import FramekitError
from ..inputs import Corpus
from ..model import Document
from ..stemming import stems
from .mentions import Mention, documents_in, with_clusters
from .ranking import BLOCK, Ranker, RankerLike, ranker_of, score_matrix
from .topics import average_linkage, group_texts, grouped, topics_of

_log = logging.getLogger(__name__)

_Cluster = list[Mention]


def cluster(
    documents: Corpus,
    backend: RankerLike | None = None,
    *,
    threshold: float | None = None,
    **options: object,
) -> list[Document]:
    """Return the documents, in order, with a `cluster` on each frame instance.

    Within a topic, two clusters merge while the average score between them reaches `threshold`.
    The default is the ranker's own `threshold`, or 0.5.
    """
    if threshold is not None and not 0 <= threshold <= 1:
        raise FramekitError(f"the threshold must be between 0 and 1, not {threshold}")
    ranker = ranker_of(backend, **options)
    least = getattr(ranker, "threshold", 0.5) if threshold is None else threshold
    corpus = with_events(documents_in(documents))
    clusters = [
        found
        for topic in tqdm(topics_of(corpus), unit=" topics", disable=None, leave=False)
        for found in _cluster_topic(ranker, topic, least)
    ]
    places = sorted(sorted(mention.place for mention in found) for found in clusters)
    names = {place: f"e{number}" for number, some in enumerate(places, 1) for place in some}
    return with_clusters(corpus, names)


def with_events(documents: list[Document]) -> list[Document]:
    """Have the parser find the mentions of a corpus that is bare text: the situations in it."""
    if not documents or any(d.frames or "frames" in d.model_fields_set for d in documents):
        return documents
    from ..parsing import parse_many
    from ..sources.events import is_event

    _log.info("the documents have no mentions, so the parser finds them")
    return [
        parsed.replace(frames=[*filter(is_event, parsed.frames)])
        for parsed in parse_many(documents)
    ]


def _cluster_topic(ranker: Ranker, mentions: list[Mention], least: float) -> list[_Cluster]:
    """Cluster a topic, in blocks if it is large, so that the cost is linear in its size."""
    if len(mentions) <= BLOCK:
        return grouped(mentions, average_linkage(score_matrix(ranker, mentions), least))
    blocks = [
        _cluster_topic(ranker, block, least) for block in _even_parts(_story_by_story(mentions))
    ]
    return _join_blocks(ranker, blocks, least)


def _story_by_story(mentions: list[Mention]) -> list[Mention]:
    documents = grouped(mentions, [mention.place[0] for mention in mentions])
    labels = group_texts([some[0].document.text for some in documents])
    return [mention for story in grouped(documents, labels) for some in story for mention in some]


def _even_parts(mentions: list[Mention]) -> list[list[Mention]]:
    count = -(-len(mentions) // BLOCK)
    edges = [len(mentions) * part // count for part in range(count + 1)]
    return [mentions[edges[part] : edges[part + 1]] for part in range(count)]


def _join_blocks(ranker: Ranker, blocks: list[list[_Cluster]], least: float) -> list[_Cluster]:
    """Merge clusters that blocks cut apart, by comparing one member of each.

    Members with the same trigger share a block. Rounds go on while they shrink the number of
    clusters by a tenth, which bounds the sum of their costs.
    """
    clusters = [found for block in blocks for found in block]
    origin = {m: number for number, block in enumerate(blocks) for found in block for m in found}
    triggers = {mention: " ".join(stems(mention.trigger)) for mention in origin}
    frequency = Counter(triggers.values())
    while True:
        led = {max(c, key=lambda m: (frequency[triggers[m]], triggers[m])): c for c in clusters}
        leaders = sorted(led, key=lambda leader: (triggers[leader], origin[leader]))
        clusters = [
            [mention for leader in group for mention in led[leader]]
            for part in _even_parts(leaders)
            for group in _across(ranker, part, [origin[leader] for leader in part], least)
        ]
        if len(leaders) <= BLOCK or len(clusters) > 0.9 * len(leaders):
            return clusters


def _across(
    ranker: Ranker, leaders: list[Mention], origins: Sequence[int], least: float
) -> list[_Cluster]:
    # Clusters of one block were kept apart on the evidence of all their members.
    scores = score_matrix(ranker, leaders) * np.not_equal.outer(origins, origins)
    return grouped(leaders, average_linkage(scores, least))
