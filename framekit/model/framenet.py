"""What only FrameNet XML knows.

Labels keep the file's own offsets: counted from the start of the sentence, end inclusive.
"""

from typing import Annotated

from pydantic import Field

from .base import Model, optional, sparse


class Label(Model):
    """A label with more to it than a name and offsets."""

    name: str
    start: int | None = optional()
    end: int | None = optional()
    null: str | None = optional()
    role_id: str | None = optional()
    created_by: str | None = optional()
    foreground: str | None = optional()
    background: str | None = optional()
    other: dict[str, str] | None = optional()


# Four labels in five are a bare (name, start, end), which is far cheaper as a tuple.
AnyLabel = Annotated[tuple[str, int, int] | Label, Field(union_mode="left_to_right")]


class Layer(Model):
    """Labels of one kind. With `tokens`, they are the sentence's tokens and are not repeated."""

    name: str
    rank: int | None = optional()
    labels: tuple[AnyLabel, ...] = sparse()
    tokens: bool = sparse(False)
    other: dict[str, str] | None = optional()


class AnnotationSet(Model):
    """An annotation set as it was read. `position` is its place among its sentence's sets.

    Where a frame instance and its set disagree, the instance was edited, and it wins.
    """

    position: int = 0
    id: str | None = optional()
    status: str | None = optional()
    created: str | None = optional()
    frame: str | None = optional()
    frame_id: str | None = optional()
    lexical_unit: str | None = optional()
    lexical_unit_id: str | None = optional()
    construction: str | None = optional()
    construction_id: str | None = optional()
    layers: tuple[Layer, ...] = ()
    other: dict[str, str] | None = optional()


class FrameNetInstance(AnnotationSet):
    """The annotation set behind a frame instance. One with no target gives its `sentence`."""

    sentence: int | None = optional()


class FrameNetSentence(Model):
    """A sentence's place in its corpus, and its sets that evoke no frame, such as word classes."""

    corpus_id: str | None = optional()
    document_id: str | None = optional()
    number: str | None = optional()
    paragraph: str | None = optional()
    offset: str | None = optional()
    external_id: str | None = optional()
    subcorpus: str | None = optional()
    sets: tuple[AnnotationSet, ...] = sparse()
    other: dict[str, str] | None = optional()


class HeaderEntry(Model):
    """An element of a file's header: a corpus with its documents, or a frame with its roles."""

    kind: str
    attributes: dict[str, str] = sparse({})
    entries: tuple["HeaderEntry", ...] = sparse()


class FrameNetDocument(Model):
    """A full-text file's header and the attributes of its root."""

    header: tuple[HeaderEntry, ...] = sparse()
    attributes: dict[str, str] = sparse({})

    def listing(self) -> tuple[dict[str, str], dict[str, str]]:
        """Return the attributes of the corpus and of the document that the header names."""
        for entry in self.header:
            if entry.kind == "corpus" and entry.entries:
                return entry.attributes, entry.entries[0].attributes
        return {}, {}
