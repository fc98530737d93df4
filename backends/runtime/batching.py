"""Batches of inputs of similar length."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

_T = TypeVar("_T")
_R = TypeVar("_R")


def by_length(lengths: Sequence[int], budget: int) -> list[list[int]]:
    """Group positions so that each group, padded to its longest, holds at most `budget` tokens."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or lengths[index] * (len(batches[-1]) + 1) > budget:
            batches.append([])
        batches[-1].append(index)
    return batches


def map_batched(
    function: Callable[[list[_T]], Sequence[_R]],
    items: Sequence[_T],
    lengths: Sequence[int],
    budget: int,
) -> list[_R]:
    """Run a batch function over items grouped by length, and return results in the items' order."""
    results: dict[int, _R] = {}
    for batch in by_length(lengths, budget):
        results.update(zip(batch, function([items[index] for index in batch]), strict=True))
    return [results[index] for index in range(len(items))]


def padded(rows: Sequence[ArrayLike], dtype: DTypeLike, fill: float = 0) -> NDArray[Any]:
    """Stack arrays of one rank, padding every axis at its end."""
    arrays = [np.asarray(row, dtype) for row in rows]
    shape = map(max, zip(*(array.shape for array in arrays), strict=True))
    stacked = np.full((len(arrays), *shape), fill, dtype)
    for row, array in enumerate(arrays):
        place: tuple[int | slice, ...] = (row, *map(slice, array.shape))
        stacked[place] = array
    return stacked
