"""Corrections to what the relations imply: the bundled ones, and users' own."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from os import PathLike, fspath
from pathlib import Path

from ..errors import FormatError

VERSION = 1


@dataclass(frozen=True)
class Rule:
    """`source` implies `target`. Without `roles`, the relation between the two maps them."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    source: str
    target: str
    roles: Mapping[str, str] | None = None


@dataclass(frozen=True)
class Rules:
    """Steps to add, and for some frames the frames that no chain through them may reach."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012

    implies: tuple[Rule, ...] = ()
    never: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    version: int = VERSION

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Rules":
        """Read rules from a TOML file."""
        from pydantic import TypeAdapter, ValidationError

        try:
            table = tomllib.loads(Path(path).read_text(encoding="utf-8-sig"))
        except (ValueError, RecursionError) as error:
            raise FormatError(f"not a TOML file of rules: {error}", fspath(path)) from None
        version = table.get("version", VERSION)
        if isinstance(version, int) and version > VERSION:
            raise FormatError(f"rules of version {version} need a newer framekit", fspath(path))
        try:
            return TypeAdapter(cls).validate_python(table)
        except ValidationError as error:
            causes = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:3])
            raise FormatError("; ".join(causes), fspath(path)) from None


@cache
def bundled() -> Rules:
    """Return the corrections for FrameNet, unvalidated so that a first query is quick."""
    table = tomllib.loads((Path(__file__).parent / "data" / "framenet.toml").read_text("utf-8"))
    return Rules(tuple(Rule(**rule) for rule in table["implies"]), table["never"])
