"""The errors that framekit raises on purpose."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class FramekitError(Exception):
    """Base class. The command line prints these as one line, with no traceback."""


class FormatError(FramekitError):
    """A file cannot be read or written: says which, where and why."""

    def __init__(self, cause: str, path: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, path, line)
        self.cause = cause
        self.path = path
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part is not None)
        return f"{place}: {self.cause}" if place else self.cause


class UnknownNameError(FramekitError, LookupError):
    """No frame, role, format or backend has this name."""

    @classmethod
    def among(cls, kind: str, name: str, known: Iterable[str]) -> "UnknownNameError":
        """Build the error, listing the known names if they are few and the nearest if not."""
        names = {other.casefold(): other for other in sorted(known)}
        if len(names) <= 30:
            return cls(f"unknown {kind} {name!r}; choose from {', '.join(names.values())}")
        close = [names[key] for key in get_close_matches(name.casefold(), names)]
        hint = f"; did you mean {', '.join(close)}?" if close else ""
        return cls(f"unknown {kind} {name!r}{hint}")


class BackendError(FramekitError):
    """A backend cannot do what was asked, or returned something invalid."""


class MissingExtraError(FramekitError, ImportError):
    """An optional dependency is not installed."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import in the block into a one-line error with the install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f'{error.name} is not installed; in framekit\'s folder, run: pip install ".[{extra}]"'
        ) from error
