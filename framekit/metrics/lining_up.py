"""Finding the prediction that belongs to each gold item."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from os.path import commonprefix

from ..errors import FramekitError
from ..model import Item, documents_of

_Numbered = tuple[int, Item]


def line_up(gold: Iterable[Item], predicted: Iterable[Item]) -> Iterator[tuple[Item, Item]]:
    """Pair items by id, or in order where ids are missing, and refuse any whose texts differ.

    Only the items that are out of order wait in memory.
    """
    waiting: list[defaultdict[str | None, deque[_Numbered]]] = [defaultdict(deque) for _ in "gp"]
    for number, both in enumerate(zip_longest(gold, predicted), 1):
        if None not in both and both[0].id == both[1].id:
            yield _checked(number, *both)
            continue
        for side, item in enumerate(both):
            if item is None:
                continue
            if item.id is not None and waiting[1 - side].get(item.id):
                place, other = waiting[1 - side][item.id].popleft()
                yield _checked(place, other, item) if side else _checked(number, item, other)
            else:
                waiting[side][item.id].append((number, item))
    # Ids may be absent, or made from each side's own file name.
    rest = [sorted(entry for queue in side.values() for entry in queue) for side in waiting]
    if len(rest[0]) != len(rest[1]):
        side = int(len(rest[1]) > len(rest[0]))
        others = {_texts(item) for _, item in rest[1 - side]}
        alone = next((e for e in rest[side] if _texts(e[1]) not in others), rest[side][-1])
        raise FramekitError(
            f"gold and predicted do not line up: {('gold', 'predicted')[side]} has "
            f"{abs(len(rest[0]) - len(rest[1]))} more, such as {_name(*alone)}"
        )
    for (number, first), (_, second) in zip(*rest, strict=True):
        yield _checked(number, first, second)


def _checked(number: int, gold: Item, predicted: Item) -> tuple[Item, Item]:
    if type(gold) is not type(predicted):
        cause = f"is a {type(gold).__name__} in one and a {type(predicted).__name__} in the other"
    elif _texts(gold) != _texts(predicted):
        texts = zip(_texts(gold), _texts(predicted), strict=True)
        first, second = next((a, b) for a, b in texts if a != b)
        at = len(commonprefix([first, second]))  # noqa: RUF071 (these are no paths)
        other = f" in {_name(number, predicted)}" if predicted.id not in (gold.id, None) else ""
        cause = (
            f"has {first[at : at + 20]!r} at character {at}, "
            f"but predicted has {second[at : at + 20]!r}{other}"
        )
    else:
        return gold, predicted
    raise FramekitError(f"gold and predicted do not line up: {_name(number, gold)} {cause}")


def _texts(item: Item) -> tuple[str, ...]:
    return tuple(document.text for document in documents_of(item))


def _name(number: int, item: Item) -> str:
    return f"item {number}" if item.id is None else f"item {item.id!r}"
