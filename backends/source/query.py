"""A report's event as a query, and the passages of a source that answer it best."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from framekit.errors import BackendError
from framekit.lexicon import framenet
from framekit.lexicon.matching import split_name
from framekit.model import Event, Span
from framekit.wordnet import wordnet

from ..runtime.pieces import positions_of
from .reading import Floats, Passage, is_date, passages_of, rarity, stem

_CONTEXT = 2  # passages on each side of the trigger's that still describe the event
_ELSEWHERE = 0.3


class Query:
    """The words around a trigger, weighted by how rare and how near they are.

    `home` is the trigger's passage, and `trigger` its words there. With no trigger, the event is
    the whole report and `home` its first passage.
    """

    def __init__(self, event: Event) -> None:
        passages = passages_of(event.document.text)
        if not passages:
            raise BackendError(f"{event.document.id or 'the report'} has no words")
        spans = event.instance.trigger.spans
        starts = [passage.offsets[0][0] for passage in passages]
        at = max(bisect_right(starts, spans[0].start) - 1, 0) if spans else 0
        self.frame = event.instance.frame
        self.home = passages[at]
        self.trigger = positions_of(self.home.offsets, spans)
        self.passages = passages[max(at - _CONTEXT, 0) : at + _CONTEXT + 1] if spans else passages
        self.nearness = [self._nearness(passage) for passage in self.passages]
        self.weights: dict[str, float] = {}
        for passage, nearness in zip(self.passages, self.nearness, strict=True):
            for key, weight in zip(passage.stems, passage.rarities * nearness, strict=True):
                if weight > self.weights.get(key, 0):
                    self.weights[key] = float(weight)

    @property
    def context(self) -> Span:
        """The stretch of the report that describes the event."""
        return Span(start=self.passages[0].span.start, end=self.passages[-1].span.end)

    @cached_property
    def evokers(self) -> dict[str, float]:
        """Stems that may stand for the trigger: 1 for its own, and less for related words."""
        if not self.trigger:
            return {}
        head = self.home.words[max(self.trigger[:2], key=lambda at: self.home.rarities[at])]
        derived = [
            other
            for pos in "vna"
            for lemma in wordnet().lemmas(head.lower(), pos)[:1]
            for other in wordnet().entry(lemma).derived
        ]
        return {
            **dict.fromkeys(_frame_stems(self.frame), 0.5),
            **{stem(word[:-2]): 0.8 for word in derived},
            stem(head): 1.0,
        }

    def _nearness(self, passage: Passage) -> Floats:
        positions = np.arange(len(passage.words), dtype=np.float32)
        if not self.trigger:
            return np.ones_like(positions)
        if passage is not self.home:
            return np.full_like(positions, _ELSEWHERE)
        return np.asarray(0.5 + 0.5 * np.exp(-np.abs(positions - self.trigger[0]) / 10), np.float32)


@lru_cache(maxsize=2048)
def _frame_stems(frame: str | None) -> tuple[str, ...]:
    if frame is None or frame not in framenet():
        return ()
    lemmas = (split_name(unit.name)[0] for unit in framenet().frame(frame).lexical_units)
    return tuple(stem(word) for word in lemmas if " " not in word and rarity(word) > 0.1)


class Survey:
    """How well every passage of a source matches a query, by its words alone."""

    def __init__(self, query: Query, source: str) -> None:
        self.query = query
        self.passages = passages_of(source)
        self.counts = Counter(key for passage in self.passages for key in set(passage.stems))
        # A word that fills the source, such as its subject's name, says little about where to look.
        weights = {
            key: weight / (1 + 0.4 * np.log(self.counts[key]))
            for key, weight in query.weights.items()
            if key in self.counts
        }
        pairs = set(pairwise(query.home.stems))
        rows = [
            (
                sum(weights.get(key, 0) for key in dict.fromkeys(passage.stems)),
                len(pairs.intersection(pairwise(passage.stems))),
                max(query.evokers.get(key, 0) for key in passage.stems),
                len(passage.words),
            )
            for passage in self.passages
        ]
        table = np.array(rows, np.float32).reshape(-1, 4)
        shared, phrases, self.evoked, lengths = table.T
        overlap = (shared + 0.1 * phrases) / (1 + lengths / 70) / self._scale()
        self.overlap: Floats = np.asarray(overlap, np.float32)
        self.relevance: Floats = self.overlap + self.evoked * (0.15 + 0.3 * self.overlap)

    @cached_property
    def promise(self) -> Floats:
        """How likely each word of a passage is to be near a filler, as a logit.

        Fillers also stand at the top of a source, and where a name first appears. The weights
        are rounded from a logistic regression on FAMuS train.
        """
        seen: set[str] = set()
        rows = []
        for passage in self.passages:
            fresh = [key for key in dict.fromkeys(passage.stems) if key not in seen]
            seen.update(fresh)
            introduced = sum(self.query.weights.get(key, 0) for key in fresh) / self._scale()
            dated = any(map(is_date, passage.words))
            rows.append(1.7 * introduced + 0.3 * dated - 0.2 * np.log(len(passage.words)))
        places = np.arange(len(rows))
        share = np.pad(self.relevance / (self.relevance.max() + 1e-3), 1)
        own = 3.3 * self.overlap - 0.5 * self.evoked + 2.2 * share[1:-1]
        around = 0.6 * (share[:-2] + share[2:]) + 1.2 / (1 + abs(places - self.relevance.argmax()))
        return np.asarray(rows + own + around + 2.6 / (1 + places), np.float32)

    def best(self, words: int, priority: Floats | None = None) -> list[int]:
        """Return the places of the passages that come first, until they hold enough words."""
        chosen: list[int] = []
        order = np.argsort(-(self.relevance if priority is None else priority), kind="stable")
        seen = set()
        for place in order.tolist():
            if words <= 0:
                break
            if (passage := self.passages[place]).text not in seen:
                seen.add(passage.text)
                chosen.append(place)
                words -= len(passage.words) + 4  # each call of the encoder has its own cost
        return chosen

    def at(self, places: Sequence[int]) -> list[Passage]:
        """Return passages by their places."""
        return [self.passages[place] for place in places]

    def _scale(self) -> float:
        return float(np.sqrt(sum(self.query.weights.values()) + 1)) * 2


def marked(event: Event, within: Span | None = None) -> str:
    """Return the text around an event, with its trigger between asterisks."""
    text, spans = event.document.text, event.instance.trigger.spans
    within = within or Query(event).context
    cuts = sorted(
        edge for span in spans if within.contains(span) for edge in (span.start, span.end)
    )
    return "**".join(
        text[left:right] for left, right in pairwise([within.start, *cuts, within.end])
    )
