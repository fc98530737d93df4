"""What speaks for a source telling of an event, and what speaks for its telling of another.

No feature counts the source's words or looks at its layout.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import cached_property
from itertools import groupby

import numpy as np
from numpy.typing import ArrayLike

from .query import Query, Survey
from .reading import Floats, Passage, encode, is_date, is_name, is_year

_READ_CLOSELY = 300  # words of the source that the encoder reads
_NEAR = 6  # words; a word this far from a trigger counts 1/e as much as its neighbour
_SYNONYM = 0.7  # the cosine from which two words may mean the same


class Comparison:
    """An event beside a source that has words. `passage` is the one most like the event."""

    def __init__(self, survey: Survey) -> None:
        self._survey, self._query = survey, survey.query
        self._home = home = survey.query.home
        self._places = survey.best(_READ_CLOSELY)
        self._best = survey.at(self._places)
        encode([*self._query.passages, *self._best])
        self._weights = home.rarities * self._query.nearness[self._query.passages.index(home)]
        self._cosines = [home.vectors @ passage.vectors.T for passage in self._best]
        self._anchors = [anchor_in(self._query, passage) for passage in self._best]
        self._recalls = np.array([_mean(c.max(axis=1), self._weights) for c in self._cosines])
        self._top = int((self._recalls + 0.3 * np.array([s for _, s in self._anchors])).argmax())
        self.passage = self._best[self._top]

    def support(self) -> dict[str, float]:
        """Measure how much of the event the source has: anywhere, in one place, and in meaning."""
        survey, query, home = self._survey, self._query, self._home
        found = np.array([key in survey.counts for key in home.stems])
        names = np.array([is_name(home, at) for at in range(len(home.words))])
        figures = np.array([key[0].isdigit() for key in home.stems])
        close = home.rarities * self._closeness
        held = np.array([self._held(passage) for passage in survey.passages], np.float32)
        around = np.maximum.reduce([np.pad(held, ((n, 2 - n), (0, 0)))[1:-1] for n in range(3)])
        local, nearby = (
            rows @ self._weights / (self._weights.sum() + 0.3) for rows in (held, around)
        )
        soft = np.concatenate(self._cosines, axis=1).max(axis=1)
        pooled = np.array([passage.encoded.pooled for passage in self._best])
        alike = np.array([passage.encoded.pooled for passage in query.passages]) @ pooled.T
        triggers = np.array([strength for _, strength in self._anchors])
        return {
            "report words": _mean(
                [k in survey.counts for k in query.weights], query.weights.values()
            ),
            "sentence words": _mean(found, self._weights),
            "near words": _mean(found, close),
            "common words": _mean(found, self._weights * ~names * ~figures),
            "names found": _saturated(found @ (self._weights * names)),
            "names missing": _saturated(~found @ (self._weights * names)),
            "figures found": _saturated(found @ (self._weights * figures)),
            "figures missing": _saturated(~found @ (self._weights * figures)),
            "pairs": self._phrases(2),
            "triples": self._phrases(3),
            "one passage": float(local.max()),
            "three passages": float(nearby.max()),
            "passage with trigger": float((local * survey.evoked).max()),
            "passages with trigger": float((nearby * survey.evoked).max()),
            "trigger anywhere": float(survey.evoked.max()),
            "trigger": float(triggers.max()),
            "trigger in context": float((triggers * self._recalls).max()),
            "meaning": _mean(soft, self._weights),
            "near meaning": _mean(soft, close),
            "common meaning": _mean(soft, self._weights * ~names * ~figures),
            "passage meaning": float(self._recalls.max()),
            "sentence cosine": float(alike[query.passages.index(home)].max()),
            "report cosine": float(alike.max(axis=1).mean()),
            "best cosine": float(alike.max()),
        }

    def conflict(self) -> dict[str, float]:
        """Measure details that the source lacks while it has others of their kind instead."""
        kinds: dict[str, Callable[[Passage, int], bool]] = {
            "year": lambda p, at: is_year(p.words[at]),
            "day": lambda p, at: is_date(p.words[at]) and not is_year(p.words[at]),
            "figure": lambda p, at: p.stems[at][0].isdigit() and not is_year(p.words[at]),
            "name": is_name,
            "word": lambda p, at: p.words[at].islower() and p.rarities[at] > 0.3,
        }
        features: dict[str, float] = {}
        for name, test in kinds.items():
            features |= {f"{name} {key}": v for key, v in self._rivalry(test, name).items()}
        return features

    @cached_property
    def _closeness(self) -> Floats:
        return _closeness(self._home, self._query.trigger)

    def _held(self, passage: Passage) -> list[bool]:
        stems = set(passage.stems)
        return [key in stems for key in self._home.stems]

    def _phrases(self, size: int) -> float:
        def grams(passage: Passage) -> Iterable[tuple[str, ...]]:
            return zip(*(passage.stems[n:] for n in range(size)), strict=False)

        wanted = list(grams(self._home))
        found = set(wanted).intersection(g for p in self._survey.passages for g in grams(p))
        weights = [self._weights[at : at + size].mean() for at in range(len(wanted))]
        return _mean([gram in found for gram in wanted], weights)

    def _rivalry(self, test: Callable[[Passage, int], bool], kind: str) -> dict[str, float]:
        grouped = kind == "name"
        home, passage, counts = self._home, self.passage, self._survey.counts
        reported = {key for one in self._query.passages for key in one.stems}
        anchor = self._anchors[self._top][0]
        ours = [run for run in _runs(home, test, grouped) if run[0] not in self._query.trigger]
        rivals = _runs(passage, test, grouped)
        rivals = [run for run in rivals if anchor not in run and not _has(passage, run, reported)]
        absent = [run for run in ours if not _has(home, run, counts)]
        displaced = [run for run in ours if not _has(home, run, passage.stems)]
        theirs, cosines = _closeness(passage, [anchor]), self._cosines[self._top]

        def nearest(runs: Sequence[Sequence[int]], closeness: Floats = self._closeness) -> float:
            return max((float(closeness[run].max()) ** 0.5 for run in runs), default=0.0)

        slots = [
            min(nearest([a]), nearest([b], theirs))
            for a in absent
            for b in rivals
            if kind != "word" or cosines[a[0]].max() < _SYNONYM
        ]
        elsewhere = any(
            not _has(other, run, reported)
            for other in self._best
            for run in _runs(other, test, grouped)
        )
        share = len(absent) / (len(ours) + 0.5)
        return {
            "absent": nearest(absent),
            "share absent": share,
            "agreed": nearest([run for run in ours if run not in displaced]),
            "replaced": max(slots, default=0.0),
            "share replaced": share * bool(rivals),
            "replaced nearby": share * elsewhere,
            "displaced": bool(rivals) * len(displaced) / (len(ours) + 0.5),
        }


def anchor_in(query: Query, passage: Passage) -> tuple[int, float]:
    """Return the word of a passage that is most like the trigger, and how like, from 0 to 1."""
    if not query.trigger:
        return len(passage.words) // 2, 0.6
    alike = (passage.vectors @ query.home.vectors[list(query.trigger)].T).max(axis=1)
    related = np.array([query.evokers.get(key, 0.0) for key in passage.stems])
    plain = np.array(
        [w.isalpha() and not is_name(passage, at) for at, w in enumerate(passage.words)]
    )
    strength = 0.6 * alike * (0.5 + 0.5 * plain) + 0.4 * related
    return int(strength.argmax()), float(strength.max())


def _closeness(passage: Passage, trigger: Sequence[int]) -> Floats:
    positions = np.arange(len(passage.words))
    if not trigger:
        return np.full(len(positions), 0.5, np.float32)
    distances = np.abs(positions[:, None] - np.array(trigger)).min(axis=1)
    return np.asarray(np.exp(-distances / _NEAR) * (distances > 0), np.float32)


def _runs(passage: Passage, test: Callable[[Passage, int], bool], grouped: bool) -> list[list[int]]:
    passing = groupby(range(len(passage.words)), lambda at: test(passage, at))
    runs = [list(run) for passes, run in passing if passes]
    return runs if grouped else [[at] for run in runs for at in run]


def _has(passage: Passage, run: Sequence[int], stems: Container[str]) -> bool:
    """Say whether a name's rarest word is among some stems: "Oslo", not just "Bank"."""
    return passage.stems[max(run, key=lambda at: passage.rarities[at])] in stems


def _mean(values: ArrayLike, weights: Iterable[float]) -> float:
    scale = np.fromiter(weights, np.float32)
    return float((np.asarray(values, np.float32) @ scale + 0.1) / (scale.sum() + 0.2))


def _saturated(amount: float) -> float:
    return float(amount / (amount + 1))
