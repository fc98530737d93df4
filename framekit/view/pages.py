"""Whole pages, and cells of a notebook."""

from collections.abc import Iterable
from itertools import islice

from markupsafe import Markup

from ..entailment import Entailment, Proof
from ..files import Destination, atomic
from ..files.format import suffix_of
from ..inputs import Corpus, items_of
from ..lexicon import Lexicon, framenet
from ..metrics.lining_up import line_up
from ..model import Frame, Item
from .documents import item_html
from .markup import HERE, asset, page, render, shell
from .neighbourhood import neighbourhood_svg
from .proofs import proof_html

SENTENCES_IN_A_CELL = 40


def write_page(
    corpus: Corpus,
    destination: Destination,
    *,
    gold: Corpus | None = None,
    title: str = "Frames",
    limit: int | None = None,
) -> None:
    """Write documents or pairs as one HTML file that needs no other, beside `gold` if given."""
    items = items_of(corpus)
    rows = ((None, item) for item in items) if gold is None else line_up(items_of(gold), items)
    before, after = shell(title, style=asset(HERE / "view.css"))
    with atomic(destination) as stream:
        stream.write(f"{before}{Markup('<h1>{}</h1>').format(title)}".encode())
        for truth, item in islice(rows, limit):
            stream.write(item_html(item, truth).encode())
        if next(rows, None):
            stream.write(f'<p class="muted">Only the first {limit} are shown.</p>'.encode())
        stream.write(after.encode())


def write_neighbourhood(
    name: str,
    destination: Destination,
    lexicon: Lexicon | None = None,
    *,
    depth: int = 1,
    types: Iterable[str] | None = None,
) -> None:
    """Write a frame's neighbourhood as SVG, or to an `.html` file with the frame's roles too."""
    lexicon = framenet() if lexicon is None else lexicon
    content: str = neighbourhood_svg(name, lexicon, depth=depth, types=types)
    if suffix_of(str(destination)) in (".html", ".htm"):
        body = render(HERE / "frame.html", frame=lexicon.frame(name), drawing=content)
        content = page(name, body, style=asset(HERE / "view.css"))
    with atomic(destination) as stream:
        stream.write(content.encode())


def notebook_html(value: object) -> str | None:
    """Draw a document, a pair, a frame or a proof for a notebook, and nothing else."""
    if isinstance(value, Item):
        body = item_html(value, most=SENTENCES_IN_A_CELL)
    elif isinstance(value, Frame):
        # A frame does not know its lexicon, so only FrameNet's own have a neighbourhood here.
        known = value.name in framenet() and framenet().frame(value.name).id == value.id
        body = render(
            HERE / "frame.html", frame=value, drawing=known and neighbourhood_svg(value.name)
        )
    elif isinstance(value, Entailment | Proof):
        body = proof_html(value)
    else:
        return None
    style = asset(HERE / "base.css") + asset(HERE / "view.css")
    return f'<style>{style}</style><div class="framekit">{body}</div>'
