"""Asking a backend whether texts entail hypotheses."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Protocol, runtime_checkable

from ..backends import PairScorer, ScorerLike, as_scorer
from ..errors import BackendError, FramekitError
from ..model import Document, EntailmentPair
from .proof import Entailment

DEFAULT_BACKEND = "frames"
THRESHOLD = 0.5

Side = str | Document
Pair = tuple[Document, Document]

_BATCH = 64


@runtime_checkable
class Prover(Protocol):
    """A pair scorer that can also explain itself."""

    def judge(self, pairs: Sequence[Pair], /) -> Sequence[Entailment]:
        """Return a verdict for each (text, hypothesis), in order."""
        ...


def entails(
    text: Side | EntailmentPair,
    hypothesis: Side | None = None,
    backend: ScorerLike[Document, Document] | None = None,
    **options: object,
) -> Entailment:
    """Say whether a text entails a hypothesis. Plain text is parsed, and given frames are used.

    >>> entails("British Aerospace sold Rover to BMW.", "BMW bought Rover.").entailed
    True
    """
    if isinstance(text, EntailmentPair) and hypothesis is None:
        return next(entails_many([text], backend, **options))
    if isinstance(text, EntailmentPair) or hypothesis is None:
        raise TypeError("entails takes a text and a hypothesis, or one EntailmentPair")
    return next(entails_many([(text, hypothesis)], backend, **options))


def entails_many(
    pairs: Iterable[EntailmentPair | tuple[Side, Side]],
    backend: ScorerLike[Document, Document] | None = None,
    **options: object,
) -> Iterator[Entailment]:
    """Judge pairs lazily and in order. A pair's own label is never read."""
    scorer = as_scorer("entail", DEFAULT_BACKEND if backend is None else backend, **options)
    return _judged(scorer, (_documents(pair, n) for n, pair in enumerate(pairs, 1)))


def _judged(scorer: PairScorer[Document, Document], pairs: Iterator[Pair]) -> Iterator[Entailment]:
    while batch := list(islice(pairs, _BATCH)):
        if isinstance(scorer, Prover):
            results = scorer.judge(batch)
        else:
            results = [Entailment(entailed=x >= THRESHOLD, score=x) for x in scorer.score(batch)]
        if len(results) != len(batch) or not all(0 <= x.score <= 1 for x in results):
            raise BackendError("an entailment backend must give each pair a score from 0 to 1")
        yield from results


def _documents(pair: EntailmentPair | tuple[Side, Side], number: int) -> Pair:
    if isinstance(pair, EntailmentPair):
        return pair.text, pair.hypothesis
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise FramekitError(f"item {number} is not a pair of a text and a hypothesis")
    text, hypothesis = (x if isinstance(x, Document) else Document(text=x) for x in pair)
    return text, hypothesis
