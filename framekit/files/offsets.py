"""Finding spans that do not lie in their text."""

from collections.abc import Iterator

from ..model import Document, Span


def offset_faults(document: Document) -> Iterator[str]:
    """Describe each span that is reversed or reaches outside the document's text."""
    size = len(document.text)
    for what, spans in _spans(document):
        for span in spans:
            if span.start > span.end:
                yield f"{what} at offsets {span.start}-{span.end} ends before it starts"
            elif span.start < 0 or span.end > size:
                place = f"{what} at offsets {span.start}-{span.end}"
                yield f"{place} is outside the text of {size} characters"
    if event := document.event:
        asked = event.document.model_copy(update={"frames": (event.instance,)})
        yield from (f"in its event, {fault}" for fault in offset_faults(asked))


def _spans(document: Document) -> Iterator[tuple[str, tuple[Span, ...]]]:
    for instance in document.frames:
        yield "a trigger", instance.trigger.spans
        for argument in instance.arguments:
            yield argument.role, argument.spans
    yield "a sentence", document.sentences
    for sentence in document.sentences:
        yield "a token", sentence.tokens
    yield "a page", document.pages
    yield "a candidate", document.candidates
