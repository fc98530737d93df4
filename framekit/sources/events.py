"""The events of a report, and pairs in the one shape that the tasks take."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from os import PathLike

from ..errors import FramekitError
from ..files import Destination, write
from ..inputs import Corpus, items_of, name_of
from ..lexicon import framenet
from ..model import Document, Event, Frame, FrameInstance, SourcePair
from ..parsing import parse

ReportLike = str | Document | Event
"""Text, a document whose frames are the events, or one event."""

PairLike = SourcePair | tuple[ReportLike, str | Document]

_BATCH = 16


def event_roles(frame: Frame) -> tuple[str, ...]:
    """Return the roles that FAMuS fills: the core ones, and Time and Place where a frame has them.

    >>> event_roles(framenet().frame("Commerce_buy"))
    ('Buyer', 'Goods', 'Place', 'Time')
    """
    return tuple(
        sorted(
            role.name for role in frame.elements if role.is_core or role.name in ("Time", "Place")
        )
    )


def is_event(instance: FrameInstance) -> bool:
    """Say whether a parsed frame is a situation. A preposition's only relates the real ones."""
    if not instance.frame or (instance.lexical_unit or "").endswith((".prep", ".scon")):
        return False
    return framenet().hierarchy.is_situation(instance.frame)


def events_of(report: ReportLike) -> Document:
    """Return a report with its events as its frames, and no roles.

    Frames that are marked already are the events. Otherwise the parser finds them: those of
    its frames that are situations by the hierarchy.
    """
    document = _as_report(report)
    events = document.frames
    if not events:
        events = tuple(filter(is_event, parse(document).frames))
    elif any(event.frame is None for event in events):
        events = parse(document, given="frames").frames
    return document.replace(frames=[event.replace(arguments=()) for event in events])


def pair_of(report: ReportLike | SourcePair, source: str | Document | None = None) -> SourcePair:
    """Make one pair of a report and a source."""
    if isinstance(report, SourcePair) and source is None:
        return report
    if isinstance(report, SourcePair) or not isinstance(source, str | Document):
        raise FramekitError("expected a report and its source, or one pair of them")
    document = Document(text=source) if isinstance(source, str) else source
    return SourcePair(report=_as_report(report), source=document)


def source_pairs(corpus: Corpus) -> Iterator[SourcePair]:
    """Stream a corpus that must hold only reports with their sources."""
    for number, item in enumerate(items_of(corpus), 1):
        if not isinstance(item, SourcePair):
            place = f"{corpus}: " if isinstance(corpus, str | PathLike) else ""
            raise FramekitError(
                f"{place}item {name_of(item, number)} is not a report with its source; "
                'expected FAMuS records, or lines with "report" and "source"'
            )
        yield item


def write_pairs(pairs: Iterable[SourcePair], path: Destination) -> None:
    """Write pairs as FAMuS if that is what they were read from, and else as native JSONL."""
    rest = iter(pairs)
    first = list(islice(rest, 1))
    write(chain(first, rest), path, "famus" if first and first[0].famus else "jsonl")


def unanswered(pairs: Iterable[PairLike]) -> Iterator[list[tuple[SourcePair, SourcePair]]]:
    """Yield batches of each pair as given, and as a backend may see it: events, and no answers."""
    given = (pair_of(*pair) if isinstance(pair, tuple) else pair_of(pair) for pair in pairs)
    while batch := list(islice(given, _BATCH)):
        yield [(pair, _blank(pair)) for pair in batch]


def _blank(pair: SourcePair) -> SourcePair:
    source = pair.source.replace(frames=(), event=None)
    return SourcePair(id=pair.id, report=events_of(pair.report), source=source)


def _as_report(report: ReportLike) -> Document:
    if isinstance(report, Event):
        return report.document.replace(frames=[report.instance])
    if not isinstance(report, str | Document):
        raise FramekitError(
            f"a report is text, a document or an event, not {type(report).__name__}"
        )
    return Document(text=report) if isinstance(report, str) else report
