"""TF-IDF vectors, for telling which texts are about the same story."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import regex
from scipy.sparse import csr_array

from .stemming import STOP_WORDS, stem, words

_PRIOR_DOCUMENTS = 50  # so that a word shared by the only two documents still counts as rare
_ADDRESS = regex.compile(r"^https? : / / .*|https?://\S+", regex.MULTILINE)


def story_words(text: str) -> list[str]:
    """Return the content words, but for those of web addresses, which tell of the publisher."""
    return [word for word in words(_ADDRESS.sub("", text)) if word not in STOP_WORDS]


def tf_idf(texts: Iterable[str]) -> "csr_array[np.float64]":
    """Return a row of length 1 for each text that has words."""
    vocabulary: dict[str, int] = {}
    columns: list[int] = []
    counts: list[int] = []
    ends = [0]
    for text in texts:
        terms = Counter(map(stem, story_words(text)))
        columns += [vocabulary.setdefault(term, len(vocabulary)) for term in terms]
        counts += terms.values()
        ends.append(len(columns))
    size, indices = len(ends) - 1, np.array(columns, np.intp)
    rarity = np.log((size + _PRIOR_DOCUMENTS) / np.bincount(indices))
    weights = (1 + np.log(counts)) * rarity[indices]
    rows = np.repeat(np.arange(size), np.diff(ends))
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    return csr_array((weights, indices, np.array(ends)), (size, len(vocabulary) + 1))
