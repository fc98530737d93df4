"""A bounded memory in front of a batch function."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

_T = TypeVar("_T")
_V = TypeVar("_V")


class Cache(Generic[_T, _V]):
    """Computes in one batch the items whose keys are not among the `size` latest."""

    def __init__(
        self,
        compute: Callable[[Sequence[_T]], Sequence[_V]],
        size: int,
        key: Callable[[_T], Hashable] = lambda item: item,
    ) -> None:
        self._compute, self._size, self._key = compute, size, key
        self._known: OrderedDict[Hashable, _V] = OrderedDict()

    def __call__(self, items: Sequence[_T]) -> list[_V]:
        keys = [self._key(item) for item in items]
        distinct = dict(zip(keys, items, strict=True))
        found = {key: self._known.pop(key) for key in distinct if key in self._known}
        if missing := [key for key in distinct if key not in found]:
            computed = self._compute([distinct[key] for key in missing])
            found.update(zip(missing, computed, strict=True))
        self._known.update(found)
        while len(self._known) > self._size:
            self._known.popitem(last=False)
        return [found[key] for key in keys]
