"""A bounded memory in front of a batch function."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

_K = TypeVar("_K", bound=Hashable)
_V = TypeVar("_V")


class Cache(Generic[_K, _V]):
    """Computes in one batch the keys that are not among the `size` latest."""

    def __init__(self, compute: Callable[[Sequence[_K]], Sequence[_V]], size: int) -> None:
        self._compute = compute
        self._size = size
        self._known: OrderedDict[_K, _V] = OrderedDict()

    def __call__(self, keys: Sequence[_K]) -> list[_V]:
        found = {key: self._known.pop(key) for key in dict.fromkeys(keys) if key in self._known}
        if missing := [key for key in dict.fromkeys(keys) if key not in found]:
            found.update(zip(missing, self._compute(missing), strict=True))
        self._known.update(found)
        while len(self._known) > self._size:
            self._known.popitem(last=False)
        return [found[key] for key in keys]
