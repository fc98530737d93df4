"""Options and printing that several commands share."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, TypeVar

import typer

_T = TypeVar("_T")

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]
OutputOption = Annotated[
    str, typer.Option("--output", "-o", help="The file to write, or - for standard output.")
]
BackendOption = Annotated[
    str | None,
    typer.Option(
        "--backend", help="A name from `framekit backends`, a trained folder, or module:function."
    ),
]
SettingsOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="An option for the backend. Repeatable."),
]


def backend_options(settings: Sequence[str] | None) -> dict[str, str]:
    """Read `--set KEY=VALUE` options. The registry converts each value to its declared type."""
    options = {}
    for setting in settings or ():
        key, equals, value = setting.partition("=")
        if not equals:
            raise typer.BadParameter(f"expected KEY=VALUE, not {setting!r}", param_hint="--set")
        options[key.replace("-", "_")] = value
    return options


def print_json(value: object) -> None:
    """Print a JSON value on standard output."""
    print(json.dumps(value, ensure_ascii=False, indent=2))


def print_table(rows: Sequence[Mapping[str, object]], as_json: bool = False) -> None:
    """Print rows aligned under their keys, or as a JSON list."""
    if as_json:
        print_json(rows)
        return
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    keys = list(dict.fromkeys(key for row in rows for key in row))
    for key in keys:
        numeric = any(isinstance(row.get(key), int | float) for row in rows)
        table.add_column(Text(key), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(_cell(row.get(key))) for key in keys))
    console = Console()
    if not console.is_terminal:
        console.width = 10_000
    console.print(table)


def _cell(value: object) -> str:
    if value is None:
        return ""
    return f"{value:.4f}" if isinstance(value, float) else str(value)


def with_progress(items: Iterable[_T], unit: str) -> Iterable[_T]:
    """Count items on standard error as they pass, if that is a terminal."""
    from tqdm import tqdm

    return tqdm(items, unit=f" {unit}", disable=None, leave=False)
