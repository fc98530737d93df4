"""Running a backend over texts, and checking what it returns."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from typing import Literal, get_args

from .backends import Backend, BackendLike, Start, as_backend
from .errors import BackendError, FramekitError
from .lexicon import Lexicon, framenet
from .model import Document, FrameInstance, Trigger

Given = Literal["triggers", "frames"]

DEFAULT = "parser"
_BATCH_CHARACTERS = 20_000
_BATCH_DOCUMENTS = 128
_SURROGATE = re.compile("[\ud800-\udfff]")  # what undecodable bytes turn into
_STARTS = {
    "text": "bare text",
    "triggers": "given triggers",
    "frames": "given frames",
    "event": "an event in another document",
}

_log = logging.getLogger(__name__)


def parse(
    text: str | Document,
    backend: BackendLike | None = None,
    given: Given | None = None,
    **options: object,
) -> Document:
    """Find the triggers, frames and roles of a text of any length.

    >>> parse("BMW bought Rover.").frames[0].frame
    'Commerce_buy'
    """
    return next(parse_many([text], backend, given, **options))


def parse_many(
    items: Iterable[str | Document],
    backend: BackendLike | None = None,
    given: Given | None = None,
    **options: object,
) -> Iterator[Document]:
    """Parse lazily, in batches: one document for each item, in order.

    `given` keeps the documents' triggers, or their frames too. Without it, a document's
    annotation is replaced, unless that is only triggers in need of frames.
    """
    if isinstance(items, str | Document | PathLike):
        raise FramekitError("parse_many takes several texts or documents; for one, use parse")
    if given is not None and given not in get_args(Given):
        raise FramekitError(f"given must be 'triggers' or 'frames', not {given!r}")
    return _parsed(items, as_backend(backend or DEFAULT, **options), given)


def complete(backend: Backend, documents: Sequence[Document]) -> list[Document]:
    """Call a backend once. Refuses what it cannot do, and output that breaks the contract."""
    name = getattr(getattr(backend, "function", None), "__name__", type(backend).__name__)
    starts = getattr(backend, "starts", _STARTS)
    for needed in sorted({start for document in documents for start in starts_of(document)}):
        if needed not in starts:
            able = " or ".join(_STARTS[start] for start in _STARTS if start in starts)
            raise BackendError(f"{name} cannot work from {_STARTS[needed]}, only from {able}")
    results = list(backend.annotate(documents)) if documents else []
    if len(results) != len(documents):
        raise BackendError(f"{name} returned {len(results)} documents for {len(documents)}")
    lexicon = getattr(backend, "lexicon", None) or framenet()
    completed = []
    for asked, result in zip(documents, results, strict=True):
        if not isinstance(result, Document):
            raise BackendError(f"{name} returned {type(result).__name__}, not a Document")
        # Only the annotation is the backend's to change; ids and columns stay the user's.
        sentences = asked.sentences or result.sentences
        document = asked.replace(frames=result.frames, sentences=sentences)
        fault = "it changed the text" if result.text != asked.text else None
        if fault := fault or next(_faults(asked, document, lexicon), None):
            place = f" on document {asked.id}" if asked.id else ""
            raise BackendError(f"{name} gave invalid output{place}: {fault}")
        completed.append(document)
    return completed


def starts_of(document: Document) -> set[Start]:
    """Return what a backend has to work from to complete a document."""
    if document.event is not None:
        return {"event"}
    return {"frames" if one.frame else "triggers" for one in document.frames} or {"text"}


def _parsed(
    items: Iterable[str | Document], backend: Backend, given: Given | None
) -> Iterator[Document]:
    told = False
    for batch in _batches(items):
        requests = [_request(document, given) for document in batch]
        if not told and any(
            a.frames and not b.frames for a, b in zip(batch, requests, strict=True)
        ):
            _log.info("replacing the input's frames; to keep them, say that they are given")
            told = True
        # With nothing given in a document, there is nothing to complete.
        wanted = [bool(given is None or one.frames or one.event) for one in requests]
        done = iter(complete(backend, [r for r, ask in zip(requests, wanted, strict=True) if ask]))
        for request, ask in zip(requests, wanted, strict=True):
            yield next(done) if ask else request


def _batches(items: Iterable[str | Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for item in items:
        if not isinstance(item, str | Document):
            raise FramekitError(f"cannot parse a {type(item).__name__}: give texts or documents")
        batch.append(Document(text=item) if isinstance(item, str) else item)
        size += len(batch[-1].text)
        if broken := _SURROGATE.search(batch[-1].text):
            raise FramekitError(f"the text is not valid Unicode at character {broken.start()}")
        if size >= _BATCH_CHARACTERS or len(batch) >= _BATCH_DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _request(document: Document, given: Given | None) -> Document:
    """Take away every answer that is not given, so that no backend can see it."""
    if not document.frames:
        return document
    if given is None and any(instance.frame for instance in document.frames):
        return document.replace(frames=(), partial=False)
    kept = [
        FrameInstance(
            trigger=instance.trigger,
            id=instance.id,
            cluster=instance.cluster,
            frame=instance.frame if given == "frames" else None,
            lexical_unit=instance.lexical_unit if given == "frames" else None,
        )
        for instance in document.frames
    ]
    return document.replace(frames=kept)


def _faults(asked: Document, result: Document, lexicon: Lexicon) -> Iterator[str]:
    given = {instance.frame for instance in asked.frames}
    if asked.event is not None:
        given.add(asked.event.instance.frame)
    else:
        found = {(one.trigger.spans, frame) for one in result.frames for frame in (one.frame, None)}
        for instance in asked.frames:
            if (instance.trigger.spans, instance.frame) not in found:
                yield f"it dropped or changed what was given for {instance.trigger.text!r}"
    for instance in result.frames:
        for part in instance.parts:
            kind = "the trigger" if isinstance(part, Trigger) else part.role
            if any(not 0 <= span.start <= span.end <= len(result.text) for span in part.spans):
                yield f"{kind} {part.text!r} has offsets outside the text"
            under = result.text_of(part.spans)
            if part.spans and part.text != under and part.text.split() != under.split():
                yield f"{kind} says {part.text!r} but its offsets give {under!r}"
        scores = (instance.score, *(argument.score for argument in instance.arguments))
        if any(score is not None and not 0 <= score <= 1 for score in scores):
            yield f"a score of {instance.frame} is not between 0 and 1"
        if instance.frame is not None and instance.frame in lexicon:
            roles = {element.name for element in lexicon.frame(instance.frame).elements}
            for argument in instance.arguments:
                if argument.role not in roles:
                    yield f"{instance.frame} has no role {argument.role!r}"
        elif instance.frame is not None and instance.frame not in given:
            yield str(lexicon.unknown(instance.frame))
