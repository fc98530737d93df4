"""Commands for events across documents."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .common import (
    BackendOption,
    JsonOption,
    OutputOption,
    SettingsOption,
    backend_options,
    print_table,
    with_progress,
)

if TYPE_CHECKING:
    from ..model import SourcePair

app = typer.Typer()
train_app = typer.Typer()
corpus_app = typer.Typer(
    help="Build and study corpora of reports and their sources.", no_args_is_help=True
)
app.add_typer(corpus_app, name="sources")

Pairs = Annotated[
    str, typer.Argument(metavar="IN", help='FAMuS JSONL, or lines with "report" and "source".')
]
OptionalPairs = Annotated[
    str | None,
    typer.Argument(metavar="IN", help='FAMuS JSONL, or lines with "report" and "source".'),
]
ReportOption = Annotated[str | None, typer.Option(help="A report's text, in place of IN.")]
SourceOption = Annotated[str | None, typer.Option(help="Its source's text.")]
Corpora = Annotated[list[str], typer.Argument(metavar="FILE...", help="FAMuS JSONL.")]
Folder = Annotated[Path, typer.Option("--output", "-o", help="The folder for the trained model.")]
Count = Annotated[int | None, typer.Option(min=1)]


def _pairs(path: str | None, report: str | None, source: str | None) -> "Iterable[SourcePair]":
    from ..sources.events import pair_of, source_pairs

    if path is not None and report is None and source is None:
        return with_progress(source_pairs(path), "pairs")
    if path is None and report is not None and source is not None:
        return [pair_of(report, source)]
    raise typer.BadParameter("give IN, or else both --report and --source")


@app.command("validate-source")
def validate_source(
    path: OptionalPairs = None,
    output: OutputOption = "-",
    report: ReportOption = None,
    source: SourceOption = None,
    backend: BackendOption = None,
    settings: SettingsOption = None,
) -> None:
    """Decide whether each source tells of its report's event."""
    from ..sources import validate_pairs
    from ..sources.events import write_pairs

    pairs = _pairs(path, report, source)
    write_pairs(validate_pairs(pairs, backend, **backend_options(settings)), output)


@app.command()
def extract(
    path: OptionalPairs = None,
    output: OutputOption = "-",
    report: ReportOption = None,
    source: SourceOption = None,
    fallback: Annotated[
        bool, typer.Option("--fallback", help="Copy the report's filler to an empty source role.")
    ] = False,
    backend: BackendOption = None,
    settings: SettingsOption = None,
) -> None:
    """Fill each event's roles from its report and from its source."""
    from ..sources import extract_many
    from ..sources.events import write_pairs

    pairs = _pairs(path, report, source)
    write_pairs(
        extract_many(pairs, backend, fallback=fallback, **backend_options(settings)), output
    )


@corpus_app.command()
def build(
    path: Pairs,
    output: OutputOption = "-",
    frame: Annotated[
        list[str] | None, typer.Option(help="Keep only this frame's events. Repeatable.")
    ] = None,
) -> None:
    """Make a FAMuS record for each event in your own reports."""
    from ..files import write
    from ..sources.building import build_records

    write(with_progress(build_records(path, frame or ()), "records"), output, "famus")


@corpus_app.command()
def negatives(path: Pairs, output: OutputOption = "-") -> None:
    """Pair each report with the most similar other source of its frame."""
    from ..files import write
    from ..sources.building import silver_negatives

    write(silver_negatives(path), output, "famus-sv")


@corpus_app.command()
def review(
    path: Pairs,
    validity: Annotated[
        bool, typer.Option("--validity", help="Review valid_source in place of the roles.")
    ] = False,
    top: Annotated[int | None, typer.Option(min=1, help="Show only so many pairs.")] = None,
    backend: BackendOption = None,
    settings: SettingsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Rank annotated pairs by how much a model disagrees with them."""
    from ..sources.building import rank_role_annotations, rank_validity_annotations

    rank = rank_validity_annotations if validity else rank_role_annotations
    rows = [
        entry.model_dump()
        | ({} if as_json else {"differences": "; ".join(map(str, entry.differences))})
        for entry in rank(path, backend, **backend_options(settings))[:top]
    ]
    print_table(rows, as_json)


@corpus_app.command("by-length")
def by_length(
    gold: str,
    predicted: str,
    bands: Annotated[int, typer.Option(min=1, help="How many bands of source length.")] = 4,
    clusters: Annotated[
        Path | None, typer.Option(help="Coreference clusters, to score with them too.")
    ] = None,
    plot: Annotated[Path | None, typer.Option(help="A .png, .svg or .pdf file to draw.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Score validation or extraction by source length, with bootstrap intervals."""
    from ..sources import breakdown

    rows = breakdown.by_length(gold, predicted, bands=bands, clusters=clusters)
    if plot:
        breakdown.plot_by_length(rows, plot)
    print_table([row.model_dump() for row in rows], as_json)


def _train(name: str, files: list[str], output: Path, **options: object) -> None:
    from ..sources.training import train

    train(
        name, files, output, **{key: value for key, value in options.items() if value is not None}
    )


@train_app.command("features")
def train_features(files: Corpora, output: Folder, seed: int = 0) -> None:
    """Fit the default source validator."""
    _train("source.features", files, output, seed=seed)


@train_app.command("spans")
def train_spans(
    files: Corpora,
    output: Folder,
    dev: Annotated[
        str | None, typer.Option(help="More pairs to train on, which alone set the thresholds.")
    ] = None,
    afresh: Annotated[
        bool, typer.Option("--afresh", help="Start from nothing, not from the bundled model.")
    ] = False,
    clusters: Annotated[
        Path | None, typer.Option(help="Coreference clusters, whose mentions help with --afresh.")
    ] = None,
    seed: int = 0,
) -> None:
    """Adapt the default extractor."""
    _train("spans", files, output, dev=dev, clusters=clusters, afresh=afresh, seed=seed)


@train_app.command("qa", help="Fine-tune a question-answering model for extraction.")
@train_app.command("encoder", help="Fine-tune a long-document encoder for source validation.")
def fine_tune(
    context: typer.Context,
    files: Corpora,
    output: Folder,
    model: Annotated[str | None, typer.Option(help="A hub name or folder to start from.")] = None,
    length: Annotated[int | None, typer.Option(help="The most word pieces in a window.")] = None,
    epochs: Count = None,
    batch_size: Count = None,
    rate: Annotated[float | None, typer.Option(help="The peak learning rate.")] = None,
    seed: int = 0,
    device: Annotated[str | None, typer.Option(help="By default, a GPU if there is one.")] = None,
) -> None:
    """Fine-tune a hub model. The backend has its own default for each setting that is left out."""
    name = "qa" if context.info_name == "qa" else "source.encoder"
    steps = {"epochs": epochs, "batch_size": batch_size, "rate": rate, "seed": seed}
    _train(name, files, output, model=model, length=length, device=device, **steps)
