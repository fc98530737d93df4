"""`framekit entail` and `framekit hierarchy`."""

from typing import Annotated

import typer

from .common import (
    BackendOption,
    JsonOption,
    OutputOption,
    SettingsOption,
    backend_options,
    print_json,
    with_progress,
)
from .lexicon import build

app = typer.Typer()


@app.command()
def entail(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE...", help="Pairs: RTE XML, JSONL, or SALSA with --pairs."),
    ] = None,
    output: OutputOption = "-",
    text: Annotated[str | None, typer.Option(help="One text, in place of a file.")] = None,
    hypothesis: Annotated[str | None, typer.Option(help="What the text may entail.")] = None,
    pairs: Annotated[
        str | None, typer.Option(help="The RTE file that pairs an annotated corpus's sentences.")
    ] = None,
    id_pattern: Annotated[
        str | None, typer.Option(help="Pair annotated sentences by a pattern over their ids.")
    ] = None,
    backend: BackendOption = None,
    settings: SettingsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say whether texts entail hypotheses, with a proof or what is missing from one."""
    if bool(files) == (text is not None) or (text is None) != (hypothesis is None):
        raise typer.BadParameter("give either files, or both --text and --hypothesis")
    from ..entailment import entails
    from ..entailment.corpus import judged_rows, pairs_in
    from ..files import write_json_lines
    from ..model import Document, EntailmentPair

    options = backend_options(settings)
    if text is None or hypothesis is None:
        found = pairs_in(files or [], pairs, id_pattern)
        write_json_lines(with_progress(judged_rows(found, backend, **options), "pairs"), output)
        return
    pair = EntailmentPair(text=Document(text=text), hypothesis=Document(text=hypothesis))
    if output != "-":
        write_json_lines(judged_rows([pair], backend, **options), output)
    elif as_json:
        print_json(entails(pair, None, backend, **options).model_dump(mode="json"))
    else:
        print(entails(pair, None, backend, **options))


@app.command()
def hierarchy(
    frames: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FRAME...", help="Keep only these, their ancestors and descendants."
        ),
    ] = None,
    output: OutputOption = "-",
    to: Annotated[
        str | None, typer.Option(help="graphml or dot. By default, the file's ending, or dot.")
    ] = None,
    relation: Annotated[
        list[str] | None, typer.Option(help="A relation type to follow from FRAME. Repeatable.")
    ] = None,
    lexicon: Annotated[str | None, typer.Option(help="A lexicon in place of FrameNet 1.7.")] = None,
) -> None:
    """Export the graph of frame relations."""
    from ..lexicon import framenet

    graph = framenet(lexicon).hierarchy
    kept = graph.family(frames, relation or "Inheritance") if frames else None
    graph.export(output, to or ("dot" if output == "-" else None), frames=kept)


@build.command("wordnet")
def build_wordnet() -> None:
    """Rebuild the extract of WordNet from the installed corpus."""
    from ..lexicon.corpora import require_corpus
    from ..wordnet.build import build as rebuild

    rebuild(require_corpus("wordnet"))
