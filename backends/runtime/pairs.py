"""A pretrained classifier of text pairs, for pairs of any length."""

from collections.abc import Sequence
from itertools import product
from os import PathLike

import numpy as np
from numpy.typing import NDArray

from . import hub
from .batching import map_batched
from .windows import windows

_LONGEST = 512
_BATCH_TOKENS = {"cpu": 1024}
_ACCELERATOR_TOKENS = 16_384

_Input = dict[str, list[int]]


class PairClassifier:
    """Reads both texts of a pair at once. `labels` names the columns of its logits."""

    def __init__(
        self, model: str | PathLike[str], device: str | None = None, window: int = _LONGEST
    ) -> None:
        self._window = window
        self._model = hub.load_model(model, "AutoModelForSequenceClassification", device)
        self._tokenizer = hub.load_tokenizer(model)
        config = self._model.config
        self.labels: list[str] = [config.id2label[n] for n in range(config.num_labels)]
        self._longest = hub.longest_input(self._model, self._tokenizer, _LONGEST)

    def logits(self, pairs: Sequence[tuple[str, str]]) -> list[NDArray[np.float32]]:
        """Return for each pair a row of logits, or one for each window of a pair that is long."""
        grouped = [self._inputs(*pair) for pair in pairs]
        inputs = [one for group in grouped for one in group]
        budget = _BATCH_TOKENS.get(self._model.device.type, _ACCELERATOR_TOKENS)
        rows = iter(map_batched(self._run, inputs, [len(i["input_ids"]) for i in inputs], budget))
        return [np.stack([next(rows) for _ in group]) for group in grouped]

    def splits_second(self, first: str, second: str) -> bool:
        """Say whether the second text of a pair is too long to be whole in every window."""
        sides = self._tokenizer(
            first, second, split_special_tokens=True, verbose=False
        ).sequence_ids()
        return (
            len(sides) > self._longest and sides.count(1) > (self._longest - sides.count(None)) // 2
        )

    def _inputs(self, first: str, second: str) -> list[_Input]:
        # A text that spells a special token, such as [SEP], stays text.
        whole = self._tokenizer(first, second, split_special_tokens=True, verbose=False)
        sides = whole.sequence_ids()
        marks, *texts = ([n for n, s in enumerate(sides) if s == side] for side in (None, 0, 1))
        # A window grows with a long second text, as far as the model allows.
        room = min(self._longest - len(marks), max(self._window, 2 * len(texts[1])))
        pieces = []
        for own, other in (texts, texts[::-1]):
            size = max(room // 2, room - len(other))
            pieces.append([own[w.start : w.end] for w in windows(len(own), size, size // 4)])
        kept = (sorted([*marks, *left, *right]) for left, right in product(*pieces))
        return [{key: [row[n] for n in some] for key, row in whole.items()} for some in kept]

    def _run(self, inputs: list[_Input]) -> list[NDArray[np.float32]]:
        import torch

        with torch.inference_mode():
            return list(hub.run(self._model, self._tokenizer, inputs).logits.float().cpu().numpy())
