"""`evaluate`, `check` and `stats`."""

from enum import StrEnum
from typing import Annotated

import typer

from .common import JsonOption, print_json, print_table
from .lexicon import LexiconOption

app = typer.Typer()

Files = Annotated[list[str], typer.Argument(metavar="FILE...", help="Files or folders.")]
FormatOption = Annotated[
    str | None, typer.Option("--from", help="The input's format, if it is not recognised.")
]
SplitOption = Annotated[str | None, typer.Option(help="A part of the corpus, such as test.")]


class Grouping(StrEnum):
    """What `stats` can give a row each."""

    item = "item"
    frame = "frame"


@app.command()
def evaluate(
    gold: Annotated[str, typer.Argument(help="The reference annotation.")],
    predicted: Annotated[str, typer.Argument(help="The same texts, as a system annotated them.")],
    agreement: Annotated[
        bool, typer.Option("--agreement", help="Compare two annotators, neither of them gold.")
    ] = False,
    split: Annotated[
        str | None, typer.Option(help="The part of GOLD to use, such as test.")
    ] = None,
    lexicon: LexiconOption = None,
    singletons: Annotated[
        bool, typer.Option(help="Count clusters of one mention in coreference.")
    ] = True,
    clusters: Annotated[
        str | None, typer.Option(metavar="FILE", help="FAMuS's entity clusters, for more credit.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Score predictions with every metric that fits the items."""
    from .. import metrics
    from ..lexicon import framenet

    result = metrics.evaluate(
        gold,
        predicted,
        split=split,
        lexicon=framenet(lexicon),
        agreement=agreement,
        singletons=singletons,
        clusters=clusters,
    )
    if as_json:
        print_json(result.as_json())
    else:
        print_table(result.rows())


@app.command()
def check(
    inputs: Files,
    lexicon: LexiconOption = None,
    ignore: Annotated[
        list[str] | None, typer.Option(metavar="CODE", help="A code to pass over. Repeatable.")
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    input_format: FormatOption = None,
    as_json: JsonOption = False,
) -> None:
    """List faults in annotation, such as bad offsets and unknown frames. Exits 1 on errors."""
    from .. import checking
    from ..lexicon import framenet

    frames = framenet(lexicon)
    findings = [
        (path, finding)
        for path in inputs
        for finding in checking.check(path, frames, ignore=ignore or (), format=input_format)
    ]
    if as_json:
        print_json([{"file": path, **finding.model_dump()} for path, finding in findings])
    else:
        for path, finding in findings:
            print(f"{path}: {finding}")
    errors = sum(finding.severity == "error" for _, finding in findings)
    typer.echo(f"{errors} error(s), {len(findings) - errors} warning(s)", err=True)
    if errors or (strict and findings):
        raise typer.Exit(1)


@app.command()
def stats(
    inputs: Files,
    by: Annotated[
        Grouping | None, typer.Option(help="Give a row for each document or pair, or each frame.")
    ] = None,
    pairs: Annotated[
        str | None, typer.Option(metavar="RTE", help="Count by the pairs of this RTE file.")
    ] = None,
    input_format: FormatOption = None,
    split: SplitOption = None,
    as_json: JsonOption = False,
) -> None:
    """Count frames and roles: in all, per document and per pair, with the share of Unknown."""
    from ..fate import read_pairs
    from ..files import read_all
    from ..stats import by_item, statistics

    items = (
        read_pairs(inputs, pairs, format=input_format)
        if pairs
        else read_all(inputs, input_format, split=split)
    )
    if by is Grouping.item:
        print_table(list(by_item(items)), as_json)
    elif by is Grouping.frame:
        print_table(statistics(items).by_frame(), as_json)
    elif as_json:
        print_json(statistics(items).summary())
    else:
        summary = statistics(items).summary()
        print_table([{"measure": name, "value": value} for name, value in summary.items()])
