"""A trainable cross-encoder in the manner of CDLM (Caciularu et al. 2021)."""

import zlib
from collections.abc import Sequence
from itertools import combinations
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from framekit.coref import Mention
from framekit.coref.ranking import BLOCK
from framekit.coref.training import Labelled
from framekit.errors import BackendError, FormatError, needs_extra
from framekit.files import atomic_folder

from ..runtime import hub
from ..runtime.batching import map_batched, padded
from ..runtime.folder import Manifest, load_manifest
from ..runtime.training import fit
from .lemma import LemmaRanker

with needs_extra("transformers"):
    import torch
    from safetensors import SafetensorError
    from safetensors.torch import load_file, save_file

_MARKERS = ["<m>", "</m>"]
_HEAD = "head.safetensors"
_CHECKPOINT = "checkpoint.safetensors"
_BATCH_TOKENS = 4096
_NEGATIVES = 3  # for each positive pair


class _Manifest(Manifest):
    backend: str = "coref.cross-encoder"
    version: int = 1
    context: int


class _Passage(NamedTuple):
    """The pieces around a mention, and where its marked trigger lies among them."""

    ids: list[int]
    start: int
    end: int


_Pair = tuple[_Passage, _Passage]


class _Network(torch.nn.Module):
    """An encoder that reads both passages at once, and an MLP over [CLS, m1, m2, m1 * m2]."""

    def __init__(self, model: str | PathLike[str], context: int, device: str | None) -> None:
        super().__init__()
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

    def passage(self, mention: Mention) -> _Passage:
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
        return _Passage(ids, len(left), len(left) + len(marked))

    def forward(self, pairs: Sequence[_Pair]) -> torch.Tensor:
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


class CrossEncoderRanker:
    """Runs an encoder on every pair. `model` is a folder from `train coref-cross-encoder`."""

    def __init__(self, model: str | PathLike[str] | None = None, device: str | None = None) -> None:
        if model is None:
            raise BackendError(
                "the cross-encoder has no bundled weights: run `framekit train coref-cross-encoder`"
                " and give its folder as the backend"
            )
        self._network = _Network(model, load_manifest(_Manifest, model).context, device).eval()
        try:
            self._network.head.load_state_dict(load_file(Path(model, _HEAD)))
        except (SafetensorError, RuntimeError) as error:
            raise FormatError("the weights are damaged", str(Path(model, _HEAD))) from error

    def score(self, pairs: Sequence[tuple[Mention, Mention]], /) -> list[float]:
        """Score each pair. The order of its two mentions makes no difference."""
        passages = {m: self._network.passage(m) for m in {m for pair in pairs for m in pair}}
        sides = [(passages[first], passages[second]) for first, second in pairs]
        ordered = [(min(pair), max(pair)) for pair in sides]
        lengths = [len(first.ids) + len(second.ids) for first, second in ordered]
        with torch.inference_mode():
            return map_batched(
                lambda batch: self._network(batch).sigmoid().tolist(),
                ordered,
                lengths,
                _BATCH_TOKENS,
            )

    @staticmethod
    def train(
        topics: Sequence[Labelled],
        folder: Path,
        *,
        model: str = "FacebookAI/roberta-base",
        epochs: int = 3,
        pairs: int | None = None,
        batch_size: int = 16,
        learning_rate: float = 2e-5,
        context: int = 128,
        device: str | None = None,
        seed: int = 0,
    ) -> None:
        """Fine-tune an encoder on coreferent pairs, with new negatives in each epoch."""
        torch.manual_seed(seed)
        network, random = _Network(model, context, device), Random(seed)
        passages = {m: network.passage(m) for mentions, _ in topics for m in mentions}
        batches = []
        for _ in range(epochs):
            drawn = _examples(topics, random)[:pairs]
            examples = [((passages[a], passages[b]), label) for a, b, label in drawn]
            batches += [examples[at : at + batch_size] for at in range(0, len(drawn), batch_size)]

        def loss(batch: list[tuple[_Pair, bool]]) -> torch.Tensor:
            logits = network([pair for pair, _ in batch])
            labels = torch.tensor([label for _, label in batch]).to(logits)
            return torch.nn.functional.binary_cross_entropy_with_logits(logits, labels)

        data = zlib.crc32(repr([*passages.values(), *(gold for _, gold in topics)]).encode())
        job = f"{model} {data} {epochs} {pairs} {batch_size} {learning_rate}"
        rates = {"": learning_rate, "head": 1e-3}
        fit(
            network, batches, loss, rates=rates, checkpoint=folder / _CHECKPOINT, job=job, seed=seed
        )
        with atomic_folder(folder) as fresh:
            network.encoder.save_pretrained(fresh)
            network.tokenizer.save_pretrained(fresh)
            save_file(network.head.state_dict(), fresh / _HEAD)
            _Manifest(context=context).save(fresh)
        (folder / _CHECKPOINT).unlink(missing_ok=True)


def _examples(topics: Sequence[Labelled], random: Random) -> list[tuple[Mention, Mention, bool]]:
    """Take every positive pair, and negatives that lean to those that the lemma ranker likes."""
    examples = []
    for mentions, gold in topics:
        for start in range(0, len(mentions), BLOCK):
            block, truth = mentions[start : start + BLOCK], gold[start : start + BLOCK]
            likeness = LemmaRanker().score_all(block)
            every = list(combinations(range(len(block)), 2))
            chosen = [(a, b) for a, b in every if truth[a] == truth[b]]
            others = [(a, b) for a, b in every if truth[a] != truth[b]]
            others.sort(key=lambda pair: random.random() / (0.1 + likeness[pair]))
            for pair in chosen + others[: _NEGATIVES * max(len(chosen), 1)]:
                a, b = random.sample(pair, 2)
                examples.append((block[a], block[b], truth[a] == truth[b]))
    random.shuffle(examples)
    return examples
