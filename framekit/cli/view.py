"""`view`."""

from typing import Annotated

import typer

from .common import BackendOption, OutputOption, SettingsOption, backend_options
from .lexicon import LexiconOption

app = typer.Typer()


@app.command()
def view(
    file: Annotated[str | None, typer.Argument(help="Annotated documents or pairs.")] = None,
    output: OutputOption = "-",
    gold: Annotated[
        str | None, typer.Option(metavar="FILE", help="Show this annotation beside FILE's.")
    ] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Show only the first so many.")] = None,
    split: Annotated[
        str | None, typer.Option(help="A part of the corpus (of --gold, if given), such as test.")
    ] = None,
    text: Annotated[str | None, typer.Option(help="Parse and show this text instead.")] = None,
    backend: BackendOption = None,
    settings: SettingsOption = None,
    frame: Annotated[
        str | None, typer.Option(help="Draw this frame's neighbourhood as SVG instead.")
    ] = None,
    depth: Annotated[int, typer.Option(min=1, help="How many steps to go from --frame.")] = 1,
    types: Annotated[
        list[str] | None, typer.Option("--type", help="Draw only this relation type. Repeatable.")
    ] = None,
    lexicon: LexiconOption = None,
) -> None:
    """Write a self-contained page with triggers and roles highlighted, or draw a frame."""
    if [file, text, frame].count(None) != 2:
        raise typer.BadParameter("give one of FILE, --text and --frame")
    from ..files import read
    from ..lexicon import framenet
    from ..view import write_neighbourhood, write_page

    if frame is not None:
        write_neighbourhood(frame, output, framenet(lexicon), depth=depth, types=types)
    elif file is not None:
        items = read(file, split=None if gold else split)
        truth = read(gold, split=split) if gold else None
        write_page(items, output, gold=truth, title=typer.format_filename(file, True), limit=limit)
    elif text is not None:
        from ..backends import as_backend
        from ..parsing import DEFAULT, parse

        loaded = as_backend(backend or DEFAULT, **backend_options(settings))
        write_page(parse(text, loaded), output, gold=gold)
