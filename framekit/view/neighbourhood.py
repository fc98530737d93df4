"""A frame's parents and children, drawn as SVG."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count

from markupsafe import Markup

from ..errors import UnknownNameError
from ..lexicon import Lexicon, framenet
from .markup import HERE, render

# Sizes in pixels. The font is fixed-width, so that a name's width is known without a browser.
_LETTER, _LABEL_LETTER, _PADDING, _ROW, _CURVE, _MARGIN = 7.3, 6.1, 10, 32, 64, 14

_COLOURS = {
    "Inheritance": "#2456c4",
    "Perspective_on": "#8a3bb8",
    "Causative_of": "#b3261e",
    "Inchoative_of": "#a85a00",
    "Subframe": "#0b7285",
    "Precedes": "#1c2430",
    "Using": "#17703a",
}


@dataclass
class _Node:
    name: str
    types: list[str]
    branches: list["_Node"] = field(default_factory=list)
    x: float = 0
    y: float = 0
    bend: int = 0
    """The far edge of the node's column, past which its lines may curve without crossing a box."""

    @property
    def width(self) -> float:
        return len(self.name) * _LETTER + 2 * _PADDING

    @property
    def label(self) -> str:
        return ", ".join(self.types)

    @property
    def colour(self) -> str:
        known = (colour for kind, colour in _COLOURS.items() if kind in self.types)
        return next(known, "#6b7480")

    def walk(self) -> Iterator["_Node"]:
        yield self
        for branch in self.branches:
            yield from branch.walk()


def neighbourhood_svg(
    name: str,
    lexicon: Lexicon | None = None,
    *,
    depth: int = 1,
    types: Iterable[str] | None = None,
) -> Markup:
    """Draw a frame with its parents on the left and its children on the right.

    Arrows run from parent to child. Each frame is drawn once a side, by its shortest path.
    """
    lexicon = framenet() if lexicon is None else lexicon
    if name not in lexicon:
        raise lexicon.unknown(name)
    known = {link.type for link in lexicon.links}
    wanted = known if types is None else {types} if isinstance(types, str) else set(types)
    if unknown := wanted - known:
        raise UnknownNameError.among("relation type", min(unknown), known)
    parents: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    children: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    for link in sorted(lexicon.links):
        if link.type in wanted:
            parents[link.child].setdefault(link.parent, []).append(link.type)
            children[link.parent].setdefault(link.child, []).append(link.type)
    left, right = _tree(name, parents, depth), _tree(name, children, depth)
    _place(left, -1)
    _place(right, 1)
    nodes = [*left.walk(), *list(right.walk())[1:]]
    x, y = min(n.x for n in nodes) - _MARGIN, min(n.y for n in nodes) - _ROW / 2 - _MARGIN
    return render(
        HERE / "neighbourhood.html",
        centre=left,
        nodes=nodes,
        upward=[(node, branch) for node in left.walk() for branch in node.branches],
        downward=[(node, branch) for node in right.walk() for branch in node.branches],
        colours=sorted({node.colour for node in nodes}),
        curve=_CURVE,
        x=round(x),
        y=round(y),
        width=round(max(n.x + n.width for n in nodes) + _MARGIN - x),
        height=round(max(n.y for n in nodes) + _ROW / 2 + _MARGIN - y),
    )


def _tree(name: str, neighbours: Mapping[str, Mapping[str, list[str]]], depth: int) -> _Node:
    root = _Node(name, [])
    seen = {name}
    queue = deque([(root, 0)])
    while queue:
        node, level = queue.popleft()
        if level >= depth:
            break
        for other, kinds in neighbours[node.name].items():
            if other not in seen:
                seen.add(other)
                node.branches.append(_Node(other, kinds))
                queue.append((node.branches[-1], level + 1))
    return root


def _place(root: _Node, direction: int) -> None:
    """Give each leaf a row and each level a column, with the root at the origin."""
    rows = count(step=_ROW)

    def stack(node: _Node) -> float:
        heights = [stack(branch) for branch in node.branches] or [next(rows)]
        node.y = (heights[0] + heights[-1]) / 2
        return node.y

    middle = stack(root)
    for node in root.walk():
        node.y -= middle
    level, edge = root.branches, root.width if direction > 0 else 0.0
    root.bend = round(edge)
    while level:
        label = max(len(node.label) for node in level) * _LABEL_LETTER
        edge += direction * (_CURVE + label + 2 * _PADDING)
        far = edge + direction * max(node.width for node in level)
        for node in level:
            node.x, node.bend = edge if direction > 0 else edge - node.width, round(far)
        edge = far
        level = [branch for node in level for branch in node.branches]
