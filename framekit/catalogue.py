"""What backends are installed."""

import inspect
from collections.abc import Collection
from typing import NamedTuple

from . import plugins


class Entry(NamedTuple):
    """A backend, with what it starts from, or a task's pair scorer, which starts from pairs."""

    name: str
    starts: str
    package: str
    summary: str


def installed_backends() -> list[Entry]:
    """Describe each registered backend, without loading any model."""
    entries = []
    for name, point in plugins.registered("backend").items():
        package = point.dist.name if point.dist else ""
        try:
            plugin = point.load()
        except Exception as error:  # one broken plug-in must not hide the others
            entries.append(Entry(name, "", package, f"not available: {error}"))
            continue
        starts = "pairs" if "." in name else _starts(plugin)
        entries.append(Entry(name, starts, package, (inspect.getdoc(plugin) or "").split("\n")[0]))
    return sorted(entries, key=lambda entry: ("." in entry.name, entry.name))


def _starts(plugin: object) -> str:
    order = ("text", "triggers", "frames", "event")
    stated = getattr(plugin, "starts", None)
    if not isinstance(stated, Collection):
        return "not stated"
    return ", ".join(start for start in order if start in stated)
