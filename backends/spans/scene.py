"""The passages in which an event's fillers are sought, and what the parser makes of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from framekit.lexicon import framenet
from framekit.model import Document, Event, FrameInstance, Sentence, Span, Trigger
from framekit.sources import event_roles

from ..parser.decoding import RoleScores
from ..parser.passages import MAX_WORDS
from ..runtime.pieces import overlapping
from ..source.comparison import anchor_in
from ..source.query import Query, Survey
from ..source.reading import Floats, Passage, encode
from .traits import word_traits

Ints = NDArray[np.intp]

STRONG = 0.5
"""An anchor above this strength is taken to be the source's own word for the event."""

_READ_CLOSELY = 260  # words of a source; they hold 9 in 10 of the fillers of FAMuS train
_ANCHORS = 2
_BEFORE = 60  # words; a filler in another sentence mostly comes before its trigger


class Anchor(NamedTuple):
    """A trigger, or a source's word that may stand for it, with a strength from 0 to 1."""

    passage: int
    words: Sequence[int]
    strength: float


class Votes(NamedTuple):
    """The parser's spans, as first and last words of the scene, and their probabilities.

    `roles` has a column for each of the event's roles, and `fillers` is for any role at all.
    """

    first: Ints
    last: Ints
    roles: Floats
    fillers: Floats
    anchor: Ints


@dataclass
class Scene:
    """Some passages of a document, whose words are numbered through, and the event in question.

    `event` carries the report's fillers if the document is its source. `merits` has a row of
    numbers for each passage.
    """

    document: Document
    event: Event
    query: Query
    passages: Sequence[Passage]
    anchors: Sequence[Anchor]
    merits: Floats
    survey: Survey | None = None

    @classmethod
    def of_report(cls, event: Event) -> "Scene":
        """Take the trigger's passage and its neighbours."""
        query = Query(event)
        encode(query.passages)
        home = query.passages.index(query.home)
        apart = np.arange(len(query.passages)) - home
        merits = np.stack([apart == 0, apart == -1, apart == 1, apart < 0], 1).astype(np.float32)
        anchors = [Anchor(home, query.trigger, 1.0)] if query.trigger else []
        return cls(event.document, event, query, query.passages, anchors, merits)

    @classmethod
    def of_source(cls, event: Event, source: Document) -> "Scene":
        """Take the passages that promise most, after reading all for their words."""
        query = Query(event)
        survey = Survey(query, source.text)
        places = np.array(sorted(survey.best(_READ_CLOSELY, survey.promise)))
        passages = survey.at(places.tolist())
        encode([*query.passages, *passages])
        weights = query.home.rarities * query.nearness[query.passages.index(query.home)] + 1e-3
        recalls = [(query.home.vectors @ p.vectors.T).max(axis=1) @ weights for p in passages]
        recall = np.array(recalls) / weights.sum()
        words, strength = map(np.array, zip(*(anchor_in(query, p) for p in passages), strict=True))
        fit = recall + 0.5 * strength
        order = np.argsort(-fit, kind="stable")
        share = np.exp(8 * (fit - fit.max()))
        anchors = [Anchor(at, [words[at]], share[at] * strength[at]) for at in order[:_ANCHORS]]
        apart = places - places[order[0]]
        cosine = np.array([p.encoded.pooled @ query.home.encoded.pooled for p in passages])
        columns = [
            *(apart == 0, apart == -1, apart == 1, apart < 0, 1 / (1 + abs(apart))),
            *(2 * recall, share, 2 * strength, 2 * cosine, 3 * (cosine.max() - cosine)),
            *(
                survey.overlap[places],
                survey.evoked[places],
                1 / (1 + places),
                np.log1p(places) / 3,
            ),
            (survey.promise[places] - survey.promise.max()) / 3,
            *np.broadcast_arrays(fit.max(), strength[order[0]], places)[:2],
        ]
        merits = np.stack(columns, 1).astype(np.float32)
        return cls(source, event, query, passages, anchors, merits, survey)

    @cached_property
    def roles(self) -> tuple[str, ...]:
        """The roles to fill."""
        return event_roles(framenet().frame(self.query.frame or ""))

    @cached_property
    def origins(self) -> list[int]:
        """The number of each passage's first word, and at the end the number of words."""
        return [0, *accumulate(len(passage.words) for passage in self.passages)]

    @cached_property
    def owners(self) -> Ints:
        """Each word's passage."""
        return np.repeat(np.arange(len(self.passages)), np.diff(self.origins))

    @cached_property
    def offsets(self) -> list[tuple[int, int]]:
        """Each word's characters."""
        return [offset for passage in self.passages for offset in passage.offsets]

    @cached_property
    def stems(self) -> list[str]:
        """Each word's stem."""
        return [key for passage in self.passages for key in passage.stems]

    @cached_property
    def traits(self) -> Floats:
        """Each word's traits."""
        return np.concatenate([word_traits(passage) for passage in self.passages])

    @cached_property
    def joined(self) -> NDArray[np.bool_]:
        """Whether no filler may begin at each word, nor end before it, as within "T-Force"."""
        text, offsets = self.document.text, self.offsets
        # In text whose tokens stand apart, as FAMuS's do, all that touches is one token.
        spaced = text.count(" ,") + text.count(" .") > len(re.findall(r"\w[,.](?!\w)", text))
        touching = [
            offsets[at - 1][1] == start and (spaced or "-" in text[start - 1 : start + 1])
            for at, (start, _) in enumerate(offsets)
        ]
        return np.array([*touching, False])

    def span(self, first: int, last: int) -> Span:
        """Return the characters from one word to another."""
        return Span(start=self.offsets[first][0], end=self.offsets[last][1])

    def words_of(self, span: Span) -> tuple[int, int] | None:
        """Return the first and last words of a span, if it lies within one of the passages."""
        found = overlapping(self.offsets, span.start, span.end)
        if not found or self.owners[found[0]] != self.owners[found[-1]]:
            return None
        return (found[0], found[-1]) if self.span(found[0], found[-1]).contains(span) else None

    def requests(self) -> list[tuple[Document, FrameInstance]]:
        """Return each anchor's passage as a sentence of its own, for the parser."""
        found = []
        for at, words, _ in self.anchors:
            passage = self.passages[at]
            origin = passage.offsets[0][0]
            start, end = passage.offsets[words[0]][0], passage.offsets[words[-1]][1]
            trigger = Trigger(spans=(Span(start=start - origin, end=end - origin),))
            sentence = Sentence(start=0, end=len(passage.text))
            document = Document(text=passage.text, sentences=(sentence,))
            found.append((document, FrameInstance(frame=self.query.frame, trigger=trigger)))
        return found

    def surroundings(self) -> tuple[Document, FrameInstance]:
        """Return a report's event in the words around it, as one sentence for the parser."""
        trigger = self.origins[self.anchors[0].passage] + self.anchors[0].words[0]
        first = max(0, min(trigger - _BEFORE, len(self.offsets) - MAX_WORDS))
        span = self.span(first, min(first + MAX_WORDS, len(self.offsets)) - 1)
        sentence = Sentence(start=span.start, end=span.end)
        return Document(text=self.document.text, sentences=(sentence,)), self.event.instance

    def retelling(self, gold: FrameInstance) -> tuple[Document, FrameInstance] | None:
        """Return a source's sentence with its gold fillers, if it has half of them or more."""
        at, words, strength = self.anchors[0]
        passage = self.passages[at]
        held = [a for a in gold.arguments if a.spans and passage.span.contains(a.spans[0])]
        if strength <= STRONG or not held or 2 * len(held) < len(gold.arguments):
            return None
        sentence = Sentence(start=passage.span.start, end=passage.span.end)
        trigger = Trigger(spans=(passage.stretch(words[0], words[-1]),))
        return (
            Document(text=self.document.text, sentences=(sentence,), partial=True),
            FrameInstance(frame=self.query.frame, trigger=trigger, arguments=tuple(held)),
        )

    def votes(self, answers: Sequence[RoleScores]) -> Votes:
        """Gather the parser's answers to the `requests`."""
        rows: list[list[Any]] = []
        for number, (anchor, scores) in enumerate(zip(self.anchors, answers, strict=True)):
            origin = self.passages[anchor.passage].offsets[0][0]
            for at, (start, end) in enumerate(scores.offsets):
                if words := self.words_of(Span(start=start + origin, end=end + origin)):
                    by_role = dict(zip(scores.roles, scores.probabilities[at], strict=True))
                    chances = [by_role.get(role, 0) for role in self.roles]
                    rows.append([*words, number, scores.fillers[at], *chances])
        table = np.array(rows, np.float32).reshape(-1, 4 + len(self.roles))
        first, last, anchors = table[:, :3].T.astype(np.intp)
        return Votes(first, last, table[:, 4:], table[:, 3], anchors)
