"""Safe HTML: templates that escape, a highlighter, and the shell of a self-contained page."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from ..model import Span

HERE = Path(__file__).parent


class Mark(NamedTuple):
    """A span to highlight. `kind` is a CSS class, and `title` shows under the pointer."""

    span: Span
    kind: str = "trigger"
    title: str = ""


def highlight(text: str, marks: Iterable[Mark], within: Span | None = None) -> Markup:
    """Escape a text, or the part `within` a span, and wrap the marks, which may overlap.

    >>> highlight("a <b> c", [Mark(Span(start=2, end=5))])
    Markup('a <mark class="trigger">&lt;b&gt;</mark> c')
    """
    start, end = (within.start, within.end) if within else (0, len(text))
    opening = defaultdict(list)
    cuts = {start, end}
    for mark in marks:
        first, last = max(mark.span.start, start), min(mark.span.end, end)
        if first < last:
            opening[first].append(mark)
            cuts |= {first, last}
    pieces = []
    active: list[Mark] = []
    for first, last in pairwise(sorted(cuts)):
        active = [mark for mark in active if mark.span.end > first] + opening[first]
        piece = escape(text[first:last])
        if active:
            kinds = " ".join(dict.fromkeys(mark.kind for mark in active))
            title = ", ".join(dict.fromkeys(mark.title for mark in active if mark.title))
            tip = Markup(' title="{}"').format(title) if title else ""
            piece = Markup('<mark class="{}"{}>{}</mark>').format(kinds, tip, piece)
        pieces.append(piece)
    return Markup().join(pieces)


@cache
def template(path: Path) -> Template:
    """Load a Jinja template that escapes every value that is not `Markup`."""
    environment = Environment(
        loader=FileSystemLoader(path.parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    return environment.get_template(path.name)


def render(path: Path, /, **values: object) -> Markup:
    """Fill a template file."""
    return Markup(template(path).render(**values))


@cache
def asset(path: Path) -> str:
    """Read a style sheet or script that ships with the package."""
    return path.read_text(encoding="utf-8")


def shell(title: str, *, style: str = "", script: str = "") -> tuple[str, str]:
    """Return what comes before and after the body of a page, for one that is streamed.

    The page's policy lets it load nothing from elsewhere, and run no script but the given one.
    """
    digest = b64encode(sha256(script.encode()).digest()).decode()
    whole = template(HERE / "shell.html").render(
        title=title,
        style=Markup(asset(HERE / "base.css") + style),
        script=Markup(script),
        digest=digest,
    )
    before, _, after = whole.partition("<!-- body -->")
    return before, after


def page(title: str, body: Markup, *, style: str = "", script: str = "") -> str:
    """Wrap a body in a self-contained page. `style` and `script` must not hold users' text."""
    before, after = shell(title, style=style, script=script)
    return before + str(escape(body)) + after
