"""Documents and the frames that they evoke."""

from collections.abc import Iterable
from typing import Literal, Self, TypeVar

from pydantic import JsonValue, model_validator

from .base import Model, Span, optional, sparse
from .framenet import FrameNetDocument, FrameNetInstance, FrameNetSentence
from .salsa import SalsaArgument, SalsaDocument, SalsaInstance, SalsaSentence
from .syntax import Syntax

NullInstantiation = Literal["DNI", "INI", "CNI", "INC"]


class Token(Span):
    """A word, with what is known of it."""

    lemma: str | None = optional()
    pos: str | None = optional()


class Sentence(Span):
    """A sentence. Its tokens' offsets, like all others, count from the start of the document."""

    id: str | None = optional()
    tokens: tuple[Token, ...] = sparse()
    syntax: Syntax | None = optional()
    framenet: FrameNetSentence | None = optional()
    salsa: SalsaSentence | None = optional()


class Trigger(Model):
    """The words that evoke a frame. A document fills in `text` where it is left out."""

    spans: tuple[Span, ...] = ()
    text: str = ""


class Argument(Model):
    """The filler of a role, or with `null` and no spans, a role that is left implicit.

    Several spans make one discontinuous filler; a repeated role is several arguments.
    `layer` is above 1 for FrameNet's secondary labels, which lie inside another filler.
    """

    role: str
    spans: tuple[Span, ...] = ()
    text: str = ""
    score: float | None = None
    null: NullInstantiation | None = optional()
    layer: int | None = optional()
    salsa: SalsaArgument | None = optional()


class FrameInstance(Model):
    """One evocation of a frame. `frame` is `None` where only the trigger is known.

    `unlabelled` says that nobody looked for the roles, so their absence means nothing.
    """

    frame: str | None = None
    score: float | None = None
    trigger: Trigger = Trigger.model_construct()
    arguments: tuple[Argument, ...] = ()
    id: str | None = optional()
    lexical_unit: str | None = optional()
    unlabelled: bool = sparse(False)
    cluster: str | None = optional()
    framenet: FrameNetInstance | None = optional()
    salsa: SalsaInstance | None = optional()

    @property
    def parts(self) -> tuple[Trigger | Argument, ...]:
        """The trigger, then the arguments."""
        return (self.trigger, *self.arguments)


_Marked = TypeVar("_Marked", Trigger, Argument)


class Document(Model):
    """A text and its annotation.

    `partial` marks a text in which only chosen triggers are annotated, as in FrameNet's
    exemplars. `meta` carries the input's other keys or columns. `event` asks a backend to fill
    the roles of another document's event from this one, and `candidates` offers it fillers.

    >>> bought = Trigger(spans=[Span(start=4, end=10)])
    >>> Document(text="BMW bought Rover.", frames=[FrameInstance(trigger=bought)]).frames[0].trigger
    Trigger(spans=(Span(start=4, end=10),), text='bought')
    """

    id: str | None = None
    text: str
    frames: tuple[FrameInstance, ...] = ()
    sentences: tuple[Sentence, ...] = sparse()
    title: str | None = optional()
    topic: str | None = optional()
    pages: tuple[Span, ...] = sparse()
    partial: bool = sparse(False)
    meta: dict[str, JsonValue] = sparse({})
    event: "Event | None" = optional()
    candidates: tuple[Span, ...] = sparse()
    framenet: FrameNetDocument | None = optional()
    salsa: SalsaDocument | None = optional()

    def text_of(self, spans: Iterable[Span]) -> str:
        """Return the text under some spans, with a space across each gap."""
        return " ".join([self.text[span.start : span.end] for span in spans])

    @model_validator(mode="after")
    def _fill_texts(self) -> Self:
        if any(_lacks_text(instance) for instance in self.frames):
            parts = (part for one in self.frames for part in one.parts if not part.text)
            size = len(self.text)
            lengths = (len(range(size)[s.start : s.end]) for part in parts for s in part.spans)
            limit_marked(sum(lengths), size)
            self.__dict__["frames"] = tuple(
                instance.replace(
                    trigger=self._filled(instance.trigger),
                    arguments=[self._filled(argument) for argument in instance.arguments],
                )
                for instance in self.frames
            )
        return self

    def _filled(self, part: _Marked) -> _Marked:
        return part if part.text else part.replace(text=self.text_of(part.spans))


def limit_marked(marked: int, size: int) -> None:
    """Refuse spans that cover a text so many times over that copies of it would fill the memory."""
    if marked > max(2**26, 100 * size):
        raise ValueError("the triggers and roles cover the text more than the limit of 100 times")


def _lacks_text(instance: FrameInstance) -> bool:
    if instance.trigger.spans and not instance.trigger.text:
        return True
    return any(argument.spans and not argument.text for argument in instance.arguments)


class Event(Model):
    """A frame instance together with the document that its offsets point into."""

    document: Document
    instance: FrameInstance
