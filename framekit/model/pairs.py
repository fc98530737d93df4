"""Two documents that are judged against each other."""

from typing import Literal

from pydantic import JsonValue

from .base import Model, optional, sparse
from .famus import FamusRecord
from .text import Document


class EntailmentPair(Model):
    """A text, a hypothesis and, where known, whether the first entails the second."""

    kind: Literal["entailment"] = "entailment"
    id: str | None = None
    text: Document
    hypothesis: Document
    label: bool | None = None
    task: str | None = optional()
    meta: dict[str, JsonValue] = sparse({})


class SourcePair(Model):
    """A report of an event, and a source that may tell of the same one.

    The event is `report.frames[0]`. Its roles in the source are `source.frames[0]`, whose
    trigger may have no spans.
    """

    kind: Literal["source"] = "source"
    id: str | None = None
    report: Document
    source: Document
    valid_source: bool | None = None
    meta: dict[str, JsonValue] = sparse({})
    famus: FamusRecord | None = optional()


Item = Document | EntailmentPair | SourcePair
"""What formats read and write."""


def documents_of(item: Item) -> tuple[Document, ...]:
    """Return a document alone, or the two sides of a pair."""
    if isinstance(item, EntailmentPair):
        return item.text, item.hypothesis
    if isinstance(item, SourcePair):
        return item.report, item.source
    return (item,)
