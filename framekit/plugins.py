"""The registry: formats and backends by entry point, loaded on request."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from .errors import UnknownNameError


@cache
def registered(kind: str) -> dict[str, EntryPoint]:
    """Return the installed plug-ins of a kind, `format` or `backend`, without loading them."""
    return {point.name: point for point in entry_points(group=f"framekit.{kind}s")}


def load(kind: str, name: str) -> object:
    """Import one plug-in."""
    points = registered(kind)
    if name not in points:
        raise UnknownNameError.among(kind, name, points)
    plugin: object = points[name].load()
    return plugin
