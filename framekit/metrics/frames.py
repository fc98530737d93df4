"""Scores for triggers, frames and roles, and agreement between two annotators."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from ..lexicon import Lexicon
from ..model import Argument, Document, FrameInstance, Span
from .alignment import Alignment, Score, align
from .result import Evaluation

NON_CORE_WEIGHT = 0.5

Extent = tuple[tuple[int, int], ...]
"""The characters that some spans cover, in a form that can be compared."""

Filler = tuple[str, Extent]


def extent(text: str, spans: Iterable[Span]) -> Extent:
    """Reduce spans to what they cover, so that white space and the cuts between them do not count.

    >>> extent("give up", [Span(start=5, end=7), Span(start=0, end=4)])
    ((0, 7),)
    """
    pieces: list[tuple[int, int]] = []
    for start, end in sorted((span.start, span.end) for span in spans):
        covered = text[start:end]
        if covered.isspace():
            continue
        start += len(covered) - len(covered.lstrip())
        end -= len(covered) - len(covered.rstrip())
        if pieces and not text[pieces[-1][1] : start].strip():
            start, earlier_end = pieces.pop()
            end = max(end, earlier_end)
        pieces.append((start, end))
    return tuple(pieces)


def is_scored(argument: Argument) -> bool:
    """Say whether an argument is in the text and on the first layer."""
    return bool(argument.spans) and (argument.layer or 1) == 1


class Evocation(NamedTuple):
    """A frame instance, reduced to what is compared."""

    trigger: Extent
    frame: str | None
    fillers: tuple[Filler, ...]
    instance: FrameInstance


def evocations(document: Document) -> list[Evocation]:
    """Reduce each frame instance of a document."""
    text = document.text
    return [
        Evocation(
            extent(text, instance.trigger.spans),
            instance.frame,
            tuple((a.role, extent(text, a.spans)) for a in instance.arguments if is_scored(a)),
            instance,
        )
        for instance in document.frames
    ]


def match_instances(
    predicted: Sequence[Evocation], gold: Sequence[Evocation]
) -> Alignment[Evocation]:
    """Pair instances on the same trigger, preferring the same frame and then the same roles."""

    def likeness(first: Evocation, second: Evocation) -> float:
        if first.frame != second.frame:
            return 1
        shared = len(set(first.fillers) & set(second.fillers))
        return 3 + shared / (1 + len(second.fillers))

    return align(predicted, gold, likeness, keys=lambda evocation: (evocation.trigger,))


def within_reach(found: Sequence[Evocation], gold: Document) -> list[Evocation]:
    """Keep the instances that the gold document is evidence for or against."""
    if gold.partial:
        chosen = {at for instance in gold.frames for at in _offsets(instance)}
        return [one for one in found if not chosen.isdisjoint(_offsets(one.instance))]
    skipped = unannotated_sentences(gold)
    return [one for one in found if _holding(skipped, one.instance) is None]


def unannotated_sentences(gold: Document) -> list[Span]:
    """Return the sentences of FrameNet full text that its annotators never worked on."""
    if gold.framenet is None or gold.partial:
        return []
    sentences = sorted(gold.sentences, key=lambda sentence: sentence.start)
    annotated = {_holding(sentences, instance) for instance in gold.frames}
    return [sentence for index, sentence in enumerate(sentences) if index not in annotated]


def _offsets(instance: FrameInstance) -> Iterable[int]:
    return (at for span in instance.trigger.spans for at in range(span.start, span.end))


def _holding(sentences: Sequence[Span], instance: FrameInstance) -> int | None:
    if not instance.trigger.spans:
        return None
    start = instance.trigger.spans[0].start
    index = bisect_right(sentences, start, key=lambda sentence: sentence.start) - 1
    return index if index >= 0 and start < sentences[index].end else None


class FrameTally:
    """Adds up scores a document at a time.

    With `agreement`, neither side is the truth: what either one left out is not scored.
    """

    def __init__(self, lexicon: Lexicon, agreement: bool = False) -> None:
        self._lexicon = lexicon
        self._agreement = agreement
        self._scores: defaultdict[str, Score] = defaultdict(Score)
        self._counts: Counter[str] = Counter()
        self._choices: Counter[tuple[str | None, str]] = Counter()
        self._non_core = cache(self._non_core_roles)
        self.has_gold = False

    def add(self, gold: Document, predicted: Document) -> None:
        """Score one document against its gold version, which has the same text."""
        found, wanted = within_reach(evocations(predicted), gold), evocations(gold)
        skipped = {(span.start, span.end) for span in unannotated_sentences(gold)}
        if self._agreement:
            wanted = within_reach(wanted, predicted)
            skipped |= {(span.start, span.end) for span in unannotated_sentences(predicted)}
        self.has_gold |= bool(gold.frames)
        self._counts["documents"] += 1
        self._counts["unannotated_sentences_left_out"] += len(skipped)
        triggers = (sorted({one.trigger for one in side} - {()}) for side in (found, wanted))
        self._scores["triggers"] += align(next(triggers), next(triggers)).score
        alignment = match_instances(found, wanted)
        for first, second in alignment.pairs:
            self._add_instance(first, second)
        for first in alignment.spurious:
            self._add_instance(first, None)
        for second in alignment.missed:
            self._add_instance(None, second)

    def _add_instance(self, predicted: Evocation | None, gold: Evocation | None) -> None:
        witnesses = [one for one in (gold, predicted if self._agreement else None) if one]
        if any(one.frame is None for one in witnesses):
            return
        guess, truth = (one.frame if one else None for one in (predicted, gold))
        right = truth is not None and guess == truth
        self._scores["frames"] += Score.of(int(right), int(bool(guess)), int(bool(truth)))
        if predicted and truth:
            self._choices[guess, truth] += 1
        if any(one.instance.unlabelled for one in witnesses):
            self._counts["instances_with_unlabelled_roles"] += 1
            return
        found, wanted = (one.fillers if one else () for one in (predicted, gold))
        correct = [filler for filler, _ in align(found, wanted).pairs] if right else []
        plain = Score.of(len(correct), len(found), len(wanted))
        self._scores["roles"] += plain
        self._scores["roles_weighted"] += Score.of(
            self._weight(truth, correct), self._weight(guess, found), self._weight(truth, wanted)
        )
        if right:
            self._scores["roles_of_matched_frames"] += plain

    def _weight(self, frame: str | None, fillers: Iterable[Filler]) -> float:
        non_core = self._non_core(frame)
        return sum(NON_CORE_WEIGHT if role in non_core else 1.0 for role, _ in fillers)

    def _non_core_roles(self, frame: str | None) -> frozenset[str]:
        if frame is None:
            return frozenset()
        if frame not in self._lexicon:
            self._counts["frames_outside_lexicon"] += 1
            return frozenset()
        elements = self._lexicon.frame(frame).elements
        return frozenset(element.name for element in elements if not element.is_core)

    def result(self) -> Evaluation:
        """Return the measures for which either side has anything."""
        scores = {name: s for name, s in self._scores.items() if s.predicted or s.gold}
        rates = {}
        if total := self._choices.total():
            same = sum(n for (guess, truth), n in self._choices.items() if guess == truth) / total
            rates["frame_agreement" if self._agreement else "frame_accuracy"] = same
            if self._agreement:
                rates["frame_kappa"] = _kappa(same, self._choices)
        return Evaluation(scores, rates, +self._counts)


def _kappa(observed: float, choices: Counter[tuple[str | None, str]]) -> float:
    first = Counter(one for one, _ in choices.elements())
    second = Counter(other for _, other in choices.elements())
    chance = sum(first[label] * n for label, n in second.items()) / choices.total() ** 2
    return (observed - chance) / (1 - chance) if chance < 1 else 1.0
