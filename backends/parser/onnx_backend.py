"""The parser on ONNX Runtime, which the base install has."""

from collections.abc import Callable, Sequence
from copy import copy
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from ..runtime.onnx import in_parallel, session
from .candidates import Arrays
from .folder import ROLE_GRAPH, SENTENCE_GRAPH, ParserFolder
from .pipeline import Outputs, Pipeline

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

_T = TypeVar("_T")


class Parser(Pipeline):
    """The bundled frame-semantic parser, or a folder that `framekit train` wrote."""

    def __init__(
        self, model: str | PathLike[str] | None = None, threshold: float | None = None
    ) -> None:
        folder = ParserFolder.load(model)
        super().__init__(folder, threshold)
        self._sentence_graph = session(folder.path / SENTENCE_GRAPH)
        self._role_graph = session(folder.path / ROLE_GRAPH)

    def with_roles(self, graph: Path) -> Self:
        """Return a parser that shares this one's encoder, and has another role network."""
        other = copy(self)
        other._role_graph = session(graph)
        return other

    @staticmethod
    def train(*arguments: Any, **options: Any) -> None:
        """Train a parser: see `framekit.training.train_parser`."""
        from .training import train

        train(*arguments, **options)

    def share_out(self, work_on: Callable[[list[_T]], None], passages: list[_T]) -> None:
        """Give each passage a thread, so that one's Python runs while another's network does."""
        in_parallel(lambda passage: work_on([passage]), passages)

    def run_sentences(self, inputs: Sequence[Arrays]) -> Sequence[Outputs]:
        batches = [{name: array[None] for name, array in row.items()} for row in inputs]
        return [[array[0] for array in row] for row in _run(self._sentence_graph, batches)]

    def run_roles(self, inputs: Sequence[Arrays]) -> Sequence[Outputs]:
        return _run(self._role_graph, inputs)


def _run(graph: "InferenceSession", inputs: Sequence[Arrays]) -> list[Outputs]:
    names = [entry.name for entry in graph.get_inputs()]  # export drops inputs that go unused
    return [graph.run(None, {name: row[name] for name in names}) for row in inputs]
