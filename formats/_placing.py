"""Frame instances by sentence, for the formats that annotate one sentence at a time."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from framekit.files import Output
from framekit.lexicon import framenet
from framekit.lexicon.matching import form_of, matcher_for
from framekit.model import Document, FrameInstance, Sentence, Span
from framekit.segmentation import sentences_of

from ._tokens import marked_spans

UNKNOWN_CLASS = ".UNK"


def by_sentence(document: Document, output: Output) -> list[tuple[Sentence, list[FrameInstance]]]:
    """Give each sentence its instances, and count the triggers and roles that fit in none."""
    sentences = sorted(document.sentences, key=lambda one: one.start) or _uncut(document)
    starts = [sentence.start for sentence in sentences]
    placed: list[tuple[Sentence, list[FrameInstance]]] = [(one, []) for one in sentences]
    for instance in document.frames:
        anchors: Sequence[Span] = instance.trigger.spans or marked_spans(instance)
        if not anchors:
            anchors = _stored_place(instance, sentences)
        place = bisect_right(starts, anchors[0].start) - 1 if anchors else -1
        if place < 0 or not _within(sentences[place], instance.trigger.spans):
            output.lost("frames whose trigger is not in one sentence")
            continue
        sentence, instances = placed[place]
        kept = [one for one in instance.arguments if _within(sentence, one.spans)]
        if outside := len(instance.arguments) - len(kept):
            output.lost("roles outside their trigger's sentence", outside)
            instance = instance.replace(arguments=kept)
        instances.append(instance)
    ends = accumulate([0, *(sentence.end for sentence in sentences)], max)
    gaps = (document.text[end:start] for end, start in zip(ends, [*starts, None], strict=True))
    output.lost("words outside any sentence", sum(len(gap.split()) for gap in gaps))
    return placed


def unit_name(instance: FrameInstance) -> str:
    """Name an instance's lexical unit: its own, else FrameNet's for the trigger, else the words."""
    if instance.lexical_unit:
        return instance.lexical_unit
    form = form_of(instance.trigger.text)
    units = matcher_for(framenet()).units.get(form, ())
    names = (unit.name for unit in units if unit.frame == instance.frame)
    return next(names, " ".join(form) + UNKNOWN_CLASS)


def _stored_place(instance: FrameInstance, sentences: list[Sentence]) -> tuple[Span, ...]:
    """Find the sentence of a faulty annotation set that marks no text at all."""
    place = instance.framenet.sentence if instance.framenet else None
    return () if place is None else tuple(sentences[place : place + 1])


def _within(sentence: Sentence, spans: tuple[Span, ...]) -> bool:
    return all(map(sentence.contains, spans))


def _uncut(document: Document) -> list[Sentence]:
    """Split the text into sentences, but nowhere inside a frame instance."""
    extents = [(sentence.start, sentence.end) for sentence in sentences_of(document)]
    for spans in filter(None, map(marked_spans, document.frames)):
        extents.append((min(span.start for span in spans), max(span.end for span in spans)))
    merged: list[list[int]] = []
    for start, end in sorted(extents):
        if merged and start < merged[-1][1]:
            merged[-1][1] = max(end, merged[-1][1])
        else:
            merged.append([start, end])
    return [Sentence(start=start, end=end) for start, end in merged]
