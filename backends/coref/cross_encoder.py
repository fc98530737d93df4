"""A trainable cross-encoder in the manner of CDLM (Caciularu et al. 2021)."""

import zlib
from collections.abc import Sequence
from itertools import combinations
from os import PathLike
from pathlib import Path
from random import Random

from framekit.coref import Mention
from framekit.coref.ranking import BLOCK
from framekit.coref.training import Labelled
from framekit.errors import BackendError
from framekit.files import atomic_folder

from ..runtime.batching import map_batched
from ..runtime.folder import Manifest, load_manifest
from .lemma import LemmaRanker

_CHECKPOINT = "checkpoint.safetensors"
_BATCH_TOKENS = 4096
_NEGATIVES = 3  # for each positive pair


class _Manifest(Manifest):
    backend: str = "coref.cross-encoder"
    version: int = 1
    context: int


class CrossEncoderRanker:
    """Runs an encoder on every pair. `model` is a folder from `train coref-cross-encoder`."""

    def __init__(self, model: str | PathLike[str] | None = None, device: str | None = None) -> None:
        if model is None:
            raise BackendError(
                "the cross-encoder has no bundled weights: run `framekit train coref-cross-encoder`"
                " and give its folder as the backend"
            )
        from .network import Network

        self._network = Network(model, load_manifest(_Manifest, model).context, device).eval()
        self._network.load_head(Path(model))

    def score(self, pairs: Sequence[tuple[Mention, Mention]], /) -> list[float]:
        """Score each pair. The order of its two mentions makes no difference."""
        passages = {m: self._network.passage(m) for m in {m for pair in pairs for m in pair}}
        sides = [(passages[first], passages[second]) for first, second in pairs]
        ordered = [(min(pair), max(pair)) for pair in sides]
        lengths = [len(first.ids) + len(second.ids) for first, second in ordered]
        return map_batched(self._network.chances, ordered, lengths, _BATCH_TOKENS)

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
        from ..runtime.training import fit
        from .network import Network

        network, random = Network(model, context, device, seed), Random(seed)
        passages = {m: network.passage(m) for mentions, _ in topics for m in mentions}
        batches = []
        for _ in range(epochs):
            drawn = _examples(topics, random)[:pairs]
            examples = [((passages[a], passages[b]), label) for a, b, label in drawn]
            batches += [examples[at : at + batch_size] for at in range(0, len(drawn), batch_size)]
        data = zlib.crc32(repr([*passages.values(), *(gold for _, gold in topics)]).encode())
        job = f"{model} {data} {epochs} {pairs} {batch_size} {learning_rate}"
        rates = {"": learning_rate, "head": 1e-3}
        checkpoint = folder / _CHECKPOINT
        fit(network, batches, network.loss, rates=rates, checkpoint=checkpoint, job=job, seed=seed)
        with atomic_folder(folder) as fresh:
            network.save(fresh)
            _Manifest(context=context).save(fresh)
        checkpoint.unlink(missing_ok=True)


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
