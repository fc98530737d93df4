"""Claims from a file: JSON lines, a table, or the footnoted sentences of an article."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count, groupby, pairwise
from typing import Literal, get_args

from ..errors import FormatError, UnknownNameError
from ..files import Input, Origin, ReadOptions, open_input
from ..files.format import format_named, suffix_of
from ..files.tables import find_column, read_table
from ..model import Document
from ..segmentation import split_sentences
from .claims import Claim
from .markup import Article, Block, read_markdown, read_text

Markup = Literal["wikitext", "markdown", "text"]

MAX_ARTICLE = 2_000_000
"""The most characters in an article, which is about the limit of a page in MediaWiki."""
REACH = 3000
"""How many characters before and after a claim can belong to its paragraph and section."""

_JSON = (".jsonl", ".ndjson", ".json")
_TEXT_COLUMNS = ("text", "claim")
_MARKUPS: dict[str, Markup] = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".wiki": "wikitext",
    ".wikitext": "wikitext",
    ".mediawiki": "wikitext",
}
_WIKITEXT = re.compile(r"<ref[\s>]|\{\{\s*sfn|^==+[^=\n]+==+\s*$", re.MULTILINE | re.IGNORECASE)
_MARKDOWN = re.compile(r"\[\^|\^\[|^#{1,6} |\]\(\S", re.MULTILINE)
_NEW_SENTENCE = re.compile(r"""(?<=\.) ["“‘(]?[A-Z0-9]""")


def extract_claims(
    text: str, markup: Markup | None = None, *, title: str | None = None, every: bool = False
) -> list[Claim]:
    """Return the sentences that end in a footnote, or `every` sentence, each with its context.

    >>> [claim.text for claim in extract_claims("It was cold. It snowed.[1] Nobody came.")]
    ['It snowed.']
    """
    return list(_claims(_article(text, markup), title, every))


def _claims(article: Article, title: str | None, every: bool) -> Iterator[Claim]:
    title = article.title if title is None else title
    numbers = count(1)
    trail: list[Block] = []
    for is_heading, group in groupby(article.blocks, key=lambda block: block.level > 0):
        blocks = [block for block in group if block.size]
        if is_heading:
            for block in blocks:
                trail = [*(above for above in trail if above.level < block.level), block]
            continue
        heading = ": ".join(above.text for above in trail)
        section, offset = "\n\n".join(block.text for block in blocks), 0
        for block in blocks:
            for start, end, links, footnotes in _sentences(block):
                if footnotes or every:
                    yield Claim(
                        id=str(next(numbers)),
                        text=block.text[start:end],
                        paragraph=_around(block.text, start, end),
                        section=_around(section, offset + start, offset + end),
                        heading=heading,
                        title=title,
                        links=links,
                        footnotes=footnotes,
                    )
            offset += block.size + 2


def read_claims(
    path: Origin, markup: Markup | None = None, *, title: str | None = None, every: bool = False
) -> Iterator[Claim]:
    """Stream the claims of JSON lines, a table or an article. One with no id gets its number."""
    with open_input(path) as source:
        suffix = suffix_of(source.name)
        if not markup and suffix in (".csv", ".tsv", ".parquet"):
            claims = _of_table(source, suffix)
        elif not markup and (suffix in _JSON or re.match(r'\s*+\[?\s*\{\s*"', source.head_text)):
            claims = source.json_lines(Claim)
        else:
            claims = _of_article(source, markup or _MARKUPS.get(suffix), title, every)
        for number, claim in enumerate(claims, 1):
            yield claim.replace(id=str(number)) if claim.id is None else claim


def _documents(source: Input, name: str) -> Iterator[Document]:
    read = format_named(name).read
    assert read is not None
    return (item for item in read(source) if isinstance(item, Document))


def _of_table(source: Input, suffix: str) -> Iterator[Claim]:
    rows: Iterable[Mapping[str, object]]
    if suffix == ".parquet":
        # Naming the column keeps a row that also has a hypothesis from being read as a pair.
        source.options = ReadOptions(column="text")
        documents = _documents(source, "parquet")
        rows = (
            {**one.meta, "id": one.id, "text": one.text, "title": one.title} for one in documents
        )
    else:
        _, rows = read_table(source, lambda names: find_column(names, *_TEXT_COLUMNS))
    for row in rows:
        cells = {name.strip().lower(): value for name, value in row.items()}
        given = "" if cells.get("id") is None else str(cells["id"]).strip()
        yield Claim.model_validate(cells | {"id": given or None} if "id" in cells else cells)


def _of_article(
    source: Input, markup: Markup | None, title: str | None, every: bool
) -> Iterator[Claim]:
    document = next(_documents(source, "pdf" if source.head.startswith(b"%PDF-") else "text"))
    try:
        claims = _claims(_article(document.text, markup), title or document.title, every)
    except FormatError as error:
        raise source.error(error.cause, error.line) from None
    first = next(claims, None)
    if first is None:
        raise source.error(
            "no sentence ends in a footnote; --every takes every sentence as a claim"
            if document.text.strip() and not every
            else "the article has no sentences"
        )
    return chain([first], claims)


def _article(text: str, markup: Markup | None) -> Article:
    if markup is not None and markup not in get_args(Markup):
        raise UnknownNameError.among("markup", markup, get_args(Markup))
    if len(text) > MAX_ARTICLE:
        raise FormatError(f"the article is longer than the limit of {MAX_ARTICLE:,} characters")
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if markup == "wikitext" or (markup is None and _WIKITEXT.search(text)):
        from .wikitext import read_wikitext

        try:
            return read_wikitext(text)
        except RecursionError:
            raise FormatError("the wikitext is nested too deeply") from None
    if markup == "markdown" or (markup is None and _MARKDOWN.search(text)):
        return read_markdown(text)
    return read_text(text)


def _sentences(block: Block) -> Iterator[tuple[int, int, tuple[str, ...], tuple[str, ...]]]:
    """Yield each sentence's offsets, its links, and the footnotes after its last word."""
    text = block.text
    notes_at, links_at = ([at for at, _ in found] for found in (block.footnotes, block.links))
    starts = {span.start for span in split_sentences(text)}
    # A footnote shows that the stop of an abbreviation also ends the sentence.
    starts |= {at + 1 for at in notes_at if _NEW_SENTENCE.match(text, at)}
    for start, following in pairwise([*sorted(starts), len(text)]):
        sentence = text[start:following].rstrip()
        last = next((n for n in range(len(sentence), 0, -1) if sentence[n - 1].isalnum()), 0)
        if last:
            end = start + len(sentence)
            links = block.links[bisect_left(links_at, start) : bisect_left(links_at, end)]
            notes = block.footnotes[
                bisect_left(notes_at, start + last) : bisect_right(notes_at, end)
            ]
            yield start, end, tuple(dict.fromkeys(n for _, n in links)), tuple(n for _, n in notes)


def _around(text: str, start: int, end: int) -> str:
    first = text.find(" ", start - REACH, start) + 1 or start if start > REACH else 0
    last = max(text.rfind(" ", end, end + REACH), end) if len(text) > end + REACH else len(text)
    return text[first:last].strip()
