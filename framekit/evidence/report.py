"""Verdicts as one self-contained HTML page."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from ..files import Destination, atomic
from ..model import Span
from ..model.excerpt import Excerpt
from ..view.markup import Mark, asset, highlight, page, render
from .verifying import SourceCheck, Verification

_TEMPLATE = Path(__file__).with_name("report.html")


def write_report(
    results: Sequence[Verification], destination: Destination, title: str = "Claim check"
) -> None:
    """Write a page that loads nothing from elsewhere and runs no script."""
    body = render(
        _TEMPLATE,
        title=title,
        results=results,
        counts=Counter(result.verdict for result in results),
        marked=_marked,
    )
    with atomic(destination) as stream:
        stream.write(page(title, body, style=asset(_TEMPLATE.with_suffix(".css"))).encode())


def _marked(text: str, check: SourceCheck | None, side: str) -> Markup:
    """Highlight the fillers of the `claim` or `source` side by whether they agree."""
    offset = check.passage.start if check and side == "source" else 0

    def shifted(filler: Excerpt) -> Span:
        return Span(start=filler.start - offset, end=filler.end - offset)

    marks = [
        Mark(shifted(filler), role.status, f"{event.frame}: {role.role}")
        for event in (check.events if check else ())
        for role in event.roles
        for filler in getattr(role, side)
        if role.status in ("agrees", "conflicts")
    ]
    return highlight(text, marks)
