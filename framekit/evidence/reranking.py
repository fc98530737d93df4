"""A second look at the best pages, with a model that reads the claim beside each."""

from collections.abc import Mapping

from ..backends import PairScorer
from ..stemming import stems
from .pages import Page
from .passages import sentences_in
from .query import Pattern
from .stance import checked_scores

DEFAULT = "cross-encoder"
DEPTH = 20
FLOOR = 0.35
"""A page with less than this share of the best page's score is not worth the reranker's time."""

# Against 1 for the best page's first score. Fitted on WiCE dev.
_READING = 0.53
_LIKENESS = 0.93

_SENTENCES = 2
_REPEATED = 0.3  # what a word is still worth in the second sentence


def reranked(
    claim: str,
    words: Mapping[Pattern, float],
    ranked: list[tuple[float, Page]],
    reranker: PairScorer[str, str],
) -> list[tuple[float, Page]]:
    """Add the reranker's view to the first ranking's, which alone knows the claim's context.

    `words` weighs the claim's stems. A page also gains by its likeness to the other good ones.
    """
    import numpy as np

    from ..tfidf import tf_idf

    if not ranked:
        return []
    pages = [page for _, page in ranked]
    shares = np.array([score for score, _ in ranked]) / ranked[0][0]
    read = pages[: min(DEPTH, (shares >= FLOOR).sum())]
    chances = np.zeros(len(pages))
    chances[: len(read)] = checked_scores(reranker, [(claim, _gist(p, words)) for p in read])
    # Half the log odds, since such models are too sure.
    reading = chances**0.5 / (chances**0.5 + (1 - chances) ** 0.5)

    vectors, votes = tf_idf(page.text for page in pages[:DEPTH]), shares[:DEPTH] ** 4
    cosines = (vectors @ vectors.T).toarray() * (1 - np.eye(len(votes)))
    likeness = np.pad(cosines @ votes / votes.sum(), (0, len(pages) - len(votes)))

    fused = (shares + _READING * reading + _LIKENESS * likeness) / (1 + _READING + _LIKENESS)
    return sorted(zip(fused.tolist(), pages, strict=True), key=lambda pair: -pair[0])


def _gist(page: Page, words: Mapping[Pattern, float]) -> str:
    """Take the title and the sentences that cover most of the claim. The rest only distracts."""
    sentences = [page.text[start:end] for start, end in sentences_in(page.text)]
    left = {number: set(stems(sentence)) for number, sentence in enumerate(sentences)}
    worth = dict(words)
    chosen: list[int] = []
    while left and len(chosen) < _SENTENCES:
        chosen.append(max(left, key=lambda n: sum(w for s, w in worth.items() if s in left[n])))
        worth |= {stem: _REPEATED * words[stem] for stem in words.keys() & left.pop(chosen[-1])}
    text = " ".join(sentences[number] for number in sorted(chosen))
    return f"{page.title}\n{text}" if page.title else text
