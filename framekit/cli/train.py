"""`train`: the parser by default, and the other trainable backends by name."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from . import coref, sources


class _ParserByDefault(TyperGroup):
    """Lets `framekit train FILE` stand for `framekit train parser FILE`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        named = not args or args[0] in self.commands or args[0] == "--help"
        return super().parse_args(ctx, args if named else ["parser", *args])


app = typer.Typer()
_train = typer.Typer(cls=_ParserByDefault, no_args_is_help=True)
app.add_typer(_train, name="train", help="Train the parser, or another backend, into a folder.")


@_train.command()
def parser(
    inputs: Annotated[list[str], typer.Argument(metavar="FILE...", help="Annotated corpora.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write.")],
    split: Annotated[
        list[str] | None, typer.Option(help="A part of the corpus, such as train. Repeatable.")
    ] = None,
    dev: Annotated[
        str | None, typer.Option(help="A corpus to calibrate on. By default, 1 sentence in 12.")
    ] = None,
    dev_split: Annotated[str | None, typer.Option(help="The part to calibrate on.")] = None,
    lexicon: Annotated[
        str | None, typer.Option(help="framenet, derived (from the corpus), or a lexicon's path.")
    ] = None,
    encoder: Annotated[str | None, typer.Option(help="A hub name or folder.")] = None,
    layers: Annotated[int | None, typer.Option(min=1, help="Encoder layers to keep.")] = None,
    frozen: Annotated[int | None, typer.Option(min=0, help="Lower layers to leave fixed.")] = None,
    vocabulary: Annotated[int | None, typer.Option(min=1, help="Word pieces to keep.")] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="Passes over running text.")] = None,
    exemplars: Annotated[int | None, typer.Option(min=0, help="How many to use.")] = None,
    batch_words: Annotated[int | None, typer.Option(min=1, help="Words in a step.")] = None,
    rate: Annotated[float | None, typer.Option(help="The encoder's learning rate.")] = None,
    head_rate: Annotated[float | None, typer.Option(help="The heads' learning rate.")] = None,
    seed: int = 0,
    device: Annotated[str | None, typer.Option(help="By default, a GPU if there is one.")] = None,
) -> None:
    """Train a frame-semantic parser. Run it again to resume."""
    from ..files import read_all
    from ..training import train_parser

    recipe = {
        "encoder": encoder,
        "layers": layers,
        "frozen": frozen,
        "vocabulary": vocabulary,
        "epochs": epochs,
        "exemplars": exemplars,
        "batch_words": batch_words,
        "rate": rate,
        "head_rate": head_rate,
        "seed": seed,
    }
    parts: list[str | None] = [*split] if split else [None]
    train_parser(
        (item for part in parts for item in read_all(inputs, split=part)),
        output,
        dev=read_all([dev] if dev else inputs, split=dev_split) if dev or dev_split else None,
        lexicon=lexicon,
        device=device,
        **{key: value for key, value in recipe.items() if value is not None},
    )


_train.add_typer(sources.train_app)
_train.add_typer(coref.train_app)
