"""A pretrained natural language inference model, for premises of any length."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from framekit.errors import BackendError

from ..runtime import hub
from ..runtime.batching import map_batched
from ..runtime.windows import windows

DEFAULT = "cross-encoder/nli-deberta-v3-base"
"""Trained on SNLI and MNLI only."""

_BATCH_TOKENS = 1536
_LONGEST_WINDOW = 512


class Judgement(NamedTuple):
    """Three probabilities that sum to 1."""

    entailment: float
    contradiction: float
    neutral: float


class InferenceModel:
    """Any sequence classifier whose labels are entailment, contradiction and neutral."""

    def __init__(self, model: str = DEFAULT, device: str | None = None) -> None:
        self._tokenizer = hub.load_tokenizer(model)
        self._model = hub.load_model(model, "AutoModelForSequenceClassification", device)
        labels = {name.lower(): int(at) for at, name in self._model.config.id2label.items()}
        if labels.keys() != set(Judgement._fields):
            raise BackendError(f"{model} is no NLI model: its labels are {', '.join(labels)}")
        self._columns = [labels[name] for name in Judgement._fields]
        size = min(self._tokenizer.model_max_length, _LONGEST_WINDOW)
        self._room = size - self._tokenizer.num_special_tokens_to_add(pair=True)

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
        """Judge (premise, hypothesis) pairs. Of a long premise, the least neutral window counts."""
        return [min(found, key=lambda x: x.neutral) for found in self.judge_windows(pairs)]

    def judge_windows(self, pairs: Sequence[tuple[str, str]]) -> list[list[Judgement]]:
        """Judge each hypothesis against every window of its premise."""
        cut = [self._windows(premise, hypothesis) for premise, hypothesis in pairs]
        inputs = [pair for found in cut for pair, _ in found]
        lengths = [length for found in cut for _, length in found]
        judged = iter(map_batched(self._run, inputs, lengths, _BATCH_TOKENS))
        return [[next(judged) for _ in found] for found in cut]

    def _windows(self, premise: str, hypothesis: str) -> list[tuple[tuple[str, str], int]]:
        offsets, asked = self._offsets(premise), len(self._offsets(hypothesis))
        if len(offsets) + asked <= self._room:
            return [((premise, hypothesis), len(offsets) + asked)]
        if asked > self._room * 3 // 4:
            raise BackendError(
                f"the hypothesis has {asked} word pieces, and the model can take "
                f"{self._room * 3 // 4}: {hypothesis[:40]!r}..."
            )
        # A window that starts inside a word may be cut into a few more pieces.
        size = (self._room - asked) * 15 // 16
        return [
            ((premise[offsets[start][0] : offsets[end - 1][1]], hypothesis), end - start + asked)
            for start, end, _ in windows(len(offsets), size, size // 3)
        ]

    def _offsets(self, text: str) -> list[tuple[int, int]]:
        encoded = self._tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)
        return list(encoded["offset_mapping"])

    def _run(self, pairs: list[tuple[str, str]]) -> list[Judgement]:
        import torch

        premises, hypotheses = map(list, zip(*pairs, strict=True))
        batch = self._tokenizer(premises, hypotheses, padding=True, return_tensors="pt")
        with torch.inference_mode():
            logits = self._model(**batch.to(self._model.device)).logits
        probabilities = np.asarray(logits.double().softmax(-1).cpu())[:, self._columns]
        return [Judgement(*row) for row in probabilities.tolist()]
