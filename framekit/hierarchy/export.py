"""The hierarchy as a networkx graph, and as GraphML and DOT."""

from collections.abc import Iterable
from io import BytesIO
from os import PathLike, fspath
from pathlib import Path
from typing import TypeAlias

import networkx as nx

from ..errors import UnknownNameError
from ..files import atomic
from ..lexicon import Link

Graph: TypeAlias = "nx.MultiDiGraph[str]"


def graph_of(frames: Iterable[str], relations: Iterable[Link]) -> Graph:
    """Build a read-only graph with an edge from parent to child for each relation."""
    graph: Graph = nx.MultiDiGraph()
    graph.add_nodes_from(frames)
    for relation in relations:
        graph.add_edge(relation.parent, relation.child, type=relation.type, roles=relation.roles)
    nx.freeze(graph)
    return graph


def write_graph(graph: Graph, path: str | PathLike[str], format: str | None) -> None:
    """Write GraphML or DOT, by default as the file's name says."""
    writers = {"graphml": _graphml, "dot": _dot, "gv": _dot}
    format = (format or Path(fspath(path).removesuffix(".gz")).suffix[1:]).lower()
    if format not in writers:
        raise UnknownNameError.among("graph format", format, writers)
    with atomic(path) as stream:
        stream.write(writers[format](graph))


def _graphml(graph: Graph) -> bytes:
    flat: Graph = nx.MultiDiGraph()
    flat.add_nodes_from(graph)
    for number, (parent, child, edge) in enumerate(graph.edges(data=True)):
        roles = " ".join("=".join(pair) for pair in edge["roles"])
        flat.add_edge(parent, child, key=number, type=edge["type"], roles=roles)
    buffer = BytesIO()
    nx.write_graphml(flat, buffer)
    return buffer.getvalue()


def _dot(graph: Graph) -> bytes:
    nodes = [f"  {_quoted(frame)};\n" for frame in graph]
    edges = [
        f"  {_quoted(parent)} -> {_quoted(child)} [label={_quoted(edge['type'])}];\n"
        for parent, child, edge in graph.edges(data=True)
    ]
    return "".join(["digraph frames {\n", *nodes, *edges, "}\n"]).encode()


def _quoted(name: str) -> str:
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'
