"""The text that each node of a sentence covers."""

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate

from framekit.model import Sentence
from framekit.model.salsa import SplitWord

from .._tokens import Offsets

Cover = tuple[Offsets, ...]

MAX_STRETCHES = 200
"""How many separate stretches of text a node may cover. Each node above it keeps a copy."""


def merged(text: str, offsets: Iterable[Offsets]) -> Cover:
    """Join stretches that overlap, touch or have only a space between them."""
    joined: list[Offsets] = []
    for start, end in sorted(offsets):
        if start == end:
            continue
        gap = start - joined[-1][1] if joined else None
        if gap is not None and (gap <= 0 or (gap < 100 and text[start - gap : start].isspace())):
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return tuple(joined)


def covers(text: str, sentence: Sentence) -> dict[str, Cover]:
    """Map each node's id to its stretches of text, with every constituent after its children.

    Raises `ValueError` for a repeated id, an edge to a missing node, or a cycle.
    """
    found: dict[str, Cover] = {}
    if sentence.syntax is None:
        return found

    def add(name: str, cover: Cover) -> None:
        if name in found:
            raise ValueError(f"the node id {name!r} is used twice")
        found[name] = cover

    if len(sentence.syntax.terminals) != len(sentence.tokens):
        raise ValueError("the syntax must have one terminal for each token")
    for terminal, token in zip(sentence.syntax.terminals, sentence.tokens, strict=True):
        add(terminal.id, ((token.start, token.end),))
    words = dict(found)
    for split in sentence.salsa.split_words if sentence.salsa else ():
        if split.terminal not in words:
            raise ValueError(f"a split word names the missing node {split.terminal!r}")
        for name, offsets in _parts(text, *words[split.terminal][0], split):
            add(name, (offsets,))
    children: dict[str, list[str]] = {}
    for node in sentence.syntax.constituents:
        if node.id in children:
            raise ValueError(f"the node id {node.id!r} is used twice")
        children[node.id] = [edge.node for edge in node.edges]
    try:
        order = list(TopologicalSorter(children).static_order())
    except CycleError as error:
        raise ValueError(f"the syntax graph has a cycle through {error.args[1][0]!r}") from None
    for name in order:
        if name in children:
            add(name, merged(text, (piece for child in children[name] for piece in found[child])))
            if len(found[name]) > MAX_STRETCHES:
                cause = f"covers more than the limit of {MAX_STRETCHES} separate stretches of text"
                raise ValueError(f"the node {name!r} {cause}")
        elif name not in found:
            raise ValueError(f"an edge names the missing node {name!r}")
    return found


def _parts(text: str, start: int, end: int, split: SplitWord) -> Iterator[tuple[str, Offsets]]:
    """Find each part in its word. One that is spelt otherwise gets what its neighbours leave."""
    word = "".join(letter.lower()[0] for letter in text[start:end])
    places: list[Offsets | None] = []
    cursor = 0
    for part in split.parts:
        place = word.find(part.word.lower(), cursor)
        cursor = cursor if place < 0 else place + len(part.word.lower())
        places.append(None if place < 0 else (place, cursor))
    lefts = accumulate(places, lambda last, one: one[1] if one else last, initial=0)
    backwards = accumulate(
        places[::-1], lambda last, one: one[0] if one else last, initial=len(word)
    )
    rights = reversed([*backwards])
    for part, offsets, left, right in zip(split.parts, places, lefts, rights, strict=False):
        first, last = offsets or ((left, right) if left < right else (0, len(word)))
        yield part.id, (start + first, start + last)
