"""The `framekit` command. Each module declares commands and imports the library inside them."""

import logging
import sys
from typing import Annotated

import typer

from ..errors import FramekitError
from . import coref, corpus, entail, evaluate, evidence, lexicon, parse, sources, train, view

app = typer.Typer(
    help="Who did what to whom in a text, and whether another text says the same.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for _module in (parse, corpus, lexicon, entail, sources, coref, evidence, evaluate, view, train):
    app.add_typer(_module.app)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"framekit {version('framekit')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    """Run the command line, with expected failures as one line on standard error."""
    handler = logging.StreamHandler()
    for package in ("framekit", "framekit_formats", "framekit_backends"):
        logging.getLogger(package).addHandler(handler)
        logging.getLogger(package).setLevel(logging.INFO)
    try:
        app(prog_name="framekit")
    except FramekitError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        sys.exit(
            f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}"
        )
