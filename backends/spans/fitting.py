"""Fitting the proposer and the rankers with torch."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from framekit.errors import needs_extra

from ..embedding import DIMENSIONS
from ..runtime.batching import by_length, padded
from ..runtime.training import fit
from ..source.reading import Floats
from .networks import Weights, layout, propose, proposer_shapes, rank, ranker_shapes
from .traits import WORD_TRAITS

with needs_extra("transformers"):
    import torch
    from torch.nn import functional

_B = TypeVar("_B")

_PROPOSER_EPOCHS = 5
_PROPOSER_WORDS = 700
_RANKER_EPOCHS = 6
_RANKER_EVENTS = 4
_RATE = 4e-3


class Marked(NamedTuple):
    """A passage's words, and the [first, last] of its fillers and of its mentions."""

    words: Mapping[str, Floats]
    spans: tuple[Sequence[tuple[int, int]], Sequence[tuple[int, int]]]


class Solved(NamedTuple):
    """A ranker's input, each [role, candidate]'s soft credit, and which roles are empty."""

    inputs: Mapping[str, Floats]
    credit: Floats
    empty: Floats


def fit_proposer(passages: Sequence[Marked], seed: int) -> Weights:
    """Teach each span's logits. Only a passage with a filler shows what is not one."""
    groups = by_length([len(one.words["traits"]) for one in passages], _PROPOSER_WORDS)

    def loss(weights: Weights, group: Sequence[int]) -> torch.Tensor:
        batch = [passages[at] for at in group]
        arrays = {
            key: padded([one.words[key] for one in batch], np.float32) for key in batch[0].words
        }
        words = _tensors(arrays | layout(arrays["traits"].shape[1]))
        real = (words["present"] @ words["present"].mT).triu()
        total = torch.zeros(())
        for head, logits in enumerate(propose(weights, words, _dropout)):
            labels = torch.zeros_like(real)
            for row, one in enumerate(batch):
                for first, last in one.spans[head]:
                    labels[row, first, last] = 1
            counted = real * labels.amax((1, 2), keepdim=True)
            total = total + functional.binary_cross_entropy_with_logits(
                logits, labels, counted, reduction="sum"
            )
        return total / 30

    shuffler = random.Random(seed)
    batches = [g for _ in range(_PROPOSER_EPOCHS) for g in shuffler.sample(groups, len(groups))]
    return _fitted(proposer_shapes(WORD_TRAITS, DIMENSIONS), batches, loss, seed)


def fit_ranker(events: Sequence[Solved], seed: int, start: Weights | None = None) -> Weights:
    """Raise the probability of each role's exact filler, and the credit expected for it."""
    tensors = [
        (_tensors(one.inputs), torch.from_numpy(one.credit), torch.from_numpy(one.empty))
        for one in events
    ]

    def loss(weights: Weights, group: Sequence[int]) -> torch.Tensor:
        total = torch.zeros(())
        for inputs, credit, empty in (tensors[at] for at in group):
            logits, none = rank(weights, inputs, _dropout)
            chances = torch.column_stack([logits, none]).softmax(1)
            # A filler that no candidate comes near is as good as none, or the model grows too sure.
            missed = (1 - credit.amax(1)) ** 2
            best = (credit == credit.amax(1, keepdim=True)) & (credit > 0)
            exact = (chances[:, :-1] * best).sum(1).clamp(1e-9).log()
            soft = (chances[:, :-1] * credit**2).sum(1).clamp(1e-9).log()
            filled = (1 - empty) * (1 - missed) * (0.7 * exact + 0.3 * soft)
            total = total - (filled + missed * chances[:, -1].clamp(1e-9).log()).sum()
        return total / (5 * len(group))

    shuffler = random.Random(seed)
    orders = [shuffler.sample(range(len(events)), len(events)) for _ in range(_RANKER_EPOCHS)]
    batches = [o[n : n + _RANKER_EVENTS] for o in orders for n in range(0, len(o), _RANKER_EVENTS)]
    return _fitted(ranker_shapes(events[0].inputs), batches, loss, seed, start)


def _fitted(
    shapes: Mapping[str, tuple[int, ...]],
    batches: Sequence[_B],
    loss: Callable[[Weights, _B], torch.Tensor],
    seed: int,
    start: Weights | None = None,
) -> Weights:
    torch.manual_seed(seed)
    first = {
        name: torch.randn(shape) * (0.5 / shape[0] ** 0.5 if len(shape) > 1 else 0.05)
        for name, shape in shapes.items()
    }
    first |= {name: torch.tensor(array) for name, array in (start or {}).items()}
    model = torch.nn.ParameterDict(first)
    weights = dict(model.items())
    rate = _RATE if start is None else _RATE / 4
    rates = {"": rate, "vectors": rate / 3, "names": rate / 3}
    # The losses take logs of small probabilities, of which bfloat16 keeps under three digits.
    in_float32 = torch.autocast("cpu", enabled=False)(loss)
    fit(model, batches, lambda batch: in_float32(weights, batch), rates=rates, seed=seed)
    return {name: value.detach().numpy() for name, value in weights.items()}


def _tensors(arrays: Weights) -> dict[str, torch.Tensor]:
    return {name: torch.from_numpy(np.ascontiguousarray(array)) for name, array in arrays.items()}


def _dropout(values: torch.Tensor, share: float) -> torch.Tensor:
    """Drop the same inputs of every span or word of a row, which takes few random numbers."""
    shape = (*values.shape[:-2], 1, values.shape[-1])
    return values * functional.dropout(torch.ones(shape), share)
