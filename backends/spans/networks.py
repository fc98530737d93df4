"""The two small networks. Each is written once, and runs on NumPy arrays or torch tensors."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from framekit.errors import FormatError

Array = Any
Weights = Mapping[str, Array]
Dropout = Callable[[Array, float], Array]

_VECTOR_SCALE = 8  # brings the parts of a unit vector near to the size of other inputs
_WIDTH = 64
_EDGE = 16
_CONTEXT_LAYERS = 4
_NARROW = 16
WIDEST = 24
"""Spans of more words share their last width score."""


def _kept(values: Array, _: float) -> Array:
    return values


def proposer_shapes(traits: int, dimensions: int) -> dict[str, tuple[int, ...]]:
    """Return the shapes of the proposer's weights."""
    shapes: dict[str, tuple[int, ...]] = {
        "traits": (traits, _WIDTH),
        "vectors": (dimensions, _WIDTH),
        "edges": (_WIDTH, 2 * (2 * _EDGE + 3)),
        "widths": (WIDEST * 2,),
    }
    for layer in range(_CONTEXT_LAYERS):
        shapes |= {f"{side}{layer}": (_WIDTH, _WIDTH) for side in ("left", "own", "right")}
        shapes[f"bias{layer}"] = (_WIDTH,)
    return shapes


def propose(weights: Weights, words: Weights, drop: Dropout = _kept) -> list[Array]:
    """Score every [first, last] of some passages as a filler, and as an entity's mention.

    `words` has their `traits` and `vectors`, a `present` column that is 0 for padding, and the
    square matrices of `layout`.
    """
    vectors = drop(words["vectors"] * _VECTOR_SCALE, 0.2) @ weights["vectors"]
    states = (words["traits"] @ weights["traits"] + vectors) * words["present"]
    for layer in range(_CONTEXT_LAYERS):
        step, seen = words["steps"][layer // 2], drop(states, 0.15)
        mixed = step @ seen @ weights[f"left{layer}"] + step.T @ seen @ weights[f"right{layer}"]
        mixed = mixed + seen @ weights[f"own{layer}"] + weights[f"bias{layer}"]
        states = states + mixed.clip(min=0) * words["present"]
    edges = drop(states, 0.15) @ weights["edges"]
    scores = []
    for head in range(2):
        own = edges[..., head * (2 * _EDGE + 3) :]
        start, end, inside = (own[..., 2 * _EDGE + n] for n in range(3))
        total = inside.cumsum(-1) / 4
        score = own[..., :_EDGE] @ own[..., _EDGE : 2 * _EDGE].swapaxes(-1, -2) / 8
        score = score + (start - total + inside / 4)[..., :, None] + (end + total)[..., None, :]
        scores.append(score + 4 * weights["widths"][words["widths"] + head * WIDEST] - 6)
    return scores


def layout(length: int) -> dict[str, Array]:
    """Return the matrices that shift a passage by one and two words, and its spans' widths."""
    places = np.arange(length)
    return {
        "steps": np.stack([np.eye(length, k=-step, dtype=np.float32) for step in (1, 2)]),
        "widths": (places - places[:, None]).clip(0, WIDEST - 1),
    }


def ranker_shapes(example: Weights) -> dict[str, tuple[int, ...]]:
    """Return the shapes of a ranker's weights, given one of its inputs."""
    size = {name: array.shape[-1] for name, array in example.items()}
    return {
        "words": (size["words"], 2 * _NARROW),
        "vectors": (size["vectors"], _NARROW),
        "names": (size["names"], _NARROW),
        "spans": (size["spans"], _WIDTH),
        "from_words": (2 * _NARROW, _WIDTH),
        "roles": (size["roles"], _WIDTH),
        "from_names": (_NARROW, _WIDTH),
        "wants": (size["roles"], _NARROW),
        "offers": (2 * _NARROW, _NARROW),
        "pairs": (size["pairs"], _WIDTH),
        "bias": (_WIDTH,),
        "hidden": (_WIDTH, _WIDTH // 2),
        "score": (_WIDTH // 2,),
        "direct": (size["pairs"],),
        "empty_roles": (size["roles"], _NARROW),
        "empty_pairs": (size["best"], _NARROW),
        "empty": (_NARROW,),
    }


def rank(weights: Weights, inputs: Weights, drop: Dropout = _kept) -> tuple[Array, Array]:
    """Return the logits of each [role, candidate], and of each role's staying empty."""
    words = drop(inputs["words"], 0.1) @ weights["words"]
    names = drop(inputs["names"] * _VECTOR_SCALE, 0.3) @ weights["names"]
    spans = inputs["spans"] @ weights["spans"] + words @ weights["from_words"] + weights["bias"]
    roles = inputs["roles"] @ weights["roles"] + names @ weights["from_names"]
    hidden = (inputs["pairs"] @ weights["pairs"] + spans + roles[:, None]).clip(min=0)
    logits = (hidden @ weights["hidden"]).clip(min=0) @ weights["score"]
    offers = drop(inputs["vectors"] * _VECTOR_SCALE, 0.3) @ weights["vectors"]
    wants = inputs["roles"] @ weights["wants"] + names
    fit = wants @ (offers + words @ weights["offers"]).T / 4
    empty = inputs["roles"] @ weights["empty_roles"] + inputs["best"] @ weights["empty_pairs"]
    return (
        logits + fit + inputs["pairs"] @ weights["direct"],
        (empty + names).clip(min=0) @ weights["empty"] + 2,
    )


def save(path: Path, members: list[Weights]) -> None:
    """Store the weights of some networks of one kind."""
    stacked = {name: np.stack([one[name] for one in members]) for name in members[0]}
    halved = {name: array.astype(np.float16) for name, array in stacked.items()}
    np.savez_compressed(path, allow_pickle=False, **halved)


def load(path: Path) -> list[Weights]:
    """Read what `save` wrote."""
    try:
        with np.load(path, allow_pickle=False) as stored:
            arrays = [stored[name].astype(np.float32) for name in stored]
            return [dict(zip(stored, one, strict=True)) for one in zip(*arrays, strict=True)]
    except (BadZipFile, EOFError, ValueError) as error:
        raise FormatError(f"not a network's weights: {error}", str(path)) from error
