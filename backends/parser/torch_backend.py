"""The parser on torch, for a GPU."""

from collections.abc import Sequence
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np

from framekit.errors import needs_extra

from ..runtime.batching import map_batched
from ..runtime.hub import choose_device
from .candidates import Arrays, stacked
from .folder import ParserFolder
from .pipeline import Outputs, Pipeline

if TYPE_CHECKING:
    from torch.nn import Module

_BATCH_TOKENS = 4096


class TorchParser(Pipeline):
    """The same trained parsers in torch, batched by length, on a GPU where there is one."""

    parallel = False

    def __init__(
        self,
        model: str | PathLike[str] | None = None,
        threshold: float | None = None,
        device: str | None = None,
    ) -> None:
        with needs_extra("transformers"):
            from .saving import load_network
        folder = ParserFolder.load(model)
        super().__init__(folder, threshold)
        self._device = choose_device(device)
        self._network = load_network(folder).to(self._device).eval()

    def run_sentences(self, inputs: Sequence[Arrays]) -> Sequence[Outputs]:
        return self._run(self._network.sentence, inputs, "ids")

    def run_roles(self, inputs: Sequence[Arrays]) -> Sequence[Outputs]:
        counts = [len(row["frame"]) for row in inputs]
        triggers = [
            {name: array[at] for name, array in row.items()}
            for row, count in zip(inputs, counts, strict=True)
            for at in range(count)
        ]
        results = iter(self._run(self._network.roles, triggers, "trigger"))
        outputs = []
        for row, count in zip(inputs, counts, strict=True):
            roles = row["roles"].shape[1]
            parts = [next(results) for _ in range(count)]
            cut = [(a, b, logits[:, :roles], empty[:roles]) for a, b, logits, empty, _ in parts]
            outputs.append([np.stack(column) for column in zip(*cut, strict=True)])
        return outputs

    def _run(self, part: "Module", inputs: Sequence[Arrays], sized: str) -> list[Outputs]:
        lengths = [len(row[sized]) for row in inputs]
        return map_batched(partial(self._batch, part), inputs, lengths, _BATCH_TOKENS)

    def _batch(self, part: "Module", rows: list[Arrays]) -> list[Outputs]:
        import torch

        batch = {name: torch.from_numpy(a).to(self._device) for name, a in stacked(rows).items()}
        with torch.inference_mode():
            return list(zip(*(tensor.cpu().numpy() for tensor in part(**batch)), strict=True))
