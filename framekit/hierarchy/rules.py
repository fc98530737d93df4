"""Corrections to what the relations imply: the bundled ones, and users' own."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from os import PathLike
from pathlib import Path

VERSION = 1
MAX_DOTS = 200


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

        from ..files import describe, open_input

        with open_input(path) as source:
            text = source.text()
        # tomllib's memory grows with the square of a dotted key's length.
        if any(line.count(".") > MAX_DOTS for line in text.split("\n")):
            raise source.error(f"a line has more than the limit of {MAX_DOTS} full stops")
        try:
            table = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise source.error(f"not a TOML file of rules: {error}") from None
        version = table.get("version", VERSION)
        if isinstance(version, int) and version > VERSION:
            raise source.error(f"rules of version {version} need a newer framekit")
        try:
            return TypeAdapter(cls).validate_python(table)
        except ValidationError as error:
            raise source.error(describe(error)) from None


@cache
def bundled() -> Rules:
    """Return the corrections for FrameNet, unvalidated so that a first query is quick."""
    table = tomllib.loads((Path(__file__).parent / "data" / "framenet.toml").read_text("utf-8"))
    return Rules(tuple(Rule(**rule) for rule in table["implies"]), table["never"])
