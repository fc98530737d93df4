"""Whether a page supports a claim, refutes it or is merely related."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol, runtime_checkable

from ..backends import PairScorer
from ..errors import BackendError
from ..model.base import Model
from ..model.excerpt import Excerpt
from .pages import Page
from .passages import sentences_in

DEFAULT = "nli"
BUNDLED = "features"
"""The backend that the base install has."""

StanceLabel = Literal["supportive", "refutative", "related"]


class Reading(NamedTuple):
    """A backend's chances of support and refutation, and the deciding sentences' numbers."""

    support: float
    refute: float
    sentences: Sequence[int]

    @property
    def score(self) -> float:
        """1 for certain support, 0 for certain refutation, and 0.5 for neither."""
        return (1 + self.support - self.refute) / 2


@runtime_checkable
class StanceReader(Protocol):
    """What a stance backend may offer beside `score`, to weigh a page's sentences together."""

    def read(self, pairs: Sequence[tuple[str, Sequence[str]]], /) -> Sequence[Reading]:
        """Judge each claim against some sentences, of which there is at least one."""
        ...


class Stance(Model):
    """A label with the chances behind it, and the sentences that decided it."""

    label: StanceLabel
    support: float
    refute: float
    sentences: tuple[Excerpt, ...]


def stances(pairs: Sequence[tuple[str, Page]], scorer: PairScorer[str, str]) -> list[Stance]:
    """Judge each claim against a page.

    A scorer that cannot `read` scores each sentence, and the one farthest from 0.5 decides.
    """
    spans = [sentences_in(page.text) or [(0, 0)] for _, page in pairs]
    asked = [
        (claim, [" ".join(page.text[start:end].split()) for start, end in found])
        for (claim, page), found in zip(pairs, spans, strict=True)
    ]
    if isinstance(scorer, StanceReader):
        readings = scorer.read(asked)
    else:
        readings = [_by_sentence(scorer, *pair) for pair in asked]
    return [
        Stance(
            label=label_of(reading),
            support=reading.support,
            refute=reading.refute,
            sentences=tuple(page.quote(*found[n]) for n in sorted(reading.sentences)),
        )
        for (_, page), found, reading in zip(pairs, spans, readings, strict=True)
    ]


def label_of(reading: Reading) -> StanceLabel:
    """Return the likeliest of the three labels."""
    if 1 - reading.support - reading.refute >= max(reading.support, reading.refute):
        return "related"
    return "supportive" if reading.support > reading.refute else "refutative"


def checked_scores(scorer: PairScorer[str, str], pairs: Sequence[tuple[str, str]]) -> list[float]:
    """Run a scorer, and refuse anything but one score from 0 to 1 for each pair."""
    scores = [float(score) for score in scorer.score(pairs)] if pairs else []
    if len(scores) != len(pairs) or not all(0 <= score <= 1 for score in scores):
        raise BackendError("a pair scorer must return one score from 0 to 1 for each pair")
    return scores


def _by_sentence(scorer: PairScorer[str, str], claim: str, sentences: Sequence[str]) -> Reading:
    leanings = [2 * s - 1 for s in checked_scores(scorer, [(claim, one) for one in sentences])]
    leaning = max(leanings, key=abs)
    return Reading(max(leaning, 0), max(-leaning, 0), [leanings.index(leaning)])
