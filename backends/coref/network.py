"""The cross-encoder's network."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from framekit.coref import Mention
from framekit.errors import BackendError, FormatError, needs_extra

from ..runtime import hub
from ..runtime.batching import padded

with needs_extra("transformers"):
    import torch
    from safetensors import SafetensorError
    from safetensors.torch import load_file, save_file

_MARKERS = ["<m>", "</m>"]
_HEAD = "head.safetensors"


class Passage(NamedTuple):
    """The pieces around a mention, and where its marked trigger lies among them."""

    ids: list[int]
    start: int
    end: int


Pair = tuple[Passage, Passage]


class Network(torch.nn.Module):
    """An encoder that reads both passages at once, and an MLP over [CLS, m1, m2, m1 * m2]."""

    def __init__(
        self, model: str | PathLike[str], context: int, device: str | None, seed: int = 0
    ) -> None:
        super().__init__()
        torch.manual_seed(seed)
        self.encoder: Any = hub.load_model(model, device=device)
        self.tokenizer = hub.load_tokenizer(model)
        self.context = context
        if self.tokenizer.cls_token_id is None or self.tokenizer.sep_token_id is None:
            raise BackendError(f"{model} is not an encoder with [CLS] and [SEP] tokens")
        most = (getattr(self.encoder.config, "max_position_embeddings", 512) - 5) // 2
        if context > most:
            raise BackendError(f"{model} can read a context of {most} pieces at most")
        self.tokenizer.add_tokens(_MARKERS, special_tokens=True)
        if len(self.tokenizer) > self.encoder.get_input_embeddings().num_embeddings:
            self.encoder.resize_token_embeddings(len(self.tokenizer), mean_resizing=False)
        width = self.encoder.config.hidden_size
        self.head = torch.nn.Sequential(
            torch.nn.Linear(4 * width, width),
            torch.nn.Tanh(),
            torch.nn.Linear(width, 128),
            torch.nn.Tanh(),
            torch.nn.Linear(128, 1),
        ).to(self.encoder.device)

    def passage(self, mention: Mention) -> Passage:
        """Take `context` pieces of the document, centred on the trigger."""
        spans, text = mention.instance.trigger.spans, mention.document.text
        start = min((span.start for span in spans), default=mention.sentence.start)
        end = max((span.end for span in spans), default=start)
        reach = 10 * self.context
        parts = [text[max(0, start - reach) : start].rstrip(), f" {text[start:end]}"]
        left, trigger, right = self.tokenizer(
            [*parts, text[end : end + reach]],
            add_special_tokens=False,
            split_special_tokens=True,
            verbose=False,
        )["input_ids"]
        opening, closing = self.tokenizer.convert_tokens_to_ids(_MARKERS)
        marked = [opening, *trigger[: self.context - 2], closing]
        room = self.context - len(marked)
        left = left[max(0, len(left) - max(room // 2, room - len(right))) :]
        ids = [*left, *marked, *right[: room - len(left)]]
        return Passage(ids, len(left), len(left) + len(marked))

    def forward(self, pairs: Sequence[Pair]) -> torch.Tensor:
        first, last = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        rows = padded([[first, *a.ids, last, *b.ids, last] for a, b in pairs], np.int64, -1)
        pooling = np.zeros((len(pairs), 2, rows.shape[1]), np.float32)
        for weights, (a, b) in zip(pooling, pairs, strict=True):
            for row, side, shift in zip(weights, (a, b), (1, len(a.ids) + 2), strict=True):
                row[side.start + shift : side.end + shift] = 1 / (side.end - side.start)
        ids = torch.from_numpy(rows).to(self.encoder.device)
        filled = ids.where(ids >= 0, self.tokenizer.pad_token_id or 0)
        states = self.encoder(input_ids=filled, attention_mask=ids >= 0)[0]
        one, other = (torch.from_numpy(pooling).to(states) @ states).unbind(1)
        logits: torch.Tensor = self.head(torch.cat([states[:, 0], one, other, one * other], 1))
        return logits[:, 0].float()

    def chances(self, pairs: Sequence[Pair]) -> list[float]:
        """Give the probability that each pair corefers."""
        with torch.inference_mode():
            return self.forward(pairs).sigmoid().tolist()

    def loss(self, batch: Sequence[tuple[Pair, bool]]) -> torch.Tensor:
        """Return the cross-entropy of some labelled pairs."""
        logits = self.forward([pair for pair, _ in batch])
        labels = torch.tensor([label for _, label in batch]).to(logits)
        return torch.nn.functional.binary_cross_entropy_with_logits(logits, labels)

    def save(self, folder: Path) -> None:
        """Write the encoder, its tokenizer and the MLP."""
        self.encoder.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        save_file(self.head.state_dict(), folder / _HEAD)

    def load_head(self, folder: Path) -> None:
        """Read the MLP that `save` wrote."""
        try:
            self.head.load_state_dict(load_file(folder / _HEAD))
        except (SafetensorError, RuntimeError) as error:
            raise FormatError("the weights are damaged", str(folder / _HEAD)) from error
