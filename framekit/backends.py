"""The two plug-in protocols, and finding an implementation by name."""

import inspect
import json
import os
import pkgutil
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal, Protocol, TypeVar, get_type_hints, runtime_checkable

from pydantic import TypeAdapter, ValidationError

from . import plugins
from .errors import BackendError, FormatError, UnknownNameError
from .model import Document

Start = Literal["text", "triggers", "frames", "event"]
"""What a backend can start from: bare text, triggers, frames, or another document's event."""

MANIFEST = "framekit.json"
"""The file that makes a folder a trained model: `{"backend": name, "version": n, ...}`."""

_A = TypeVar("_A", contravariant=True)
_B = TypeVar("_B", contravariant=True)


@runtime_checkable
class Backend(Protocol):
    """Completes documents. It may state `starts`, a set of `Start`, and its own `lexicon`.

    A document with no frames needs triggers, frames and roles. An instance whose `frame` is
    `None` needs a frame and roles, and one with a frame needs roles. A document with an `event`
    needs one instance of that event's frame, with its roles filled from this document.
    """

    def annotate(self, documents: Sequence[Document], /) -> Sequence[Document]:
        """Return one completed document for each given one, in order."""
        ...


@runtime_checkable
class PairScorer(Protocol[_A, _B]):
    """Judges two things against each other. Registered as `task.name`, as in `coref.lemma`."""

    def score(self, pairs: Sequence[tuple[_A, _B]], /) -> Sequence[float]:
        """Return a score from 0 to 1 for each pair, in order."""
        ...


BackendLike = str | PathLike[str] | Backend | Callable[[Document], Document]
ScorerLike = str | PathLike[str] | PairScorer[_A, _B] | Callable[[_A, _B], float]


@dataclass(frozen=True)
class _FunctionBackend:
    function: Callable[[Document], Document]

    def annotate(self, documents: Sequence[Document], /) -> Sequence[Document]:
        return [self.function(document) for document in documents]


@dataclass(frozen=True)
class _FunctionScorer:
    function: Callable[[Any, Any], float]

    def score(self, pairs: Sequence[tuple[Any, Any]], /) -> Sequence[float]:
        return [float(self.function(first, second)) for first, second in pairs]


def backend(name: str | PathLike[str], **options: object) -> Any:
    """Load a backend or pair scorer by name, from a trained folder, or as `module:attribute`."""
    name = fspath(name)
    known = plugins.registered("backend")
    qualified = [other for other in known if other.partition(".")[2] == name]
    if name not in known and len(qualified) == 1:
        name = qualified[0]
    task = name.partition(".")[0] if name in known and "." in name else None
    found: Any = _resolve(name, task, options)
    if isinstance(found, Backend | PairScorer):
        return found
    return as_scorer(task, found) if task else as_backend(found)


def as_backend(like: BackendLike, **options: object) -> Backend:
    """Turn anything that can stand for a backend into one."""
    found = _resolve(like, None, options)
    if isinstance(found, Backend):
        return found
    if callable(found):
        return _FunctionBackend(found)
    raise BackendError(f"{like} is not a backend: it has no annotate method")


def as_scorer(task: str, like: ScorerLike[_A, _B], **options: object) -> PairScorer[_A, _B]:
    """Turn anything that can stand for one of a task's pair scorers into one."""
    found = _resolve(like, task, options)
    if isinstance(found, PairScorer):
        return found
    if callable(found):
        return _FunctionScorer(found)
    raise BackendError(f"{like} is not a pair scorer: it has no score method")


def read_manifest(folder: Path) -> dict[str, Any]:
    """Read the description of a trained folder."""
    path = folder / MANIFEST
    try:
        manifest = json.loads(path.read_bytes())
    except FileNotFoundError:
        raise FormatError(f"not a trained model: it has no {MANIFEST}", str(folder)) from None
    except ValueError as error:
        raise FormatError(f"not valid JSON: {error}", str(path)) from error
    if not isinstance(manifest, dict) or not isinstance(manifest.get("backend"), str):
        raise FormatError('"backend" is missing', str(path))
    return manifest


def _resolve(like: object, task: str | None, options: dict[str, object]) -> object:
    if not isinstance(like, str | PathLike):
        return _build(like, options)
    name = fspath(like)
    prefix = f"{task}." if task else ""
    known = {
        other.removeprefix(prefix): other
        for other in plugins.registered("backend")
        if (other.startswith(prefix) if task else "." not in other)
    }
    if name.removeprefix(prefix) in known:
        plugin = plugins.load("backend", known[name.removeprefix(prefix)])
        return _shared(plugin, options)
    if Path(name).is_dir():
        plugin = plugins.load("backend", read_manifest(Path(name))["backend"])
        return _shared(plugin, {"model": name, **options})
    if ":" in name:
        try:
            return _build(pkgutil.resolve_name(name), options)
        except (ImportError, AttributeError, ValueError) as error:
            raise BackendError(f"cannot import {name}: {error}") from error
    raise UnknownNameError.among("backend", name, known)


def files_named(option: object) -> tuple[tuple[Path, int], ...]:
    """List the file that an option names, or its folder's entries, each with its time of change."""
    # Path.exists raises on a very long name.
    if not isinstance(option, str | PathLike) or not os.path.exists(option):  # noqa: PTH110
        return ()
    path = Path(option).resolve()
    entries = sorted(path.iterdir()) if path.is_dir() else [path]
    return tuple((entry, entry.stat().st_mtime_ns) for entry in entries if entry.exists())


def _shared(plugin: object, options: dict[str, object]) -> object:
    """Reuse a backend that has the same options and files, so that each model loads once."""
    files = tuple(entry for value in options.values() for entry in files_named(value))
    # A change within an object, or deep in a folder, would go unseen.
    plain = all(isinstance(x, str | PathLike | int | float | None) for x in options.values())
    if plain and all(path.is_file() for path, _ in files) and getattr(plugin, "shared", True):
        return _kept(plugin, files, **options)
    return _build(plugin, options)


@lru_cache(maxsize=12, typed=True)
def _kept(plugin: object, _files: Hashable, /, **options: object) -> object:
    return _build(plugin, options)


def _build(plugin: object, options: dict[str, object]) -> object:
    if not isinstance(plugin, type):
        if options:
            raise BackendError(f"this backend takes no options, but got {', '.join(options)}")
        return plugin
    signature = inspect.signature(plugin)
    try:
        signature.bind(**options)
    except TypeError as error:
        accepted = ", ".join(signature.parameters) or "none"
        raise BackendError(f"{plugin.__name__}: {error}; its options: {accepted}") from None
    return plugin(**{key: _converted(plugin, key, value) for key, value in options.items()})


def _converted(plugin: type, key: str, value: object) -> object:
    """Give an option that was typed as text the number or truth value that it is declared as."""
    if not isinstance(value, str):
        return value
    try:
        hint = get_type_hints(inspect.getattr_static(plugin, "__init__")).get(key)
    except NameError:  # annotated with a name that only type checkers import
        return value
    if hint not in (int, float, bool, int | None, float | None):
        return value
    try:
        return TypeAdapter(hint).validate_python(value)
    except ValidationError as error:
        raise BackendError(f"option {key}={value}: {error.errors()[0]['msg']}") from None
