"""Source validation by a fine-tuned long-document encoder."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import expit

from framekit.errors import BackendError
from framekit.inputs import Corpus
from framekit.model import Document, Event
from framekit.sources import Judgement, SourceJudge

from ..runtime.folder import Manifest, load_manifest
from ..runtime.pieces import span_of
from .examples import examples_of
from .tuning import Reader, Reading, Tuning, summary

ENCODER = "answerdotai/ModernBERT-base"
_TUNING = Tuning(ENCODER, epochs=5, batch_size=4, rate=2e-5)
_KIND = "AutoModelForSequenceClassification"

_Bag = tuple[list[Reading], bool]


class _Manifest(Manifest):
    backend: str = "source.encoder"
    version: int = 1


class EncoderValidator(SourceJudge):
    """Reads the event beside each window of the source. The most convincing window decides."""

    def __init__(
        self,
        model: str | PathLike[str] | None = None,
        length: int = 8192,
        device: str | None = None,
    ) -> None:
        if model is None:
            raise BackendError(
                "the encoder has no weights of its own: run `framekit train encoder FILE -o FOLDER`"
                " and use --backend FOLDER"
            )
        load_manifest(_Manifest, model)
        self._reader = Reader(model, _KIND, _Manifest, length, device)

    def judge(self, pairs: Sequence[tuple[Event, Document]], /) -> Sequence[Judgement]:
        """Score each pair by its best window, which is the passage."""
        judgements = []
        for event, source in pairs:
            readings = _readings(self._reader, event, source)
            if not readings:
                judgements.append(Judgement(0.0))
                continue
            best, logit = _best(self._reader, readings)
            judgements.append(
                Judgement(float(expit(logit)), span_of(source.text, best.offsets, 0, -1))
            )
        return judgements

    @staticmethod
    def train(corpora: Iterable[Corpus], folder: str | PathLike[str], **settings: Any) -> None:
        """Fine-tune a hub model. A label is the whole source's, so it teaches the best window."""
        examples = examples_of(corpora)
        tuning = replace(_TUNING, **settings)
        reader = tuning.reader(_KIND, _Manifest, num_labels=1, ignore_mismatched_sizes=True)
        bags = [(_readings(reader, event, source), valid) for event, source, valid in examples]

        def loss(batch: Sequence[_Bag]) -> Any:
            from torch.nn.functional import binary_cross_entropy_with_logits

            chosen = [_best(reader, bag)[0] if len(bag) > 1 else bag[0] for bag, _ in batch]
            logits = reader.run(chosen).logits[:, 0]
            return binary_cross_entropy_with_logits(
                logits, logits.new_tensor([v for _, v in batch])
            )

        reader.fine_tune(
            [bag for bag in bags if bag[0]],
            loss,
            Path(folder),
            _Manifest(),
            tuning,
        )


def _readings(reader: Reader, event: Event, source: Document) -> list[Reading]:
    frame = (event.instance.frame or "").replace("_", " ")
    return reader.readings(f"{frame}: {summary(event)}", source.text)


def _best(reader: Reader, readings: Sequence[Reading]) -> tuple[Reading, float]:
    logits = np.ravel(reader.infer(readings, "logits"))
    return readings[int(logits.argmax())], float(logits.max())
