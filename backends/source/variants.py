"""Training pairs made from annotated ones: short sources, and other events on the same subject.

Real invalid sources are mostly shorter than valid ones, and seldom tell of a like event. Without
these variants a model would learn to like length, and to overlook a wrong year or name.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence

from framekit.model import Argument, Document, Event, FrameInstance, Span, Trigger

from ..runtime.pieces import positions_of
from .examples import Example
from .query import Query, Survey
from .reading import MONTHS, WEEKDAYS, Passage, is_year

_CHANGE = 0.6  # the chance of each detail to differ in the other event
_SHORT = 60  # words


def shortened(example: Example) -> Example:
    """Keep the event's sentence, and of the source the passages with fillers or most like it."""
    survey = Survey(Query(example.event), example.source.text)
    spans = [s for one in example.source.frames[:1] for a in one.arguments for s in a.spans]
    best = survey.at(survey.best(_SHORT))
    kept = [p.text for p in survey.passages if p in best or any(map(p.span.overlaps, spans))]
    home = survey.query.home.span
    cuts = [(Span(start=0, end=home.start), ""), (Span(start=home.end, end=2**31), "")]
    return Example(_edited(example.event, cuts), Document(text="\n\n".join(kept)), example.valid)


class Counterfeiter:
    """Rewrites a report so that it tells of another event of its frame."""

    def __init__(self, examples: Iterable[Example], seed: int) -> None:
        self._random = random.Random(seed)
        self._fillers: defaultdict[tuple[str, bool], list[str]] = defaultdict(list)
        for example in examples:
            for argument in example.event.instance.arguments:
                self._fillers[_kind(argument)].append(argument.text)

    def __call__(self, example: Example) -> Example | None:
        """Change some of the details that the source bears out, if there are any."""
        survey = Survey(Query(example.event), example.source.text)
        home, event = survey.query.home, example.event.instance
        changes: list[tuple[Span, str]] = []
        taken = list(event.trigger.spans)
        fillers = [a for a in event.arguments if a.role != "Time" and len(a.spans) == 1]
        # The first filler is the subject, which stays.
        taken += [a.spans[0] for a in sorted(fillers, key=lambda a: a.spans[0].start)[:1]]
        for argument in fillers:
            span = argument.spans[0]
            others = [text for text in self._fillers[_kind(argument)] if text != argument.text]
            if others and _borne_out(home, span, survey) and not any(map(span.overlaps, taken)):
                taken.append(span)
                changes.append((span, self._random.choice(others)))
        for at, word in enumerate(home.words):
            span, other = home.stretch(at, at), self._other_figure(word)
            if other and home.stems[at] in survey.counts and not any(map(span.overlaps, taken)):
                changes.append((span, other))
        # A changed day or amount alone may be a slip in a report of the same event.
        decisive = [c for c in changes if c[0] in taken or is_year(c[1]) or c[1].lower() in MONTHS]
        if not decisive:
            return None
        certain = self._random.choice(decisive)
        chosen = [c for c in changes if c is certain or self._random.random() < _CHANGE]
        return Example(_edited(example.event, chosen), example.source, False)

    def _other_figure(self, word: str) -> str | None:
        if is_year(word):
            return str(int(word) + self._random.choice((-1, 1)) * self._random.randint(1, 12))
        for names in (MONTHS, WEEKDAYS):
            if word.istitle() and word.lower() in names:
                return self._random.choice(sorted(names - {word.lower()})).title()
        if word.isdecimal() and len(word) < 9:
            return str(int(word) + self._random.randint(1, 5 + int(word) // 2))
        return None


def _kind(argument: Argument) -> tuple[str, bool]:
    return argument.role, argument.text[1:] != argument.text[1:].lower() or argument.text.istitle()


def _borne_out(home: Passage, span: Span, survey: Survey) -> bool:
    places = positions_of(home.offsets, [span])
    found = sum(home.rarities[at] for at in places if home.stems[at] in survey.counts)
    return bool(found > max(0.4, 0.6 * sum(home.rarities[at] for at in places)))


def _edited(event: Event, changes: Sequence[tuple[Span, str]]) -> Event:
    """Replace stretches of a report that lie outside its trigger."""
    text, spans = event.document.text, event.instance.trigger.spans
    for old, new in sorted(changes, key=lambda change: -change[0].start):
        if any(map(old.overlaps, spans)):
            continue
        text = text[: old.start] + new + text[old.end :]
        shift = len(new) - (old.end - old.start)
        spans = tuple(
            Span(start=s.start + shift, end=s.end + shift) if s.start >= old.end else s
            for s in spans
        )
    instance = FrameInstance(frame=event.instance.frame, trigger=Trigger(spans=spans))
    document = Document(text=text, frames=(instance,))
    return Event(document=document, instance=document.frames[0])
