"""Arranging a document for display: by sentence, with each instance's roles in lanes."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from ..model import Argument, Document, FrameInstance, Span
from ..segmentation import sentences_of

COLOURS = 8
_CONTEXT = 24
"""How many characters are kept on each side of a stretch of text that is left out."""


def spans_of(instance: FrameInstance) -> list[Span]:
    """Return the trigger's spans, then the arguments'."""
    return [*instance.trigger.spans, *(s for a in instance.arguments for s in a.spans)]


def passages(document: Document) -> list[Span]:
    """Cut the whole text into its sentences, and whatever lies between them."""
    starts = sorted({sentence.start for sentence in sentences_of(document)})
    edges = [0, *starts[1:], len(document.text)]
    return [Span(start=start, end=end) for start, end in pairwise(edges)]


def place_of(instance: FrameInstance, parts: Sequence[Span]) -> int:
    """Return the index of the passage that an instance is shown under."""
    spans = spans_of(instance)
    return max(0, bisect_right(parts, spans[0].start if spans else 0, key=lambda s: s.start) - 1)


def by_passage(document: Document) -> Iterator[tuple[Span, list[FrameInstance]]]:
    """Give each passage with its instances, in the order of their triggers."""
    parts = passages(document)
    grouped = defaultdict(list)
    for instance in sorted(document.frames, key=position):
        grouped[place_of(instance, parts)].append(instance)
    for index, part in enumerate(parts):
        yield part, grouped[index]


def position(instance: FrameInstance) -> int:
    """Return where an instance's trigger starts, or failing that its first filler."""
    return next((span.start for span in spans_of(instance)), 0)


def colours_for(*instances: FrameInstance) -> dict[str, int]:
    """Give each role of these instances a colour, the same wherever it appears in them."""
    roles = dict.fromkeys(a.role for instance in instances for a in instance.arguments)
    return {role: index % COLOURS for index, role in enumerate(roles)}


class Bar(NamedTuple):
    """The part of a role's underline that lies below one cell."""

    argument: Argument
    colour: int
    label: str
    wrong: bool


class Cell(NamedTuple):
    """A piece of text, with a bar or a gap for each lane below it."""

    text: str
    trigger: bool
    bars: list[Bar | None]


@dataclass(frozen=True)
class Drawing:
    """One frame instance, ready for a template. `verdict` is empty unless it is a mistake."""

    instance: FrameInstance
    cells: list[Cell]
    verdict: str = ""

    @property
    def implicit(self) -> list[Argument]:
        """The roles that have no place in the text."""
        return [argument for argument in self.instance.arguments if not argument.spans]


def cells_of(
    text: str,
    instance: FrameInstance,
    passage: Span,
    colours: Mapping[str, int],
    wrong: Collection[Argument] = (),
) -> list[Cell]:
    """Cut the text at the edges of an instance's spans, and shorten long unmarked stretches."""
    spans = spans_of(instance)
    if not spans:
        return []
    lanes = _lanes(instance.arguments)
    cuts = sorted({at for span in [passage, *spans] for at in (span.start, span.end)})
    cells = []
    for start, end in pairwise(cuts):
        piece = Span(start=start, end=end)
        bars = [_bar(lane, piece, colours, wrong) for lane in lanes]
        trigger = any(span.contains(piece) for span in instance.trigger.spans)
        shown = re.sub(r"\s+", " ", text[start:end])
        if not trigger and not any(bars):
            shown = _shortened(shown, start == cuts[0], end == cuts[-1])
        if shown:
            cells.append(Cell(shown, trigger, bars))
    return cells


def _lanes(arguments: Sequence[Argument]) -> list[list[Argument]]:
    """Stack overlapping fillers, with the shorter ones nearer the text."""
    lanes: list[list[Argument]] = []
    for argument in sorted(arguments, key=lambda a: sum(s.end - s.start for s in a.spans)):
        if not argument.spans:
            continue
        for lane in lanes:
            if not any(
                s.overlaps(t) for other in lane for s in other.spans for t in argument.spans
            ):
                lane.append(argument)
                break
        else:
            lanes.append([argument])
    return lanes


def _bar(
    lane: Sequence[Argument], piece: Span, colours: Mapping[str, int], wrong: Collection[Argument]
) -> Bar | None:
    for argument in lane:
        for number, span in enumerate(argument.spans, 1):
            if span.contains(piece):
                part = f" {number}/{len(argument.spans)}" if argument.spans[1:] else ""
                label = argument.role + part if span.start == piece.start else ""
                return Bar(argument, colours[argument.role], label, argument in wrong)
    return None


def _shortened(text: str, first: bool, last: bool) -> str:
    text = text.lstrip() if first else text.rstrip() if last else text
    if len(text) <= _CONTEXT * (3 - first - last):
        return text
    head = "" if first else text[:_CONTEXT].rsplit(" ", 1)[0] + " "
    tail = "" if last else " " + text[-_CONTEXT:].split(" ", 1)[-1]
    return f"{head}…{tail}"
