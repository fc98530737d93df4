"""The parser on torch, for a GPU."""

from collections.abc import Sequence
from functools import partial
from os import PathLike

import numpy as np

from framekit.errors import FormatError, needs_extra

with needs_extra("transformers"):
    import torch
    from transformers import AutoConfig, AutoModel

from ..runtime.batching import map_batched
from ..runtime.export import exported_weights
from ..runtime.hub import choose_device
from .candidates import Arrays, stacked
from .folder import ROLE_GRAPH, SENTENCE_GRAPH, ParserFolder
from .network import Network
from .pipeline import Outputs, Pipeline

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
        folder = ParserFolder.load(model)
        super().__init__(folder, threshold)
        encoder = AutoModel.from_config(AutoConfig.for_model(**folder.manifest.encoder))
        network = Network(encoder, len(self._roles), sum(map(len, self._roles.values())))
        for part, name in ((network.sentence, SENTENCE_GRAPH), (network.roles, ROLE_GRAPH)):
            result = part.load_state_dict(exported_weights(folder.path / name), strict=False)
            # An encoder's pooler is never used, so it is not exported.
            if missing := [key for key in result.missing_keys if ".pooler." not in key]:
                raise FormatError(f"{missing[0]} is missing", str(folder.path / name))
        self._device = choose_device(device)
        self._network = network.to(self._device).eval()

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

    def _run(self, part: torch.nn.Module, inputs: Sequence[Arrays], sized: str) -> list[Outputs]:
        lengths = [len(row[sized]) for row in inputs]
        return map_batched(partial(self._batch, part), inputs, lengths, _BATCH_TOKENS)

    def _batch(self, part: torch.nn.Module, rows: list[Arrays]) -> list[Outputs]:
        batch = {name: torch.from_numpy(a).to(self._device) for name, a in stacked(rows).items()}
        with torch.inference_mode():
            return list(zip(*(tensor.cpu().numpy() for tensor in part(**batch)), strict=True))
