"""`parse` and `backends`."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from .common import (
    BackendOption,
    JsonOption,
    OutputOption,
    SettingsOption,
    backend_options,
    print_table,
)

app = typer.Typer()


class Given(StrEnum):
    """What the input's annotation is kept of."""

    triggers = "triggers"
    frames = "frames"


@app.command()
def parse(
    inputs: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE...", help="Files or folders, or - for standard input."),
    ] = None,
    text: Annotated[str | None, typer.Option(help="Parse this text instead of files.")] = None,
    output: OutputOption = "",
    given: Annotated[
        Given | None, typer.Option(help="Keep the input's triggers, or its triggers and frames.")
    ] = None,
    backend: BackendOption = None,
    threshold: Annotated[
        float | None, typer.Option(min=0, max=1, help="The lowest score to keep.")
    ] = None,
    settings: SettingsOption = None,
    as_json: JsonOption = False,
    input_format: Annotated[
        str | None, typer.Option("--from", help="The input's format, if it is not recognised.")
    ] = None,
    output_format: Annotated[
        str | None, typer.Option("--to", help="The output's format, if not that of its ending.")
    ] = None,
    column: Annotated[str | None, typer.Option(help="The column that holds the text.")] = None,
    id_column: Annotated[str | None, typer.Option(help="The column that holds the id.")] = None,
    split: Annotated[str | None, typer.Option(help="A part of the corpus, such as test.")] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on from where an earlier run stopped, if any.")
    ] = False,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Processes. By default, a long job has one a core.")
    ] = None,
    batch_size: Annotated[int, typer.Option(min=1, help="Documents in a unit of work.")] = 32,
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Ray cluster.")
    ] = None,
) -> None:
    """Find the frames and roles in a text, or in whole files."""
    if (text is None) == (not inputs):
        raise typer.BadParameter("give either files or --text")
    options: dict[str, object] = {**backend_options(settings)}
    if threshold is not None:
        options["threshold"] = threshold
    if text is not None:
        if given or ray:
            raise typer.BadParameter("--given and --ray need files, not --text")
        from .. import files, parsing
        from ..backends import as_backend

        document = parsing.parse(text, as_backend(backend or parsing.DEFAULT, **options))
        if output or output_format or as_json:
            files.write(document, output or "-", output_format)
        else:
            from ..view.terminal import print_document

            print_document(document)
        return

    from tqdm import tqdm

    from ..jobs import parse_corpus

    report = parse_corpus(
        inputs or (),
        output or "-",
        backend,
        options=options,
        given=given.value if given else None,
        resume=resume,
        workers=workers,
        ray=ray,
        batch_size=batch_size,
        input_format=input_format,
        output_format=output_format,
        column=column,
        id_column=id_column,
        split=split,
        on_error=lambda error: tqdm.write(f"error: {error}", file=sys.stderr),
        progress=True,
    )
    if report.bad or output not in ("", "-"):
        typer.echo(str(report), err=True)
    if report.bad:
        raise typer.Exit(1)


@app.command()
def backends(as_json: JsonOption = False) -> None:
    """List the installed backends and pair scorers."""
    from ..catalogue import installed_backends

    print_table([entry._asdict() for entry in installed_backends()], as_json)
