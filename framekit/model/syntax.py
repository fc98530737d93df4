"""The syntax of a sentence: a graph of constituents over its tokens, whose branches may cross.

`rest` keeps any other attributes, such as `morph`, and children of the element that was read.
"""

from .base import Model, optional, sparse
from .markup import Markup


class Edge(Model):
    """A link to the node whose id is `node`, with its grammatical function."""

    node: str
    label: str | None = optional()
    rest: Markup | None = optional()


class Node(Model):
    """A terminal or a constituent. Secondary edges add nothing to the words that it covers."""

    id: str
    category: str | None = optional()
    edges: tuple[Edge, ...] = sparse()
    secondary: tuple[Edge, ...] = sparse()
    rest: Markup | None = optional()


class Syntax(Model):
    """A sentence's graph. `terminals` has one node for each of the sentence's tokens."""

    root: str | None = optional()
    terminals: tuple[Node, ...] = sparse()
    constituents: tuple[Node, ...] = sparse()
