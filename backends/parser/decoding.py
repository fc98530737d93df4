"""From logits to frames and to a consistent set of arguments."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framekit.lexicon.matching import Match
from framekit.model import Argument, Document, Frame, Span

from .folder import Scale

_REQUIRED = 0.5  # a role that a chosen one requires passes at this share of the threshold


@dataclass(frozen=True)
class RoleScores:
    """A trigger's likeliest filler spans, as character offsets, before any choice among them.

    `probabilities` has a row for each span and a column for each role. `fillers` is each span's
    probability of filling any role.
    """

    offsets: Sequence[tuple[int, int]]
    roles: Sequence[str]
    probabilities: NDArray[Any]
    fillers: NDArray[Any]

    @property
    def spans(self) -> list[Span]:
        """The offsets as spans."""
        return [Span(start=start, end=end) for start, end in self.offsets]


def softmax(logits: NDArray[Any], axis: int = -1) -> NDArray[Any]:
    """Normalise logits. SciPy's would add its import to every cold start."""
    raised: NDArray[Any] = np.exp(logits - logits.max(axis, keepdims=True))
    return raised / raised.sum(axis, keepdims=True)  # type: ignore[no-any-return]


def best_frame(
    match: Match, units: NDArray[Any], any_frame: NDArray[Any], names: Sequence[str]
) -> tuple[str, str | None, float]:
    """Return the likeliest of the lexicon's frames for a word, or of all for an unlisted word.

    Returns the frame, its lexical unit and its probability.
    """
    if not match.units:
        beliefs = softmax(any_frame)
        return names[int(beliefs.argmax())], None, float(beliefs.max())
    shares = list(zip(softmax(units[: len(match.units)]).tolist(), match.units, strict=True))
    totals: dict[str, float] = defaultdict(float)
    for share, unit in shares:
        totals[unit.frame] += share
    _, best = max(shares, key=lambda pair: (totals[pair[1].frame], pair[0]))
    return best.frame, best.name, totals[best.frame]


def role_probabilities(
    logits: NDArray[Any], empty: NDArray[Any]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Combine each span's choice of role with each role's choice of span, for several triggers."""
    by_span = softmax(np.concatenate([logits, np.zeros_like(logits[..., :1])], 2), 2)
    by_role = softmax(np.concatenate([logits, empty[:, None]], 1), 1)
    return np.sqrt(by_span[..., :-1] * by_role[:, :-1]), 1 - by_span[..., -1]


def choose_arguments(
    document: Document, frame: Frame, scores: RoleScores, scale: Scale, joins_repeats: bool
) -> list[Argument]:
    """Take fillers best first, with no overlap and no two roles that exclude each other."""
    calibrated = scale(scores.probabilities)
    rows, columns = np.nonzero(calibrated >= max(scale.threshold * _REQUIRED, 1e-3))
    ranked = sorted(
        zip(calibrated[rows, columns].tolist(), rows.tolist(), columns.tolist(), strict=True)
    )[::-1]
    chosen: list[tuple[int, int, str, float]] = []
    filled, barred, required = set[str](), set[str](), set[str]()
    for score, row, column in ranked:
        role, (start, end) = frame.elements[column], scores.offsets[row]
        needed = role.name in required and role.name not in filled
        if score < scale.threshold and not needed:
            continue
        if role.name in barred or not filled.isdisjoint(role.excludes):
            continue
        if all(end <= left or right <= start for left, right, _, _ in chosen):
            chosen.append((start, end, role.name, round(score, 4)))
            filled.add(role.name)
            barred.update(role.excludes)
            required.update(role.requires)
    groups = defaultdict(list)
    for start, end, name, score in sorted(chosen):
        groups[name, None if joins_repeats else start].append((Span(start=start, end=end), score))
    return [
        Argument(role=name, spans=spans, text=document.text_of(spans), score=min(marks))
        for (name, _), parts in groups.items()
        for spans, marks in [zip(*parts, strict=True)]
    ]
