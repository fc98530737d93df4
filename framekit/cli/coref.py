"""`framekit coref`, and the commands that train its rankers."""

from pathlib import Path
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
train_app = typer.Typer()
_coref = typer.Typer(help="Group the mentions of one event.", no_args_is_help=True)
app.add_typer(_coref, name="coref")

Inputs = Annotated[
    list[str], typer.Argument(help="Files or folders whose frame instances are the mentions.")
]
From = Annotated[str | None, typer.Option("--from", help="The inputs' format.")]
To = Annotated[str | None, typer.Option("--to", help="jsonl or conll12; by default, by ending.")]
Splits = Annotated[
    list[str] | None, typer.Option("--split", help="A part of the corpus. Repeatable.")
]
Split = Annotated[str | None, typer.Option(help="A part of the corpus: train, dev or test.")]
Database = Annotated[Path, typer.Argument(help="The project's file, from `coref annotate`.")]
Folder = Annotated[Path, typer.Option("--output", "-o", help="The folder to write.")]
Seed = Annotated[int, typer.Option(min=0)]


@_coref.command()
def cluster(
    inputs: Inputs,
    output: OutputOption = "-",
    source: From = None,
    to: To = None,
    split: Split = None,
    threshold: Annotated[
        float | None, typer.Option(help="The least average score at which clusters merge.")
    ] = None,
    backend: BackendOption = None,
    settings: SettingsOption = None,
) -> None:
    """Give each mention a cluster. `framekit evaluate` scores the result."""
    from .. import coref, files

    documents = files.read_all(inputs, source, split=split)
    options = backend_options(settings)
    files.write(coref.cluster(documents, backend, threshold=threshold, **options), output, to)


@_coref.command()
def simulate(
    inputs: Inputs,
    source: From = None,
    split: Split = None,
    backend: Annotated[
        list[str] | None, typer.Option(help="A ranker. Repeat it to compare several.")
    ] = None,
    settings: SettingsOption = None,
    k: Annotated[
        list[float] | None, typer.Option("--k", "-k", help="Candidates to show. Repeatable.")
    ] = None,
    stop: Annotated[
        list[float] | None,
        typer.Option(help="Show the candidates with at least this chance. Repeatable."),
    ] = None,
    seed: Seed = 0,
    plot: Annotated[Path | None, typer.Option(help="Draw the curves: .png, .svg or .pdf.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Replay annotation against gold clusters, and count the comparisons."""
    from dataclasses import asdict

    from .. import coref, files

    documents = list(files.read_all(inputs, source, split=split))
    options = backend_options(settings)
    runs = [
        run
        for name in backend or [None]  # type: ignore[list-item]
        for run in coref.simulate(documents, name, ks=k, stops=stop, seed=seed, **options)
    ]
    print_table([asdict(run) for run in runs], as_json)
    if plot:
        coref.plot(runs, plot)


@_coref.command()
def annotate(
    inputs: Annotated[
        list[str] | None, typer.Argument(help="The documents. Not needed to resume.")
    ] = None,
    db: Annotated[Path, typer.Option(help="The project's file.")] = Path("annotations.db"),
    source: From = None,
    split: Split = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    k: Annotated[
        int | None, typer.Option("--k", "-k", help="Always show this many candidates.")
    ] = None,
    stop: Annotated[
        float | None, typer.Option(help="Show the candidates with at least this chance.")
    ] = None,
    backend: BackendOption = None,
    settings: SettingsOption = None,
) -> None:
    """Serve the annotation page on localhost, and print its address."""
    from .. import files
    from ..coref.annotation import Project
    from ..coref.annotation.server import serve

    documents = files.read_all(inputs, source, split=split) if inputs else None
    with Project(db, documents, backend, k=k, stop=stop, **backend_options(settings)) as project:
        serve(project, port, typer.echo)


@_coref.command()
def export(
    db: Database,
    output: OutputOption = "-",
    to: To = None,
    annotator: Annotated[str | None, typer.Option(help="Needed if there are several.")] = None,
) -> None:
    """Write the documents of an annotation project with one annotator's clusters."""
    from .. import files
    from ..coref.annotation import Store

    with Store(db) as store:
        files.write(store.export(annotator), output, to)


@_coref.command()
def agreement(db: Database, as_json: JsonOption = False) -> None:
    """Say how far every two annotators of a project agree."""
    from dataclasses import asdict

    from ..coref import annotation

    with annotation.Store(db) as store:
        print_table([asdict(row) for row in annotation.agreement(store)], as_json)


@train_app.command("coref")
def train_events(inputs: Inputs, output: Folder, split: Splits = None, seed: Seed = 0) -> None:
    """Train the default coreference ranker on documents with clusters."""
    from ..coref.training import train

    train("events", inputs, output, splits=split, seed=seed)


@train_app.command("coref-cross-encoder")
def train_cross_encoder(
    inputs: Inputs,
    output: Folder,
    split: Splits = None,
    model: Annotated[str, typer.Option(help="The encoder to start from.")] = (
        "FacebookAI/roberta-base"
    ),
    epochs: Annotated[int, typer.Option(min=1)] = 3,
    pairs: Annotated[int | None, typer.Option(min=2, help="The most pairs an epoch.")] = None,
    batch_size: Annotated[int, typer.Option(min=1)] = 16,
    learning_rate: float = 2e-5,
    context: Annotated[int, typer.Option(min=8, help="Word pieces around each mention.")] = 128,
    device: str | None = None,
    seed: Seed = 0,
) -> None:
    """Train a cross-encoder for coreference. An interrupted run resumes."""
    from ..coref.training import train

    train(
        "cross-encoder",
        inputs,
        output,
        splits=split,
        model=model,
        epochs=epochs,
        pairs=pairs,
        batch_size=batch_size,
        learning_rate=learning_rate,
        context=context,
        device=device,
        seed=seed,
    )
