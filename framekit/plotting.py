"""Charts, drawn with matplotlib and written atomically."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from .errors import FramekitError, needs_extra
from .files import atomic

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@contextmanager
def chart(path: str | PathLike[str]) -> Iterator["Axes"]:
    """Give axes to draw on, and then write them as PNG, SVG or PDF by the file's ending."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in ("png", "svg", "pdf"):
        raise FramekitError(f"{path}: a plot's name must end in .png, .svg or .pdf")
    with needs_extra("plot"):
        from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4.5), layout="constrained")
    yield figure.subplots()
    with atomic(path) as stream:
        figure.savefig(stream, format=kind, dpi=150)
