"""A document's frames as aligned text: coloured in a terminal, and plain anywhere else."""

import re
from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from ..model import Document, FrameInstance, Span
from .layout import by_passage, colours_for

_STYLES = ("blue", "green", "yellow", "magenta", "red", "cyan", "bright_blue", "bright_magenta")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def print_document(document: Document, console: Console | None = None) -> None:
    """Print each sentence, then a line for each trigger and role: name, offsets, score and text."""
    console = console or Console()
    for number, (passage, instances) in enumerate(by_passage(document)):
        sentence = Text(_printable(document.text[passage.start : passage.end]))
        for span in (span for instance in instances for span in instance.trigger.spans):
            sentence.stylize("bold", span.start - passage.start, span.end - passage.start)
        sentence.rstrip()
        rows = [row for instance in instances for row in _rows(instance)]
        for line in [*([Text()] if number else []), sentence, *_aligned(rows)]:
            console.print(line, soft_wrap=True)


def _rows(instance: FrameInstance) -> Iterator[list[Text]]:
    trigger = instance.trigger
    yield _row(f"  {instance.frame or '?'}", trigger.spans, instance.score, trigger.text, "bold")
    colours = colours_for(instance)
    for argument in instance.arguments:
        text = argument.text or f"({argument.null or 'implicit'})"
        style = _STYLES[colours[argument.role]]
        yield _row(f"    {argument.role}", argument.spans, argument.score, text, style)


def _row(
    name: str, spans: Sequence[Span], score: float | None, text: str, style: str
) -> list[Text]:
    return [
        Text(_printable(name), style),
        Text(",".join(f"{span.start}-{span.end}" for span in spans), "dim"),
        Text("" if score is None else f"{score:.2f}", "dim"),
        Text(_printable(text), style),
    ]


def _aligned(rows: Sequence[Sequence[Text]]) -> Iterator[Text]:
    """Pad all columns but the last, so that a long filler is never cut or wrapped."""
    widths = [max(cell_len(cell.plain) for cell in column) for column in zip(*rows, strict=True)]
    for *cells, last in rows:
        line = Text()
        for cell, width in zip(cells, widths, strict=False):
            if width:
                line.append_text(cell).append(" " * (width - cell_len(cell.plain) + 2))
        yield line.append_text(last)


def _printable(text: str) -> str:
    """Blank out control characters, one for one, so that no text can steer the terminal."""
    return _CONTROL.sub(" ", text)
