"""Roles by extractive question answering: one question a role."""

import logging
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from framekit.inputs import Corpus
from framekit.lexicon import framenet
from framekit.model import Argument, Document, Event, FrameInstance, Span
from framekit.segmentation import words
from framekit.sources import event_roles
from framekit.sources.building import build_records

from .runtime.folder import Manifest
from .runtime.pieces import overlapping, span_of
from .source.query import Query
from .source.tuning import Reader, Reading, Tuning, summary

MODEL = "deepset/roberta-base-squad2"

_log = logging.getLogger(__name__)

_TUNING = Tuning(MODEL, epochs=3, batch_size=8, rate=3e-5)
_KIND = "AutoModelForQuestionAnswering"
_LONGEST_ANSWER = 40
_EMPTY_WINDOWS = 2  # of a question's windows without its answer, training sees this many


class _Manifest(Manifest):
    backend: str = "qa"
    version: int = 1


class _Example(NamedTuple):
    """A window and its answer's positions, which are both 0 if it has none."""

    reading: Reading
    first: int = 0
    last: int = 0


def question(event: Event, role: str) -> str:
    """Word the question for a role."""
    frame = framenet().frame(event.instance.frame or "")
    kinds = next(element.semantic_types for element in frame.elements if element.name == role)
    name = role.replace("_", " ").lower()
    opening = {"Time": "When was", "Place": "Where was"}.get(role)
    opening = opening or f"{'Who' if 'Sentient' in kinds else 'What'} is the {name} of"
    return f'{opening} the {frame.name.replace("_", " ").lower()} in "{summary(event)}"?'


class QuestionAnswering:
    """Asks any extractive QA model from the hub, or a trained folder, for each role.

    A role stays empty unless its best answer's logit is `margin` above that of no answer.
    """

    starts = frozenset({"frames", "event"})
    parallel = False

    def __init__(
        self,
        model: str | PathLike[str] = MODEL,
        length: int = 4096,
        margin: float = 0.0,
        device: str | None = None,
    ) -> None:
        self._reader = Reader(model, _KIND, _Manifest, length, device)
        self._margin = margin

    def annotate(self, documents: Sequence[Document], /) -> Sequence[Document]:
        """Fill the core roles, Time and Place of each given frame or event."""
        return [
            document.replace(frames=[self._filled(document, one) for one in _instances(document)])
            for document in documents
        ]

    @staticmethod
    def train(corpora: Iterable[Corpus], folder: str | PathLike[str], **settings: Any) -> None:
        """Fine-tune a hub model on the roles of both sides of FAMuS pairs."""
        pairs = [pair for corpus in corpora for pair in build_records(corpus)]
        tuning = replace(_TUNING, **settings)
        reader = tuning.reader(_KIND, _Manifest)
        chooser = random.Random(tuning.seed)
        examples: list[_Example] = []
        unreachable = 0
        for pair in pairs:
            event = Event(document=pair.report, instance=pair.report.frames[0])
            for document in (pair.report, pair.source.replace(event=event)):
                for instance in (one for one in document.frames if not one.unlabelled):
                    for role, readings in _questions(reader, document, instance):
                        spans = [s for a in instance.arguments if a.role == role for s in a.spans]
                        labelled = [_labelled(reading, spans) for reading in readings]
                        empty = [example for example in labelled if not example.last]
                        unreachable += bool(spans) and len(empty) == len(labelled)
                        examples += [example for example in labelled if example.last]
                        examples += chooser.sample(empty, min(len(empty), _EMPTY_WINDOWS))
        if unreachable:
            _log.warning("%d roles have no filler that lies within one window", unreachable)

        def loss(batch: Sequence[_Example]) -> Any:
            import torch

            readings, *targets = zip(*batch, strict=True)
            found = reader.run(readings)
            logits = torch.cat([found.start_logits, found.end_logits])
            positions = torch.tensor(targets, device=logits.device).flatten()
            return torch.nn.functional.cross_entropy(logits, positions)

        reader.fine_tune(
            examples if any(example.last for example in examples) else [],
            loss,
            Path(folder),
            _Manifest(),
            tuning,
        )

    def _filled(self, document: Document, instance: FrameInstance) -> FrameInstance:
        arguments = []
        for role, readings in _questions(self._reader, document, instance):
            logits = self._reader.infer(readings, "start_logits", "end_logits")
            if not readings:
                continue
            answers = (_answer(document.text, *both) for both in zip(readings, logits, strict=True))
            best, span = max(answers, key=lambda answer: answer[0])
            # The window that is surest of holding an answer says whether there is one.
            lead = best - min(float(rows[:, 0].sum()) for rows in logits) - self._margin
            if lead > 0 and span.start < span.end:
                arguments.append(Argument(role=role, spans=(span,), score=float(expit(lead))))
        return instance.replace(arguments=arguments)


def _instances(document: Document) -> Sequence[FrameInstance]:
    return (
        [FrameInstance(frame=document.event.instance.frame)] if document.event else document.frames
    )


def _questions(
    reader: Reader, document: Document, instance: FrameInstance
) -> Iterator[tuple[str, list[Reading]]]:
    event = document.event or Event(document=document, instance=instance)
    within = None if document.event else Query(event).context
    for role in event_roles(framenet().frame(instance.frame or "")):
        yield role, reader.readings(question(event, role), document.text, within)


def _answer(text: str, reading: Reading, logits: Any) -> tuple[float, Span]:
    """Return a window's best span of whole words, with its logit."""
    starts, ends = logits[:, reading.first : reading.first + len(reading.offsets)]
    reach = np.lib.stride_tricks.sliding_window_view(
        np.pad(ends, (0, _LONGEST_ANSWER - 1), constant_values=-np.inf), _LONGEST_ANSWER
    )
    scores = starts[:, None] + reach
    first, width = divmod(int(scores.argmax()), _LONGEST_ANSWER)
    span = span_of(text, reading.offsets, first, first + width)
    offsets = words(text, reading.offsets[0][0], reading.offsets[-1][1])
    if covered := overlapping(offsets, span.start, span.end):
        span = span_of(text, offsets, covered[0], covered[-1])
    return float(scores.max()), span


def _labelled(reading: Reading, fillers: Sequence[Span]) -> _Example:
    window = Span(start=reading.offsets[0][0], end=reading.offsets[-1][1])
    for span in filter(window.contains, fillers):
        if pieces := overlapping(reading.offsets, span.start, span.end):
            return _Example(reading, reading.first + pieces[0], reading.first + pieces[-1])
    return _Example(reading)
