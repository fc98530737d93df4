"""Turning raw scores into probabilities, and choosing thresholds, on held-out sentences."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from framekit.metrics.frames import extent, is_scored
from framekit.model import Document, FrameInstance
from framekit.parsing import parse_many
from framekit.segmentation import sentences_of

from .candidates import by_sentence
from .folder import Scale, logit
from .onnx_backend import Parser

_log = logging.getLogger(__name__)

_LOWEST = 0.02
_ENOUGH = 30  # with fewer predictions than this, the raw scores are the better guess
_THRESHOLDS = np.arange(0.2, 0.61, 0.01)


def hold_out(
    documents: Sequence[Document], every: int = 12
) -> tuple[list[Document], list[Document]]:
    """Move the annotation of one sentence in `every` to a second corpus, for calibration."""
    kept, held, count = [], [], 0
    only_exemplars = all(document.partial for document in documents)
    for document in documents:
        moved: set[int] = set()
        if only_exemplars or not document.partial:
            for numbers in by_sentence(document.frames, sentences_of(document)).values():
                count += 1
                moved.update(numbers if count % every == 0 else ())
        if moved:
            frames = list(enumerate(document.frames))
            held.append(document.replace(frames=[one for at, one in frames if at in moved]))
            document = document.replace(frames=[one for at, one in frames if at not in moved])
        kept.append(document)
    return kept, held


def calibrate(folder: Path, gold: Sequence[Document]) -> None:
    """Fit the scales of a folder that has none yet, and write them into its manifest."""
    parser = Parser(folder, threshold=_LOWEST)
    gold = [_annotated_part(document) for document in gold if document.frames]
    running = [document for document in gold if not document.partial]
    scales = {
        "found": _fit(*_judged(running, list(parse_many(running, parser)), roles=False)),
        "given": _fit(*_judged(gold, list(parse_many(gold, parser, "triggers")), roles=False)),
        "roles": _fit(*_judged(gold, list(parse_many(gold, parser, "frames")), roles=True)),
    }
    parser.manifest.replace(**scales).save(folder)


def _annotated_part(document: Document) -> Document:
    sentences = sentences_of(document)
    annotated = [sentences[number] for number in by_sentence(document.frames, sentences)]
    return document.replace(sentences=annotated, frames=[f for f in document.frames if f.frame])


def _judged(
    gold: Sequence[Document], predicted: Sequence[Document], roles: bool
) -> tuple[list[float], list[bool], int]:
    """Return each prediction's score, whether it is right, and how many right answers exist."""
    scores, right, wanted = [], [], 0
    for truth, guess in zip(gold, predicted, strict=True):
        expected = _answers(truth.text, truth.frames, roles)
        pairs = zip(truth.frames, guess.frames, strict=True) if roles else ()
        frames = [one for known, one in pairs if not known.unlabelled] if roles else guess.frames
        for key, score in _answers(truth.text, frames, roles).items():
            scores.append(score)
            right.append(key in expected)
        wanted += len(expected)
    return scores, right, wanted


def _answers(text: str, instances: Sequence[FrameInstance], roles: bool) -> dict[object, float]:
    answers: dict[object, float] = {}
    for instance in instances:
        key = instance.frame, extent(text, instance.trigger.spans)
        if not roles:
            answers[key] = instance.score or 0.0
        for argument in filter(is_scored, instance.arguments if roles else ()):
            answers[key, argument.role, extent(text, argument.spans)] = argument.score or 0.0
    return answers


def _fit(scores: list[float], right: list[bool], wanted: int) -> Scale:
    if len(scores) < _ENOUGH:
        _log.warning("too little held-out annotation to calibrate on; keeping raw scores")
        return Scale()
    raw, truth = np.array(scores), np.array(right)
    odds = logit(raw.clip(1e-4, 1 - 1e-4))

    def loss(line: np.ndarray) -> float:
        fitted = line[0] * odds + line[1]
        pull = (line[0] - 1) ** 2 + line[1] ** 2  # towards the raw scores, for small samples
        return float((np.logaddexp(0, fitted) - truth * fitted).sum() + pull)

    slope, shift = minimize(loss, np.array([1.0, 0.0]), bounds=[(0.1, None), (None, None)]).x
    scale = Scale(slope=round(slope, 3), shift=round(shift, 3))
    passed = scale(raw)[None] >= _THRESHOLDS[:, None]
    # Expected rather than counted hits: the curve is smooth, so its peak is not an accident.
    f1 = (passed * scale(raw)).sum(1) / (passed.sum(1) + wanted)
    return scale.replace(threshold=round(_THRESHOLDS[f1.argmax()], 2))
