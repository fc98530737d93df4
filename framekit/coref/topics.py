"""Topics: the groups of documents within which mentions are compared."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import DisjointSet, fcluster, linkage
from scipy.sparse import csr_array

from ..model import Document
from ..tfidf import tf_idf
from .mentions import Mention, mentions_of

_T = TypeVar("_T")

LIKENESS = 0.12
"""The average cosine at which two groups of documents become one."""
_EXACT = 1000  # documents, all of whose pairs are compared
_KEY_TERMS = 10


def topics_of(documents: Sequence[Document]) -> list[list[Mention]]:
    """Group mentions by their document's topic. Documents without one are grouped by content."""
    numbers = [number for number, document in enumerate(documents) if document.frames]
    loose = [number for number in numbers if documents[number].topic is None]
    found = dict(zip(loose, group_texts([documents[n].text for n in loose]), strict=True))
    keys = [found.get(number, documents[number].topic) for number in numbers]
    return [
        [mention for number in group for mention in mentions_of(documents[number], number)]
        for group in grouped(numbers, keys)
    ]


def grouped(items: Iterable[_T], keys: Iterable[Hashable]) -> list[list[_T]]:
    """Gather the items that share a key, in order of appearance."""
    groups = defaultdict(list)
    for item, key in zip(items, keys, strict=True):
        groups[key].append(item)
    return list(groups.values())


def average_linkage(likeness: NDArray[np.floating], least: float) -> list[int]:
    """Label items by merging groups while the average likeness between two is at least `least`."""
    if len(likeness) < 2:
        return [0] * len(likeness)
    distances = np.maximum(1 - likeness[np.triu_indices(len(likeness), 1)].astype(np.float64), 0)
    return fcluster(linkage(distances, "average"), 1 - least, "distance").tolist()


def group_texts(texts: Sequence[str], likeness: float = LIKENESS) -> list[int]:
    """Label texts so that those of one story share a label. Time grows in step with their number.

    >>> a, b, c = group_texts(["BMW bought Rover.", "Rain floods Leeds.", "Rover is sold to BMW."])
    >>> a == c != b
    True
    """
    if len(texts) < 2:
        return [0] * len(texts)
    vectors = tf_idf(texts)
    labels = [0] * len(texts)
    for part in _neighbourhoods(vectors, likeness):
        if len(part) == 1:
            labels[part[0]] = part[0]
            continue
        rows = vectors[part]
        for group in grouped(part, average_linkage((rows @ rows.T).toarray(), likeness)):
            for member in group:
                labels[member] = group[0]
    return labels


def _neighbourhoods(vectors: "csr_array[np.float64]", likeness: float) -> list[list[int]]:
    """Cut a large collection into parts of bounded size, breaking its weakest links.

    A text is linked to the next two that share one of its weightiest terms.
    """
    size = vectors.shape[0]
    if size <= _EXACT:
        return [list(range(size))]
    shared = np.bincount(vectors.indices)[vectors.indices] > 1
    links = []
    latest: defaultdict[int, list[int]] = defaultdict(list)
    for text in range(size):
        row = slice(*vectors.indptr[text : text + 2])
        keys = vectors.indices[row][np.argsort(-vectors.data[row] * shared[row])[:_KEY_TERMS]]
        links += [(text, other) for other in {o for term in keys for o in latest[term][-2:]}]
        for term in keys:
            latest[term].append(text)
    pairs = np.array(links, np.intp).reshape(-1, 2)
    chunks = np.array_split(pairs, len(pairs) // 20_000 + 1)
    cosines = np.concatenate([(vectors[c[:, 0]] * vectors[c[:, 1]]).sum(axis=1) for c in chunks])
    parts = DisjointSet(range(size))
    for first, second in pairs[np.argsort(-cosines)[: (cosines >= likeness).sum()]].tolist():
        if parts.subset_size(first) + parts.subset_size(second) <= _EXACT:
            parts.merge(first, second)
    return [sorted(part) for part in parts.subsets()]
