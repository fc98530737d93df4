"""Annotated documents for tests, written with words instead of offsets."""

from framekit import Argument, Document, FrameInstance, Span, Trigger


def spans(text, words):
    """Find the first occurrence of each part of "give|up"."""
    parts = words.split("|") if words else []
    return [Span(start=text.index(part), end=text.index(part) + len(part)) for part in parts]


def instance(text, frame, trigger, **roles):
    """Build an instance. A role of `None` is null-instantiated."""
    arguments = [
        Argument(role=role, spans=spans(text, words), null=None if words else "INI")
        for role, words in roles.items()
    ]
    return FrameInstance(
        frame=frame, trigger=Trigger(spans=spans(text, trigger)), arguments=arguments
    )


def marked(text, *frames, **fields):
    """Build a document from instances, or from (frame, trigger, roles) tuples."""
    instances = [
        one if isinstance(one, FrameInstance) else instance(text, one[0], one[1], **one[2])
        for one in frames
    ]
    return Document(text=text, frames=instances, **fields)
