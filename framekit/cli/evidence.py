"""`index`, `claims`, `evidence`, `evaluate-run` and `verify`."""

import os
import re
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from .common import (
    BackendOption,
    JsonOption,
    OutputOption,
    SettingsOption,
    backend_options,
    print_json,
    print_table,
    with_progress,
)

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..evidence import Claim, Evidence

app = typer.Typer()

_FILE_NAME = re.compile(r"-|\S+\.(jsonl|csv|txt|md|wiki|pdf)")


class RetrievalModel(StrEnum):
    """Bag of words, the sequential dependence model, or that with the claim's context."""

    bow = "bow"
    sdm = "sdm"
    context = "context"


class Markup(StrEnum):
    """What an article is written in."""

    wikitext = "wikitext"
    markdown = "markdown"
    text = "text"


IndexArgument = Annotated[str, typer.Argument(metavar="DIR", help="The index.")]
ClaimArgument = Annotated[str | None, typer.Argument(metavar="[CLAIM]", help="A claim, or a file.")]
TextOption = Annotated[str | None, typer.Option("--text", "--claim", help="One claim.")]
ClaimsOption = Annotated[
    str | None,
    typer.Option(
        "--claims",
        "--article",
        metavar="FILE",
        help="Claims as JSON lines or a table, or an article with footnotes.",
    ),
]
TitleOption = Annotated[str | None, typer.Option(help="The title of the claim's article.")]
ParagraphOption = Annotated[str, typer.Option(help="The paragraph around the claim.")]
EveryOption = Annotated[
    bool, typer.Option("--every", help="Take every sentence of an article, footnoted or not.")
]
RerankOption = Annotated[bool, typer.Option("--rerank", help="Rerank with a cross-encoder.")]
ByPageOption = Annotated[
    bool, typer.Option("--by-page", help="In a run, name each page of a document, as id#page.")
]


@app.command()
def index(
    output: Annotated[str, typer.Option("--output", "-o", metavar="DIR", help="The index.")],
    inputs: Annotated[
        list[str] | None, typer.Argument(metavar="FILE...", help="Files or folders.")
    ] = None,
    remove: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="A document to remove. Repeatable.")
    ] = None,
    page_size: Annotated[int, typer.Option(help="Characters on a page cut from a book.")] = 2000,
    input_format: Annotated[
        str | None, typer.Option("--from", help="The input's format, if it is not recognised.")
    ] = None,
    column: Annotated[str | None, typer.Option(help="The column or key of the text.")] = None,
    id_column: Annotated[str | None, typer.Option(help="The column or key of the id.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Index texts, PDFs or any format by page. A known id replaces its document."""
    from ..evidence.indexing import build_index

    if not inputs and not remove:
        raise typer.BadParameter("give files to index, or --remove")
    change = build_index(
        inputs or (),
        output,
        remove=remove or (),
        page_size=page_size,
        format=input_format,
        column=column,
        id_column=id_column,
        progress=True,
    )
    if as_json:
        print_json(change.model_dump())
    else:
        typer.echo(f"{output}: {change}", err=True)


@app.command()
def claims(
    article: Annotated[str, typer.Argument(help="Wikitext, Markdown, plain text or a PDF.")],
    output: OutputOption = "-",
    markup: Annotated[Markup | None, typer.Option(help="If it is not recognised.")] = None,
    title: TitleOption = None,
    every: EveryOption = False,
) -> None:
    """Extract the sentences that end in a footnote, each with its context and links."""
    from ..evidence import read_claims
    from ..files import write_json_lines

    found = read_claims(article, markup.value if markup else None, title=title, every=every)
    write_json_lines(found, output)


@app.command()
def evidence(
    folder: IndexArgument,
    claim: ClaimArgument = None,
    text: TextOption = None,
    claims: ClaimsOption = None,
    query: Annotated[
        str | None,
        typer.Option(help="A query with #combine, #weight, #od:N, #uw:N, #syn, #seqdep."),
    ] = None,
    output: OutputOption = "",
    limit: Annotated[int, typer.Option("--limit", "-k", min=1, help="Hits for a claim.")] = 10,
    model: Annotated[RetrievalModel, typer.Option(help=RetrievalModel.__doc__)] = (
        RetrievalModel.context
    ),
    weight: Annotated[
        list[str] | None,
        typer.Option(metavar="PART=N", help="The weight of a part of the context. Repeatable."),
    ] = None,
    title: TitleOption = None,
    paragraph: ParagraphOption = "",
    every: EveryOption = False,
    rerank: RerankOption = False,
    reranker: Annotated[
        str | None, typer.Option(help="The reranker's backend, where --backend is the stance's.")
    ] = None,
    stance: Annotated[
        bool, typer.Option("--stance", help="Label each hit supportive, refutative or related.")
    ] = False,
    backend: BackendOption = None,
    settings: SettingsOption = None,
    show_query: Annotated[bool, typer.Option("--show-query", help="Give the query too.")] = False,
    trec: Annotated[str | None, typer.Option(metavar="FILE", help="Write a TREC run too.")] = None,
    by_page: ByPageOption = False,
    as_json: JsonOption = False,
) -> None:
    """Find the pages that bear on a claim, on each claim of a file, or that match a query."""
    from ..evidence import find_many
    from ..files import write_json_lines
    from ..metrics.retrieval import add_to_run, write_run

    text, claims = _given(claim, text, claims)
    if query is not None and claims:
        raise typer.BadParameter("give --query or --claims, not both")
    alone = query is not None and text is None
    results = find_many(
        folder,
        [None] if alone else _claims(text, claims, title, paragraph, every),
        query=query,
        limit=limit,
        model=model.value,
        weights=_weights(weight or []),
        rerank=reranker or rerank,
        stance=stance,
        backend=backend,
        **backend_options(settings),
    )
    run: dict[str, dict[str, float]] = {}

    def shown() -> "Iterator[Evidence]":
        for result in with_progress(results, "claims") if claims else results:
            if trec:
                add_to_run(run, result, by_page)
            yield result if show_query else result.model_copy(update={"query": None})

    if output or claims:
        write_json_lines(shown(), output or "-")
    elif as_json:
        print_json(next(shown()).model_dump(mode="json"))
    else:
        from ..evidence.terminal import print_evidence

        print_evidence(next(shown()))
    if trec:
        write_run(run, trec)


@app.command("evaluate-run")
def evaluate_run(
    qrels: Annotated[str, typer.Argument(help="Relevance judgements, TREC's or BEIR's.")],
    run: Annotated[str, typer.Argument(help="A TREC run, or the output of `evidence`.")],
    measure: Annotated[
        list[str] | None, typer.Option(help="A measure of ir-measures, such as R@100. Repeatable.")
    ] = None,
    by_page: ByPageOption = False,
    as_json: JsonOption = False,
) -> None:
    """Score retrieval: P@10, nDCG@10 and recall."""
    from ..metrics.retrieval import MEASURES, evaluate_retrieval

    result = evaluate_retrieval(qrels, run, measure or MEASURES, by_page)
    if as_json:
        print_json(result.as_json())
    else:
        print_table(result.rows())


@app.command()
def verify(
    folder: IndexArgument,
    claim: ClaimArgument = None,
    text: TextOption = None,
    claims: ClaimsOption = None,
    output: OutputOption = "",
    html: Annotated[str | None, typer.Option(metavar="FILE", help="Write a report too.")] = None,
    limit: Annotated[int, typer.Option("--limit", "-k", min=1, help="Pages for a claim.")] = 3,
    title: TitleOption = None,
    paragraph: ParagraphOption = "",
    every: EveryOption = False,
    rerank: RerankOption = False,
    stance: Annotated[str | None, typer.Option(help="The stance backend, such as nli.")] = None,
    validator: Annotated[str | None, typer.Option(help="The source validation backend.")] = None,
    backend: BackendOption = None,
    settings: SettingsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say whether a claim, or each footnoted claim of an article, is supported or refuted."""
    from ..evidence import terminal, verify_many, write_report
    from ..files import write_json_lines

    if output.lower().endswith((".html", ".htm")) and not html:
        html, output = output, ""
    text, claims = _given(claim, text, claims)
    quiet = bool(output or as_json or html == "-")
    asked = _claims(text, claims, title, paragraph, every)
    results = []
    for result in verify_many(
        folder,
        with_progress(asked, "claims") if quiet else asked,
        limit=limit,
        rerank=rerank,
        stance=stance,
        validator=validator,
        backend=backend,
        **backend_options(settings),
    ):
        results.append(result)
        if not quiet:
            terminal.print_verification(result)
    if output:
        write_json_lines(results, output)
    if as_json:
        rows = [result.model_dump(mode="json") for result in results]
        print_json(rows if claims else rows[0])
    if html:
        write_report(results, html)


def _given(claim: str | None, text: str | None, path: str | None) -> tuple[str | None, str | None]:
    """Return the one claim and the file of claims, where the bare argument can be either."""
    if sum(given is not None for given in (claim, text, path)) > 1:
        raise typer.BadParameter("give one claim or one file of them")
    is_file = claim and (os.path.isfile(claim) or _FILE_NAME.fullmatch(claim))  # noqa: PTH113
    return (None, claim) if is_file else (claim or text, path)


def _claims(
    text: str | None,
    path: str | None,
    title: str | None,
    paragraph: str,
    every: bool,
) -> "Iterator[Claim]":
    from ..evidence import Claim, read_claims

    if path is not None:
        return read_claims(path, title=title, every=every)
    if not text or text.isspace():
        raise typer.BadParameter("give a claim, or a file of them with --claims")
    return iter([Claim(id="1", text=text, title=title or "", paragraph=paragraph)])


def _weights(settings: list[str]) -> dict[str, float]:
    try:
        return {part: float(number) for part, number in (one.split("=") for one in settings)}
    except ValueError:
        raise typer.BadParameter("expected PART=NUMBER", param_hint="--weight") from None
