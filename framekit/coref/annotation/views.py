"""The parts of the page, as HTML in which all of the documents' text is escaped."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from ...model import Span
from ...view.layout import colours_for
from ...view.markup import Mark, asset, highlight, page, render
from ..mentions import Mention
from ..topics import grouped
from .agreement import agreement
from .project import Question
from .store import Store

_HERE = Path(__file__).parent
_AROUND = 4000  # characters shown on each side of a sentence, so that a book stays quick
_DOCUMENTS = 12
_SNIPPET = 90


class _Excerpt(NamedTuple):
    """A mention in its document. `before` and `after` count the characters that are not shown."""

    name: str
    mention: Mention
    roles: list[tuple[str, str, int]]
    text: Markup
    before: int
    after: int


def shell_html() -> str:
    """Return the page, into which its script puts the other parts."""
    style, script = asset(_HERE / "page.css"), asset(_HERE / "page.js")
    return page("Event coreference", render(_HERE / "page.html"), style=style, script=script)


def question_html(question: Question) -> Markup:
    """Show the target beside the candidate cluster, each in its documents."""
    targets = [question.target] if question.target else []
    colours = colours_for(*(mention.instance for mention in [*targets, *question.candidate]))
    documents = grouped(question.candidate, [mention.place[0] for mention in question.candidate])
    return render(
        _HERE / "question.html",
        question=question,
        target=_excerpt(targets, colours) if targets else None,
        candidate=[_excerpt(mentions, colours) for mentions in documents[:_DOCUMENTS]],
        more=len(documents[_DOCUMENTS:]),
    )


def _excerpt(mentions: Sequence[Mention], colours: dict[str, int]) -> _Excerpt:
    """Show the first mention with its roles, and the triggers of the others."""
    main, text = mentions[0], mentions[0].document.text
    fillers = [argument for argument in main.instance.arguments if argument.spans]
    marks = [
        Mark(main.sentence, "sentence"),
        *(Mark(span, f"role c{colours[a.role]}", a.role) for a in fillers for span in a.spans),
        *(Mark(span, "trigger") for m in mentions for span in m.instance.trigger.spans),
    ]
    start, end = max(0, main.sentence.start - _AROUND), min(len(text), main.sentence.end + _AROUND)
    roles = [(argument.role, argument.text, colours[argument.role]) for argument in fillers]
    shown = highlight(text, marks, Span(start=start, end=end))
    return _Excerpt(_name(main), main, roles, shown, start, len(text) - end)


def _name(mention: Mention) -> str:
    return mention.document.title or mention.document.id or f"document {mention.place[0] + 1}"


def clusters_html(store: Store, annotator: str, topic: int) -> Markup:
    """List an annotator's clusters in a topic, the largest first, for merging and splitting."""
    loop, mentions = store.state(annotator, topic).loop, store.topics[topic]
    groups = grouped(range(loop.target), loop.labels[: loop.target].tolist())
    clusters = [
        [(member, _name(mentions[member]), _snippet(mentions[member])) for member in members]
        for members in sorted(groups, key=len, reverse=True)
    ]
    return render(_HERE / "clusters.html", clusters=clusters, topic=topic, topics=len(store.topics))


def _snippet(mention: Mention) -> Markup:
    spans, sentence = mention.instance.trigger.spans, mention.sentence
    start = max(sentence.start, min((span.start for span in spans), default=0) - _SNIPPET)
    end = min(sentence.end, max((span.end for span in spans), default=start) + _SNIPPET)
    shown = highlight(mention.document.text, map(Mark, spans), Span(start=start, end=end))
    return "…" * (start > sentence.start) + shown + "…" * (end < sentence.end)


def agreement_html(store: Store) -> Markup:
    """Tabulate the agreement of every two annotators."""
    return render(_HERE / "agreement.html", rows=agreement(store))
