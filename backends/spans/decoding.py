"""From logits to the filler that is expected to score best."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from framekit.metrics.ceaf_rme import soft_match

from ..parser.decoding import softmax
from ..source.reading import Floats
from .networks import Weights, rank

_SHORTLIST = 12
_EXACT_SHARE = 0.5
_OFFERED_BONUS = 1.5  # offered candidates are few, and the filler is nearly always among them


def chances_of(rankers: Sequence[Weights], inputs: Weights, offered: bool = False) -> Floats:
    """Return each [role, candidate]'s probability. What a row lacks of 1 is for no filler."""
    found = []
    for weights in rankers:
        logits, empty = rank(weights, inputs)
        found.append(softmax(np.column_stack([logits + _OFFERED_BONUS * offered, empty]))[:, :-1])
    return np.asarray(np.mean(found, axis=0))


def unswapped(chances: Floats, inside: NDArray[np.bool_]) -> Floats:
    """Move a role's chances from other roles' sure fillers to its own, where it has one.

    `inside` marks the [role, candidate]s that lie in a filler of which the parser is sure. Rankers
    learn from sources that agree with their reports, and would copy a report that has them swapped.
    """
    wrong = inside.any(axis=0) & ~inside & inside.any(axis=1, keepdims=True)
    own = (chances + 1e-9) * inside
    shares = own / (own.sum(axis=1, keepdims=True) + 1e-12)
    return np.asarray(chances * ~wrong + (chances * wrong).sum(axis=1, keepdims=True) * shares)


def best_filler(chances: Floats, texts: Sequence[str]) -> tuple[int, float]:
    """Return the candidate with the highest expected credit, half exact and half soft.

    Mentions with one text pool their probability, and the likeliest of them stands for all.
    """
    pooled: dict[str, float] = {}
    places: dict[str, int] = {}
    for at in np.argsort(-chances, kind="stable").tolist():
        places.setdefault(texts[at], at)
        pooled[texts[at]] = pooled.get(texts[at], 0.0) + float(chances[at])
    likely = sorted(pooled, key=pooled.__getitem__, reverse=True)[: 2 * _SHORTLIST]
    credit = {
        text: _EXACT_SHARE * pooled[text]
        + (1 - _EXACT_SHARE) * sum(pooled[other] * soft_match(text, other) for other in likely)
        for text in likely[:_SHORTLIST]
    }
    best = max(credit, key=credit.__getitem__)
    return places[best], min(credit[best], 1.0)
