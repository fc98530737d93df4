"""Commands for files: conversion, and the native format's schema."""

from pathlib import Path
from typing import Annotated

import typer

from .common import print_json

app = typer.Typer()

_FORMATS = "jsonl, framenet, salsa, famus, famus-sv, rte, ecb, gvc, conll09, conll12, text, lines"


@app.command()
def convert(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="IN... OUT", help="Files or folders, then the output. - is a pipe."),
    ],
    source: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="F", help="The input's format, if its content does not tell."
        ),
    ] = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="F", help=f"{_FORMATS}, csv or parquet. By default, OUT's ending."),
    ] = None,
    pairs: Annotated[
        Path | None,
        typer.Option(help="An RTE file whose pairs and labels the sentences belong to."),
    ] = None,
    id_pattern: Annotated[
        str | None,
        typer.Option(
            help=r"Pair by sentence ids instead of words: '(?P<pair>\d+)_(?P<side>[th])'."
        ),
    ] = None,
    renames: Annotated[
        Path | None, typer.Option(help="For FAMuS: more former names, as Old -> New lines.")
    ] = None,
    rules: Annotated[
        Path | None, typer.Option(help="For FAMuS: a TOML file of further inferences.")
    ] = None,
    column: Annotated[str | None, typer.Option(help="The column or key with the text.")] = None,
    id_column: Annotated[str | None, typer.Option(help="The column or key with the id.")] = None,
    split: Annotated[
        str | None, typer.Option(help="A part of FrameNet or ECB+, such as train, dev or test.")
    ] = None,
) -> None:
    """Convert files to another format, and say what that format cannot hold."""
    if len(paths) < 2:
        raise typer.BadParameter("give an input and an output (- is standard output)")
    from .. import converting

    converting.convert(
        paths[:-1],
        paths[-1],
        to,
        format=source,
        pairs=pairs,
        id_pattern=id_pattern,
        renames=renames,
        rules=rules,
        column=column,
        id_column=id_column,
        split=split,
    )


@app.command()
def schema() -> None:
    """Print the JSON Schema of a line of native JSONL."""
    from ..model.schema import json_schema

    print_json(json_schema())
