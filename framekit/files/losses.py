"""Counting what a format cannot hold."""

import logging
from collections.abc import Collection, Iterator, Mapping

from ..model import Document, EntailmentPair, Item, SourcePair, documents_of
from .streams import Output

_log = logging.getLogger(__name__)


def report_losses(counts: Mapping[str, int], heading: str) -> None:
    """Warn in one line of what was left out, if anything was."""
    if counts:
        _log.warning("%s: %s", heading, "; ".join(f"{n} {what}" for what, n in counts.items()))


def count_losses(item: Item, output: Output, kept: Collection[str]) -> None:
    """Count on `output` all that an item has, but for the kinds that `kept` names.

    Details of frames are counted only where `frames` is kept.
    """
    for what, count in _contents(item, "frames" in kept):
        if count and what not in kept:
            output.lost(what, count)


def _contents(item: Item, details: bool) -> Iterator[tuple[str, int]]:
    if not isinstance(item, Document):
        yield "links between paired documents", 1
        yield "meta values", len(item.meta)
    if isinstance(item, EntailmentPair):
        yield "pair labels", item.label is not None
        yield "pair tasks", item.task is not None
    elif isinstance(item, SourcePair):
        yield "pair labels", item.valid_source is not None
        if record := item.famus:
            marks = (record.predictor_id, record.platinum, record.generated)
            yield "FAMuS marks of origin", sum(mark is not None for mark in marks)
    for document in documents_of(item):
        yield from _of_document(document)
        if details:
            yield from _of_frames(document)


def _of_document(document: Document) -> Iterator[tuple[str, int]]:
    sentences = document.sentences
    yield "frames", len(document.frames)
    yield "roles", sum(len(instance.arguments) for instance in document.frames)
    yield "SALSA corpus heads", document.salsa is not None
    yield "titles", document.title is not None
    yield "topics", document.topic is not None
    yield "page boundaries", len(document.pages)
    yield "marks of partial annotation", document.partial
    yield "meta values", len(document.meta)
    yield "event requests", document.event is not None
    yield "candidate spans", len(document.candidates)
    yield "sentence boundaries", len(sentences)
    yield "syntax graphs", sum(sentence.syntax is not None for sentence in sentences)
    tokens = [token for sentence in sentences for token in sentence.tokens]
    yield "token boundaries", len(tokens)
    yield "lemmas", sum(token.lemma is not None for token in tokens)
    yield "part-of-speech tags", sum(token.pos is not None for token in tokens)
    yield "sentences' FrameNet details", sum(s.framenet is not None for s in sentences)
    yield "sentences' SALSA details", sum(s.salsa is not None for s in sentences)


def _of_frames(document: Document) -> Iterator[tuple[str, int]]:
    for instance in document.frames:
        yield "scores", instance.score is not None
        yield "lexical units", instance.lexical_unit is not None
        yield "marks of unlabelled roles", instance.unlabelled
        yield "clusters", instance.cluster is not None
        yield "SALSA flags", len(instance.salsa.flags) if instance.salsa else 0
        for argument in instance.arguments:
            yield "SALSA flags", len(argument.salsa.flags) if argument.salsa else 0
            yield "scores", argument.score is not None
            yield "null-instantiated roles", argument.null is not None
            yield "role layers", (argument.layer or 1) > 1
