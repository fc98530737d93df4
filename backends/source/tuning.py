"""What `qa` and `encoder` share: a question beside each window of a text, and fine-tuning."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from framekit.backends import MANIFEST
from framekit.errors import BackendError
from framekit.files import atomic_folder
from framekit.model import Event, Span

from ..runtime import hub
from ..runtime.batching import map_batched
from ..runtime.folder import Manifest, load_manifest
from ..runtime.pieces import Offsets
from ..runtime.windows import windows
from .query import Query, marked

_T = TypeVar("_T")

_BATCH_TOKENS = 2048
_SUMMARY_WORDS = 25  # on each side of the trigger


@dataclass(frozen=True)
class Reading:
    """A model's input. The window's pieces start at position `first`, and have these offsets."""

    inputs: dict[str, list[int]]
    first: int
    offsets: Offsets


def summary(event: Event) -> str:
    """Return the words around an event's trigger, which is marked."""
    query = Query(event)
    if not query.trigger:
        return marked(event)
    first = max(query.trigger[0] - _SUMMARY_WORDS, 0)
    last = min(query.trigger[-1] + _SUMMARY_WORDS, len(query.home.words) - 1)
    return marked(event, query.home.stretch(first, last))


@dataclass(frozen=True)
class Tuning:
    """The settings of fine-tuning. `length` is the most word pieces in a window."""

    model: str
    epochs: int
    batch_size: int
    rate: float
    length: int = 4096
    seed: int = 0
    device: str | None = None

    def reader(self, kind: str, manifest: type[Manifest], **options: object) -> "Reader":
        """Load the model to start from, with repeatable weights in any new head."""
        hub.choose_device()  # says which extra is missing
        import torch

        torch.manual_seed(self.seed)
        return Reader(self.model, kind, manifest, self.length, self.device, **options)


class Reader:
    """A hub model that reads a question beside a text, in windows of at most `length` pieces."""

    def __init__(
        self,
        name: str | PathLike[str],
        kind: str,
        manifest: type[Manifest],
        length: int,
        device: str | None,
        **options: object,
    ) -> None:
        if Path(name, MANIFEST).exists():
            load_manifest(manifest, name)
        if length < 32:
            raise BackendError(f"length must be at least 32, not {length}")
        self.model = hub.load_model(name, kind, device, **options)
        self._tokenizer = hub.load_tokenizer(name)
        self._length = hub.longest_input(self.model, self._tokenizer, length)

    def readings(self, question: str, text: str, within: Span | None = None) -> list[Reading]:
        """Cover a text. The question gets half of a window at most."""
        origin = within.start if within else 0
        whole = self._tokenizer(
            question,
            text[origin : within.end if within else None] or " ",
            return_offsets_mapping=True,
            split_special_tokens=True,
            verbose=False,
        )
        sides, places = whole.sequence_ids(), whole.pop("offset_mapping")
        marks, asked, told = ([n for n, s in enumerate(sides) if s == k] for k in (None, 0, 1))
        fixed = marks + asked[: self._length // 2]
        room = self._length - len(fixed)
        found = []
        for start, end, _ in windows(len(told), room, room // 4) if told else ():
            kept = sorted(fixed + told[start:end])
            inputs = {key: [row[n] for n in kept] for key, row in whole.items()}
            offsets = [(places[n][0] + origin, places[n][1] + origin) for n in told[start:end]]
            found.append(Reading(inputs, kept.index(told[start]), offsets))
        return found

    def run(self, readings: Sequence[Reading]) -> Any:
        """Run the model on one batch."""
        return hub.run(self.model, self._tokenizer, [reading.inputs for reading in readings])

    def infer(self, readings: Sequence[Reading], *outputs: str) -> list[Any]:
        """Return for each reading an array with a row for each of the model's named outputs."""
        import torch

        def run(batch: list[Reading]) -> list[Any]:
            found = self.run(batch)
            return list(torch.stack([found[name] for name in outputs], 1).float().cpu().numpy())

        lengths = [len(reading.inputs["input_ids"]) for reading in readings]
        with torch.no_grad():
            return map_batched(run, readings, lengths, _BATCH_TOKENS)

    def fine_tune(
        self,
        examples: Sequence[_T],
        loss: Callable[[Sequence[_T]], Any],
        folder: Path,
        manifest: Manifest,
        tuning: Tuning,
    ) -> None:
        """Train, and save a folder that `--backend` loads. An interrupted run resumes."""
        from ..runtime.training import fit

        epochs, batch_size, rate, seed = tuning.epochs, tuning.batch_size, tuning.rate, tuning.seed
        if not examples or min(epochs, batch_size) < 1:
            raise BackendError("there is nothing to train on")
        shuffler = random.Random(seed)
        batches = [
            order[start : start + batch_size]
            for order in (shuffler.sample(examples, len(examples)) for _ in range(epochs))
            for start in range(0, len(order), batch_size)
        ]
        digest = sha256()
        for example in examples:
            digest.update(repr(example).encode())
        job = f"{self.model.name_or_path} {rate} {batch_size} {digest.hexdigest()}"
        checkpoint = folder / "checkpoint.safetensors"
        fit(self.model, batches, loss, rates={"": rate}, checkpoint=checkpoint, job=job, seed=seed)
        with atomic_folder(folder) as fresh:
            self.model.save_pretrained(fresh)
            self._tokenizer.model_max_length = self._length
            self._tokenizer.save_pretrained(fresh)
            manifest.save(fresh)
        checkpoint.unlink()
