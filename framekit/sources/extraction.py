"""Cross-document extraction: an event's roles from its report and from a source."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ..backends import Backend, BackendLike, as_backend
from ..lexicon import framenet
from ..model import Document, Event, FrameInstance, SourcePair
from ..parsing import complete
from .events import PairLike, ReportLike, event_roles, pair_of, unanswered

DEFAULT = "spans"


def extract(
    report: ReportLike | SourcePair,
    source: str | Document | None = None,
    backend: BackendLike | None = None,
    *,
    fallback: bool = False,
    **options: object,
) -> SourcePair:
    """Fill the roles of a report's events from both texts.

    `report.frames[i]` and `source.frames[i]` of the result are the same event. With `fallback`,
    a role that stays empty in the source takes the report's filler, if the source has it.
    """
    return next(extract_many([pair_of(report, source)], backend, fallback=fallback, **options))


def extract_many(
    pairs: Iterable[PairLike],
    backend: BackendLike | None = None,
    *,
    fallback: bool = False,
    **options: object,
) -> Iterator[SourcePair]:
    """Extract from many pairs, lazily and in order."""
    extractor = as_backend(DEFAULT if backend is None else backend, **options)
    return (pair for batch in unanswered(pairs) for pair in _extract(batch, extractor, fallback))


def _extract(
    batch: Sequence[tuple[SourcePair, SourcePair]], extractor: Backend, fallback: bool
) -> Iterator[SourcePair]:
    # A backend would take a report with no event for bare text, and parse it.
    asked = [blank.report for _, blank in batch if blank.report.frames]
    filled = map(_with_event_roles, complete(extractor, asked))
    reports = [next(filled) if blank.report.frames else blank.report for _, blank in batch]
    requests = [
        blank.source.replace(event=Event(document=report, instance=event))
        for (_, blank), report in zip(batch, reports, strict=True)
        for event in report.frames
    ]
    found = _instances(extractor, requests)
    if fallback:
        found = map(_topped_up, found, _instances(as_backend("report"), requests))
    for (pair, blank), report in zip(batch, reports, strict=True):
        source = blank.source.replace(frames=list(islice(found, len(report.frames))))
        yield pair.replace(report=report, source=source)


def _instances(backend: Backend, requests: Sequence[Document]) -> Iterator[FrameInstance]:
    for request, document in zip(requests, complete(backend, requests), strict=True):
        empty = FrameInstance(frame=request.event.instance.frame if request.event else None)
        yield next((e for e in _with_event_roles(document).frames if e.frame == empty.frame), empty)


def _with_event_roles(document: Document) -> Document:
    """Keep the task's roles: a backend that also parses finds Manner, Purpose and the like."""
    lexicon = framenet()
    events = []
    for event in document.frames:
        if event.frame is not None and event.frame in lexicon:
            roles = event_roles(lexicon.frame(event.frame))
            event = event.replace(arguments=[a for a in event.arguments if a.role in roles])
        events.append(event.replace(unlabelled=False))
    return document.replace(frames=events)


def _topped_up(instance: FrameInstance, copied: FrameInstance) -> FrameInstance:
    filled = {argument.role for argument in instance.arguments if argument.spans}
    extra = [argument for argument in copied.arguments if argument.role not in filled]
    return instance.replace(arguments=[*instance.arguments, *extra])
