"""Commands that look up frames, and fetch or rebuild data."""

from pathlib import Path
from typing import Annotated

import typer

from .common import JsonOption, print_json, print_table

app = typer.Typer()
data = typer.Typer(help="Fetch corpora, and export or rebuild a lexicon.", no_args_is_help=True)
build = typer.Typer(help="Rebuild the data that framekit bundles.", no_args_is_help=True)
app.add_typer(data, name="data")
data.add_typer(build, name="build")

LexiconOption = Annotated[
    Path | None,
    typer.Option("--lexicon", help="A release's folder or zip, or a saved lexicon."),
]


@app.command()
def frame(
    name: Annotated[str, typer.Argument(help="A frame, such as Killing.")],
    word: Annotated[
        bool, typer.Option("--word", help="List the frames that NAME evokes, as buy or buy.v.")
    ] = False,
    lexicon: LexiconOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show a frame's roles, relations and lexical units."""
    from ..lexicon import framenet, lookup

    frames = framenet(lexicon)
    if word:
        print_table([{"frame": one.name} for one in frames.frames(name)], as_json)
        return
    found = frames.frame(name) if lexicon else lookup.with_definitions(frames.frame(name))
    if as_json:
        links = [link._asdict() for link in frames.links if name in (link.parent, link.child)]
        print_json(found.model_dump(mode="json") | {"relations": links})
        return
    print(lookup.page(found, frames))
    if not (lexicon or found.definition):
        typer.echo("For definitions, run: framekit data install framenet", err=True)


@app.command()
def infer(
    source: Annotated[str, typer.Argument(metavar="A", help="The frame that holds.")],
    target: Annotated[str, typer.Argument(metavar="B", help="The frame that may follow.")],
    rules: Annotated[
        Path | None, typer.Option(help="A TOML file of further rules and exceptions.")
    ] = None,
    lexicon: LexiconOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say whether frame A implies frame B, by which steps, and how their roles correspond."""
    from dataclasses import asdict

    from ..lexicon import framenet

    hierarchy = framenet(lexicon).hierarchy
    inference = (hierarchy.with_rules(rules) if rules else hierarchy).infer(source, target)
    if as_json:
        steps = [asdict(step) for step in inference.steps] if inference else []
        answer = {"source": source, "target": target, "implies": inference is not None}
        print_json(answer | {"steps": steps, "roles": dict(inference.roles) if inference else {}})
    elif inference is None:
        print(f"{source} does not imply {target}")
    else:
        print(f"{source} implies {target}")
        for step in inference.steps:
            print(f"  {step.source} -> {step.target} ({step.type})")
        print("Roles" if inference.role_pairs else "No roles carry over")
        for role, counterpart in inference.role_pairs:
            print(f"  {role} -> {counterpart}")


@data.command()
def install(
    name: Annotated[str, typer.Argument(help="framenet, framenet-1.5, wordnet or rte.")],
) -> None:
    """Download a corpus through NLTK, and print where it is."""
    from ..lexicon.corpora import install_corpus

    print(install_corpus(name))


@data.command("list")
def list_corpora(as_json: JsonOption = False) -> None:
    """Show which corpora are installed, and where."""
    from ..lexicon.corpora import PACKAGES, find_corpus

    paths = {name: find_corpus(name) for name in PACKAGES}
    rows = [
        {"name": name, "installed": path is not None, "path": path and str(path)}
        for name, path in paths.items()
    ]
    print_table(rows, as_json)


@data.command()
def export(
    output: Annotated[Path, typer.Argument(help="A folder for FrameNet XML, or a .gz file.")],
    lexicon: LexiconOption = None,
) -> None:
    """Write a lexicon as FrameNet XML, or as one file that loads quickly."""
    from ..lexicon import framenet

    chosen = framenet(lexicon)
    (chosen.save if output.suffix == ".gz" else chosen.export)(output)


@build.command("framenet")
def build_framenet(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="By default, the bundled file.")
    ] = None,
    release: Annotated[Path | None, typer.Option(help="FrameNet 1.7.")] = None,
    earlier: Annotated[Path | None, typer.Option(help="FrameNet 1.5, for former names.")] = None,
    wordnet: Annotated[Path | None, typer.Option(help="WordNet, for irregular forms.")] = None,
) -> None:
    """Rebuild FrameNet's structure, by default from the installed corpora."""
    from ..lexicon import building
    from ..lexicon.corpora import require_corpus
    from ..lexicon.lexicon import BUNDLED

    building.build(
        release or require_corpus("framenet"),
        earlier or require_corpus("framenet-1.5"),
        wordnet or require_corpus("wordnet"),
    ).save(output or BUNDLED)
